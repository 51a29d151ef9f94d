#include "probe/Recorder.h"

#include "properties/ir/Snapshot.h"

namespace plumb {

template <typename Unit>
void Recorder::takeStock(Unit *unit, void *parent, uint64_t contents) {
  EntityId id = idOf(unit);
  recorded.entities[id].existedAtStart = true;
  starts.resize(recorded.entities.size());
  starts[id] = {parent, contents};
}

Recorder::Recorder(ArrayRef<Operation *> roots, OpBuilder::Listener *next)
    : ForwardingListener(next) {
  for (Operation *root : roots) {
    root->walk([&](Operation *op) {
      takeStock(op, op->getBlock(), hashContents(op));
      for (Region &region : op->getRegions())
        for (Block &block : region)
          takeStock(&block, &region, 0);
      for (Value operand : op->getOperands())
        if (operand)
          recorded.initialUses.push_back({definerOf(operand), idOf(op)});
    });
  }
}

template <typename Unit>
void Recorder::decideFate(Unit *unit, void *parent, uint64_t contents,
                          bool comesWithParent) {
  EntityId id = idOf(unit);
  Entity &subject = recorded.entities[id];
  if (!subject.existedAtStart)
    subject.fate = comesWithParent ? Fate::Unknown : Fate::Appeared;
  else if (starts[id].parent != parent)
    subject.fate = Fate::Moved;
  else
    subject.fate =
        starts[id].contents == contents ? Fate::Stayed : Fate::Changed;
}

void Recorder::finish(ArrayRef<Operation *> roots) {
  for (auto [unit, id] : ids)
    if (recorded.entities[id].existedAtStart)
      recorded.entities[id].fate = Fate::Vanished;
  for (Operation *root : roots)
    root->walk([&](Operation *op) {
      decideFate(op, op->getBlock(), hashContents(op),
                 op != root && !entity(op->getBlock()).isKnown());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          decideFate(&block, &region, 0, !entity(op).existedAtStart);
    });
}

EntityId Recorder::idOf(Operation *op) {
  auto [found, isNew] = ids.try_emplace(op, recorded.entities.size());
  if (isNew)
    recorded.entities.push_back({op->getName().getStringRef(), op->getLoc()});
  return found->second;
}

EntityId Recorder::idOf(Block *block) {
  auto [found, isNew] = ids.try_emplace(block, recorded.entities.size());
  if (isNew) {
    // A block has no location of its own.
    LocationAttr location;
    if (!block->args_empty())
      location = block->getArgument(0).getLoc();
    else if (!block->empty())
      location = block->front().getLoc();
    recorded.entities.push_back({{}, location});
  }
  return found->second;
}

EntityId Recorder::definerOf(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? idOf(op) : idOf(value.getParentBlock());
}

bool Recorder::remains(OpOrBlock unit) const {
  auto found = ids.find(unit);
  return found == ids.end() || !recorded.entities[found->second].erasure;
}

void Recorder::willDestroy(OpOrBlock unit, bool insidePattern) {
  if (auto found = ids.find(unit); found != ids.end()) {
    recorded.entities[found->second].destroyedByDriver = !insidePattern;
    ids.erase(found);
  }
}

void Recorder::notifyOperationInserted(Operation *op,
                                       OpBuilder::InsertPoint previous) {
  announced(op).inserted = true;
  ForwardingListener::notifyOperationInserted(op, previous);
}

void Recorder::notifyBlockInserted(Block *block, Region *previous,
                                   Region::iterator previousIt) {
  announced(block).inserted = true;
  ForwardingListener::notifyBlockInserted(block, previous, previousIt);
}

void Recorder::notifyOperationModified(Operation *op) {
  announced(op).modified = true;
  ForwardingListener::notifyOperationModified(op);
}

void Recorder::notifyOperationReplaced(Operation *op, Operation *newOp) {
  announced(op).replaced = true;
  ForwardingListener::notifyOperationReplaced(op, newOp);
}

void Recorder::notifyOperationReplaced(Operation *op, ValueRange values) {
  announced(op).replaced = true;
  ForwardingListener::notifyOperationReplaced(op, values);
}

void Recorder::notifyPatternEnd(const Pattern &pattern, LogicalResult status) {
  patternFailed = failed(status);
  if (succeeded(status))
    applied.push_back(pattern.getDebugName());
  ForwardingListener::notifyPatternEnd(pattern, status);
}

bool Recorder::isInsideReplacedOp(Block *block) {
  while (block) {
    Operation *op = block->getParentOp();
    if (entity(block).replaced || (op && entity(op).replaced))
      return true;
    block = op ? op->getBlock() : nullptr;
  }
  return false;
}

bool Recorder::isFree(Operation *op) const {
  auto areUnused = [&](ValueRange values) {
    return llvm::all_of(values, [&](Value value) {
      return llvm::none_of(value.getUsers(),
                           [&](Operation *user) { return remains(user); });
    });
  };
  auto isBlockFree = [&](Block &block) {
    return areUnused(block.getArguments()) &&
           llvm::all_of(block,
                        [&](Operation &inner) { return isFree(&inner); });
  };
  return areUnused(op->getResults()) &&
         llvm::all_of(op->getRegions(), [&](Region &region) {
           return llvm::all_of(region, isBlockFree);
         });
}

void Recorder::appendRemainingUsers(ValueRange values, Erasure &erasure) {
  for (Value value : values)
    for (Operation *user : value.getUsers())
      if (remains(user))
        erasure.remainingUsers.push_back(idOf(user));
}

static bool reaches(Block *from, Block *to) {
  llvm::SmallPtrSet<Block *, 16> seen{to};
  for (SmallVector<Block *> pending{to};
       !pending.empty() && !seen.contains(from);)
    for (Block *predecessor : pending.pop_back_val()->getPredecessors())
      if (predecessor && seen.insert(predecessor).second)
        pending.push_back(predecessor);
  return seen.contains(from);
}

std::optional<EntityId> Recorder::findFreeSuccessor(Operation *terminator) {
  Block *block = terminator->getBlock();
  if (terminator != &block->back())
    return std::nullopt;
  for (Block *successor : terminator->getSuccessors()) {
    if (!successor || successor->getParent() != block->getParent() ||
        successor->empty())
      continue;
    Operation *last = &successor->back();
    if (last->hasTrait<OpTrait::IsTerminator>() && remains(last) &&
        isFree(last) && !reaches(successor, block) &&
        reaches(&block->getParent()->front(), block))
      return idOf(last);
  }
  return std::nullopt;
}

void Recorder::add(Erasure erasure) {
  // The caller answers for the users of what it chose.
  if (!chosen.empty() && chosen.back() == erasure.entity) {
    chosen.pop_back();
    erasure.remainingUsers.clear();
  }
  std::optional<size_t> &first = recorded.entities[erasure.entity].erasure;
  first = first.value_or(recorded.erasures.size());
  recorded.erasures.push_back(std::move(erasure));
}

void Recorder::notifyOperationErased(Operation *op) {
  Erasure erasure{idOf(op)};
  erasure.withAncestor =
      !entity(op).replaced && isInsideReplacedOp(op->getBlock());
  appendRemainingUsers(op->getResults(), erasure);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (remains(&block))
        erasure.remainingChild = idOf(&block);
  if (erasure.withAncestor) {
    if (Operation *next = op->getNextNode();
        next && remains(next) && isFree(next))
      erasure.freeNextOp = idOf(next);
    erasure.freeSuccessor = findFreeSuccessor(op);
  }

  for (Value operand : op->getOperands())
    if (operand)
      recorded.finalTies.push_back({definerOf(operand), erasure.entity});
  if (Block *block = op->getBlock())
    recorded.finalTies.push_back({idOf(block), erasure.entity});
  add(std::move(erasure));
  ForwardingListener::notifyOperationErased(op);
}

void Recorder::notifyBlockErased(Block *block) {
  Erasure erasure{idOf(block), isInsideReplacedOp(block)};
  appendRemainingUsers(block->getArguments(), erasure);
  for (Operation &op : *block)
    if (remains(&op))
      erasure.remainingChild = idOf(&op);
  if (Operation *parent = block->getParentOp())
    recorded.finalTies.push_back({idOf(parent), erasure.entity});
  add(std::move(erasure));
  ForwardingListener::notifyBlockErased(block);
}

} // namespace plumb
