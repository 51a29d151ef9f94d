#include "generators/scenarios/ControlFlow.h"

#include "llvm/ADT/Sequence.h"

namespace plumb::gen {

unsigned
ControlFlow::addBlockAfter(std::initializer_list<unsigned> predecessors) {
  for (unsigned predecessor : predecessors)
    successors[predecessor].push_back(size());
  successors.emplace_back();
  return size() - 1;
}

ControlFlow::ControlFlow(Choices &choices, Features features) {
  addBlockAfter({});
  for (unsigned pieces = 1 + choices.count(3, 12); pieces > 0; --pieces) {
    unsigned from =
        size() - 1 - (choices.chance(30) ? choices.below(size()) : 0);
    unsigned next = addBlockAfter({from});
    if (choices.chance(40))
      addBlockAfter({next, addBlockAfter({from})});
  }
  reachableCount = size();

  // Nothing may branch to the entry block.
  auto anyTarget = [&] { return 1 + choices.below(size() - 1); };
  for (unsigned edges = choices.count(4, 12); edges > 0; --edges) {
    unsigned from = choices.below(size()), to = anyTarget();
    if (features.loops || from < to)
      successors[from].push_back(to);
  }
  if (features.unreachableBlocks) {
    for (unsigned count = 1 + choices.count(3, 8); count > 0; --count)
      addBlockAfter({});
    for (unsigned block : llvm::seq(reachableCount, size()))
      for (unsigned edges = choices.count(3, 8); edges > 0; --edges)
        successors[block].push_back(anyTarget());
  }
  computeDominators();

  llvm::append_range(listing, llvm::seq(size()));
  if (features.anyOrder)
    choices.shuffle(llvm::MutableArrayRef(listing).drop_front());
}

void ControlFlow::computeDominators() {
  dominators.assign(reachableCount, BlockSet().set());
  dominators[0] = BlockSet().set(0);
  for (bool changed = true; std::exchange(changed, false);) {
    for (unsigned from : llvm::seq(reachableCount)) {
      for (unsigned to : successors[from]) {
        BlockSet common = (dominators[to] & dominators[from]).set(to);
        changed |= std::exchange(dominators[to], common) != common;
      }
    }
  }
}

bool ControlFlow::reachesForwards(unsigned from, unsigned to) const {
  BlockSet seen = BlockSet().set(from);
  for (llvm::SmallVector<unsigned> pending{from}; !pending.empty();) {
    unsigned block = pending.pop_back_val();
    for (unsigned next : successors[block]) {
      if (!seen[next] && !dominates(next, block)) {
        seen.set(next);
        pending.push_back(next);
      }
    }
  }
  return seen[to];
}

void ControlFlow::describe(Shapes &shapes) const {
  shapes.add(Shape::UnreachableBlock, reachableCount != size());
  llvm::SmallVector<BlockSet> joining(size());
  for (unsigned from : llvm::seq(reachableCount)) {
    for (unsigned to : successors[from]) {
      if (dominates(to, from))
        shapes.add(Shape::Loop);
      else if (reachesForwards(to, from))
        shapes.add(Shape::Irreducible);
      else
        shapes.add(Shape::Diamond, joining[to].set(from).count() > 1);
    }
  }
  BlockSet listed;
  for (unsigned block : listing)
    shapes.add(Shape::BlocksOutOfOrder,
               isReachable(block) &&
                   (dominators[block] & ~listed.set(block)).any());
}

} // namespace plumb::gen
