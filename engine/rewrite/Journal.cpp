#include "engine/rewrite/Journal.h"

namespace plumb::engine {

bool Journal::extendLastRun(Operation *first, Operation *last, Block *from,
                            Operation *wasBefore) {
  if (log.size() == lastMark || !std::holds_alternative<OpsMoved>(log.back()))
    return false;
  Run &run = runs.back();
  // Within one block, the run could be its own neighbour.
  if (run.from != from || first->getBlock() == from)
    return false;
  if (wasBefore == run.wasBefore && last->getNextNode() == run.first) {
    run.first = first;
    return true;
  }
  if (first == run.wasBefore && first->getPrevNode() == run.last) {
    run.last = last;
    run.wasBefore = wasBefore;
    return true;
  }
  return false;
}

void Journal::addMove(Operation *first, Operation *last,
                      OpBuilder::InsertPoint previous) {
  Block *from = previous.getBlock();
  Operation *wasBefore =
      previous.getPoint() == from->end() ? nullptr : &*previous.getPoint();
  if (!extendLastRun(first, last, from, wasBefore)) {
    add(OpsMoved{static_cast<uint32_t>(runs.size())});
    runs.push_back({first, last, from, wasBefore, movedOps.size()});
  }
  bool canGrow =
      !listMovedOps && !runs.back().wasBefore && first->getBlock() != from;
  growing = canGrow ? &runs.back() : nullptr;
  if (listMovedOps)
    for (Operation &op :
         llvm::make_range(first->getIterator(), std::next(last->getIterator())))
      movedOps.push_back(&op);
}

ArrayRef<Operation *> Journal::opsOf(OpsMoved move) const {
  size_t end = move.run + 1 < runs.size() ? runs[move.run + 1].firstMoved
                                          : movedOps.size();
  return ArrayRef(movedOps).take_front(end).drop_front(
      runs[move.run].firstMoved);
}

void Journal::startModification(Operation *op) {
  if (snapshotCount == snapshots.size())
    snapshots.push_back(std::make_unique<OpSnapshot>());
  snapshots[snapshotCount]->take(op);
  add(OpModified{op, snapshotCount++});
}

void Journal::cancelModification(Operation *op) {
  for (Entry &entry : llvm::reverse(log)) {
    auto *modified = std::get_if<OpModified>(&entry);
    if (!modified || modified->op != op || modified->cancelled)
      continue;
    snapshots[modified->snapshot]->restore(op);
    modified->cancelled = true;
    // The usual case is a fold that did nothing. It leaves no entry.
    if (&entry == &log.back() && log.size() > lastMark) {
      log.pop_back();
      --snapshotCount;
    }
    return;
  }
}

struct Journal::Undo {
  Journal &journal;
  DoomedSet &doomed;
  Graveyard &graveyard;
  SmallVector<Operation *> createdOps;
  SmallVector<Block *> createdBlocks;

  static void putBack(Block *block, Region *region, Block *before) {
    if (Region *current = block->getParent())
      current->getBlocks().remove(block);
    region->getBlocks().insert(before ? before->getIterator() : region->end(),
                               block);
  }

  void operator()(OpCreated entry) { createdOps.push_back(entry.op); }
  void operator()(BlockCreated entry) { createdBlocks.push_back(entry.block); }
  void operator()(OpsMoved) {
    Run run = journal.runs.back();
    journal.runs.pop_back();
    journal.movedOps.resize(run.firstMoved);
    run.from->getOperations().splice(
        run.wasBefore ? run.wasBefore->getIterator() : run.from->end(),
        run.first->getBlock()->getOperations(), run.first->getIterator(),
        std::next(run.last->getIterator()));
  }
  void operator()(OpModified entry) {
    if (!entry.cancelled)
      journal.snapshots[entry.snapshot]->restore(entry.op);
    --journal.snapshotCount;
  }
  void operator()(OpErased entry) { doomed.erase(entry.op); }
  void operator()(UsesReplaced) {}
  void operator()(BlockMoved entry) {
    putBack(entry.block, entry.from, entry.wasBefore);
  }
  void operator()(BlockErased entry) {
    doomed.erase(entry.block);
    if (entry.from)
      putBack(entry.block, entry.from, entry.wasBefore);
  }
  void operator()(BranchesRedirected entry) {
    entry.to->replaceAllUsesWith(entry.from);
  }

  /// New IR goes last. An op can be created around a region that was filled
  /// earlier, and the old ops in there must get out first.
  void buryCreated() {
    for (Operation *op : createdOps)
      graveyard.bury(op);
    for (Block *block : createdBlocks)
      graveyard.bury(block);
  }
};

void Journal::rollBack(size_t mark, DoomedSet &doomed, Graveyard &graveyard) {
  lastMark = mark;
  growing = nullptr;
  if (log.size() == mark)
    return;
  Undo undo{*this, doomed, graveyard, {}, {}};
  for (; log.size() > mark; log.pop_back())
    std::visit(undo, log.back());
  undo.buryCreated();
  doomed.noteRollback();
}

} // namespace plumb::engine
