#include "engine/erase/Eraser.h"

#include "engine/erase/BlockOrder.h"
#include "engine/support/PostOrder.h"

namespace plumb::engine {

ValueRange Eraser::valuesOf(Unit unit) {
  if (auto *op = dyn_cast<Operation *>(unit))
    return op->getResults();
  return cast<Block *>(unit)->getArguments();
}

bool Eraser::canGo(Unit unit) {
  if (auto *op = dyn_cast<Operation *>(unit))
    return !holdsBlocks(op) &&
           (isUnused(op) || llvm::all_of(op->getUsers(), [&](Operation *user) {
              return user == op;
            }));
  auto *block = cast<Block *>(unit);
  return block->empty() &&
         llvm::all_of(block->getArguments(), std::mem_fn(&Value::use_empty));
}

void Eraser::erase(Operation *op) {
  if (graveyard.holds(op))
    return;
  if (op->getNumRegions() == 0)
    return request(op);
  Ticket first = delayed.size();
  requestTree(op);
  breakCycles(first);
}

void Eraser::erase(Block *block) {
  if (graveyard.holds(block))
    return;
  Ticket first = delayed.size();
  requestTree(block);
  breakCycles(first);
}

void Eraser::requestTree(Operation *op) {
  for (Region &region : llvm::reverse(op->getRegions()))
    for (Block *block : blocksInEraseOrder(region))
      if (!graveyard.holds(block))
        requestTree(block);
  if (!graveyard.holds(op))
    request(op);
}

void Eraser::requestTree(Block *block) {
  // One erasure can release others in this block, so the list is copied.
  SmallVector<Operation *> ops(llvm::make_pointer_range(*block));
  for (Operation *op : llvm::reverse(ops))
    requestTree(op);
  if (!graveyard.holds(block))
    request(block);
}

void Eraser::request(Unit unit) {
  if (!canGo(unit)) {
    if (waiting.try_emplace(unit, delayed.size()).second)
      delayed.push_back(unit);
    return;
  }
  if (!waiting.empty())
    waiting.erase(unit);
  remove(unit);
  drain();
}

void Eraser::wake(Unit unit) {
  if (auto found = waiting.find(unit); found != waiting.end())
    woken.push(found->second);
}

void Eraser::drain() {
  while (!woken.empty()) {
    Unit unit = delayed[woken.top()];
    woken.pop();
    if (canGo(unit) && waiting.erase(unit))
      remove(unit);
  }
}

void Eraser::remove(Unit unit) {
  if (auto *op = dyn_cast<Operation *>(unit))
    removeOp(op);
  else
    removeBlock(cast<Block *>(unit));
}

void Eraser::removeOp(Operation *op) {
  if (!isUnused(op))
    for (OpOperand &selfUse : llvm::make_early_inc_range(op->getUses()))
      graveyard.park(selfUse);
  if (listener)
    listener->notifyOperationErased(op);
  if (!waiting.empty()) {
    for (Value operand : op->getOperands()) {
      if (auto result = dyn_cast_if_present<OpResult>(operand))
        wake(result.getOwner());
      else if (operand)
        wake(operand.getParentBlock());
    }
    if (op->getBlock())
      wake(op->getBlock());
  }
  graveyard.bury(op);
}

void Eraser::removeBlock(Block *block) {
  // Successors go first, so the branches to them are still there.
  for (BlockOperand &edge : llvm::make_early_inc_range(block->getUses()))
    graveyard.park(edge);
  if (listener)
    listener->notifyBlockErased(block);
  if (Operation *parent = block->getParentOp())
    wake(parent);
  graveyard.bury(block);
}

void Eraser::breakCycles(Ticket first) {
  PostOrder<Unit> search;
  auto inScope = [&](Unit unit) {
    auto found = waiting.find(unit);
    return found != waiting.end() && found->second >= first;
  };
  auto appendBlockers = [&](Unit unit, SmallVectorImpl<Unit> &blockers) {
    if (auto *op = dyn_cast<Operation *>(unit))
      for (Region &region : op->getRegions())
        llvm::append_range(blockers, llvm::make_pointer_range(region));
    else
      llvm::append_range(blockers,
                         llvm::make_pointer_range(*cast<Block *>(unit)));
    for (Value value : valuesOf(unit))
      llvm::append_range(blockers, value.getUsers());
    llvm::erase_if(blockers, std::not_fn(inScope));
  };
  auto parkCyclicUses = [&](Unit unit) {
    for (Value value : valuesOf(unit))
      for (OpOperand &use : llvm::make_early_inc_range(value.getUses()))
        if (search.isOpen(use.getOwner()))
          graveyard.park(use);
    wake(unit);
  };
  for (Unit unit : llvm::drop_begin(delayed, first))
    if (inScope(unit))
      search.visit(unit, appendBlockers, parkCyclicUses);
  drain();
}

void Eraser::finish(function_ref<void(OpOperand &)> rescue) {
  auto forEachBlockingUse = [&](auto handle) {
    for (Unit unit : delayed)
      if (waiting.contains(unit))
        for (Value value : valuesOf(unit))
          for (OpOperand &use : llvm::make_early_inc_range(value.getUses()))
            handle(unit, use);
  };
  if (!waiting.empty()) {
    forEachBlockingUse([&](Unit, OpOperand &use) {
      if (!waiting.contains(use.getOwner()))
        rescue(use);
    });
    breakCycles(0);
    // What is left is on a cycle that runs through a region's boundary.
    forEachBlockingUse([&](Unit unit, OpOperand &use) {
      graveyard.park(use);
      wake(unit);
    });
    drain();
  }
  delayed.clear();
}

} // namespace plumb::engine
