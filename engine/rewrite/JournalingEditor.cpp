#include "engine/rewrite/JournalingEditor.h"

#include "engine/rewrite/ClonedRegions.h"
#include "engine/rewrite/Commit.h"

namespace plumb::engine {

void JournalingEditor::appendLatestUncast(Value value,
                                          SmallVectorImpl<Value> &values) {
  size_t start = values.size();
  space.mapping().appendLeaves(value, values);
  if (!areTargetCastResults(ArrayRef(values).drop_front(start)))
    return;
  values.truncate(start);
  space.mapping().appendLastStageIf(
      value, [&](ValueRange stage) { return !areTargetCastResults(stage); },
      values);
}

LinkId JournalingEditor::link(Value from, ValueRange to, LinkKind kind,
                              Origin by) {
  LinkId id = space.mapping().add(from, to, kind, by);
  if (space.options().inverse == InverseStrategy::Incremental)
    space.stats().time(space.stats().inverting, [&] { inverse.update(); });
  return id;
}

void JournalingEditor::doReplaceOp(Operation *op, Replacements replacements,
                                   LinkKind kind) {
  if (!space.doomed().insert(op))
    return;
  journal.add(Journal::OpErased{op, space.mapping().size()});
  if (holdsBlocks(op))
    journal.erasedBy[op] = origin.pattern;
  for (OpResult result : op->getResults())
    link(result, replacements(result.getResultNumber()), kind, origin);
}

void JournalingEditor::doReplaceUses(Value from, ValueRange to,
                                     function_ref<bool(OpOperand &)> filter) {
  if (filter) {
    reportViolation(from.getLoc())
        << ": conditional value replacement is not supported in rollback mode";
    return;
  }
  if (space.mapping().wouldCloseCycle(from, to)) {
    reportViolation(from.getLoc()) << " replaced a value by itself";
    return;
  }
  journal.add(Journal::UsesReplaced{link(from, to, LinkKind::Uses, origin)});
}

void JournalingEditor::replaceArgument(BlockArgument from, ValueRange to,
                                       const TypeConverter *converter) {
  if (space.mapping().wouldCloseCycle(from, to))
    to = {};
  journal.add(Journal::UsesReplaced{
      link(from, to, LinkKind::Argument, {origin.pattern, converter})});
}

void JournalingEditor::eraseBlock(Block *block) {
  if (!space.doomed().insert(block))
    return;
  if (!block->empty() || !block->use_empty())
    journal.erasedBy[block] = origin.pattern;
  Region *region = block->getParent();
  journal.add(Journal::BlockErased{block, region,
                                   region ? block->getNextNode() : nullptr});
  if (region)
    region->getBlocks().remove(block);
}

void JournalingEditor::moveAllOps(Block *from, Block *to,
                                  Block::iterator before) {
  if (from->empty())
    return;
  Operation *first = &from->front(), *last = &from->back();
  to->getOperations().splice(before, from->getOperations());
  journal.addMove(first, last, {from, from->end()});
}

void JournalingEditor::redirectBranches(Block *from, Block *to) {
  from->replaceAllUsesWith(to);
  journal.add(Journal::BranchesRedirected{from, to});
}

void JournalingEditor::opInserted(Operation *op,
                                  OpBuilder::InsertPoint previous) {
  if (previous.isSet())
    return journal.addMove(op, op, previous);
  // A new op lands anywhere in the heap, and is about to be looked up.
  space.doomed().prefetch(op);
  if (op->getNumResults() != 0)
    space.mapping().prefetchLink(op->getResult(0));
  journal.add(Journal::OpCreated{op});
  rebindClonedArguments(op, space);
}

void JournalingEditor::blockInserted(Block *block, Region *previous,
                                     Region::iterator previousIt) {
  if (!previous)
    return journal.add(Journal::BlockCreated{block});
  journal.add(Journal::BlockMoved{
      block, previous, previousIt == previous->end() ? nullptr : &*previousIt});
}

Checkpoint JournalingEditor::checkpoint() {
  Checkpoint point = Editor::checkpoint();
  point.journal = journal.mark();
  return point;
}

LogicalResult JournalingEditor::rollBack(const Checkpoint &point) {
  journal.rollBack(point.journal, space.doomed(), space.graveyard());
  space.casts().truncate(point.casts, space.graveyard());
  inverse.truncate(point.links);
  space.mapping().truncate(point.links);
  touched.resize(point.touched);
  return success();
}

LogicalResult JournalingEditor::commit() {
  return commitJournal(journal, inverse, space);
}

} // namespace plumb::engine
