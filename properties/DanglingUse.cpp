#include "properties/DanglingUse.h"

namespace plumb {

void DanglingUseChecker::willDestroy(Operation *op) {
  for (Operation *user : op->getUsers())
    losses[user] = {positionOf(op->getLoc()),
                    "'" + nameOf(op) + "' was destroyed while in use"};
  op->dropAllUses();
  losses.erase(op);
}

void DanglingUseChecker::willDestroy(Block *block) {
  for (BlockArgument argument : block->getArguments()) {
    for (Operation *user : argument.getUsers())
      losses[user] = {positionOf(argument.getLoc()),
                      "this block argument was destroyed while in use"};
    argument.dropAllUses();
  }
  for (Operation *branch : block->getUsers())
    losses[branch] = {{}, "a block was destroyed while a branch led to it"};
  block->dropAllUses();
}

void DanglingUseChecker::check(Operation *root, Findings &findings) const {
  DenseSet<const void *> present;
  SmallVector<Operation *> ops;
  auto report = [&](Operation *op, StringRef kind, StringRef part, size_t index,
                    StringRef problem) {
    Finding &finding = findings.emplace_back(
        findingAt(op, property::danglingUse, kind,
                  llvm::formatv("{0} #{1} of '{2}' {3}", part, index,
                                nameOf(op), problem)));
    if (auto loss = losses.find(op); loss != losses.end())
      finding.notes.push_back(loss->second);
  };
  auto define = [&](Operation *owner, StringRef part, ValueRange values) {
    for (auto [index, value] : llvm::enumerate(values)) {
      present.insert(value.getAsOpaquePointer());
      if (!value.getType())
        report(owner, "null-type", part, index, "has a null type");
    }
  };
  root->walk([&](Block *block) {
    present.insert(block);
    define(block->getParentOp(), "block argument", block->getArguments());
    for (Operation &op : *block) {
      define(&op, "result", op.getResults());
      ops.push_back(&op);
    }
  });

  auto checkReference = [&](Operation *op, StringRef part, size_t index,
                            const void *target) {
    if (target && !present.contains(target))
      report(op, ("detached-" + part).str(), part, index,
             "is no longer in the IR");
    else if (!target && losses.contains(op))
      report(op, ("destroyed-" + part).str(), part, index, "was destroyed");
    else if (!target)
      report(op, ("null-" + part).str(), part, index, "is null");
  };
  for (Operation *op : ops) {
    for (auto [index, operand] : llvm::enumerate(op->getOperands()))
      checkReference(op, "operand", index, operand.getAsOpaquePointer());
    for (auto [index, edge] : llvm::enumerate(op->getBlockOperands()))
      checkReference(op, "successor", index, edge.get());
  }
}

} // namespace plumb
