#include "properties/ir/DanglingUse.h"

namespace plumb {

void DanglingUseChecker::willDestroy(OpOrBlock doomed) {
  auto cut = [&](ValueRange values) {
    for (Value value : values) {
      for (Operation *user : value.getUsers())
        losses[user] = refTo(value);
      value.dropAllUses();
    }
  };
  if (auto *op = dyn_cast<Operation *>(doomed)) {
    cut(op->getResults());
    losses.erase(op);
    return;
  }
  auto *block = cast<Block *>(doomed);
  cut(block->getArguments());
  for (Operation *branch : block->getUsers())
    losses[branch] = {};
  block->dropAllUses();
}

OpVerdict DanglingUseChecker::check(Operation *root) const {
  using Reference = DanglingReference;
  OpVerdict verdict;
  DenseSet<const void *> present;
  SmallVector<Operation *> ops;
  auto report = [&](Operation *op, Reference::Kind kind, Reference::Part part,
                    unsigned index) {
    Reference reference{kind, part, refTo(op), index};
    if (auto loss = losses.find(op); loss != losses.end())
      reference.lost = loss->second;
    verdict.violations.push_back({std::move(reference), op});
  };
  auto define = [&](Operation *owner, Reference::Part part, ValueRange values) {
    for (auto [index, value] : llvm::enumerate(values)) {
      present.insert(value.getAsOpaquePointer());
      if (!value.getType())
        report(owner, Reference::NullType, part, index);
    }
  };
  root->walk([&](Block *block) {
    present.insert(block);
    define(block->getParentOp(), Reference::Argument, block->getArguments());
    for (Operation &op : *block) {
      define(&op, Reference::Result, op.getResults());
      ops.push_back(&op);
    }
  });

  auto checkReference = [&](Operation *op, Reference::Part part, size_t index,
                            const void *target) {
    if (target && !present.contains(target))
      report(op, Reference::Detached, part, index);
    else if (!target)
      report(op, losses.contains(op) ? Reference::Destroyed : Reference::Null,
             part, index);
  };
  for (Operation *op : ops) {
    for (auto [index, operand] : llvm::enumerate(op->getOperands()))
      checkReference(op, Reference::Operand, index,
                     operand.getAsOpaquePointer());
    for (auto [index, edge] : llvm::enumerate(op->getBlockOperands()))
      checkReference(op, Reference::Successor, index, edge.get());
  }
  return verdict;
}

} // namespace plumb
