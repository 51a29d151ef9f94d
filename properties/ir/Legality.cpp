#include "properties/ir/Legality.h"

namespace plumb {

llvm::SmallPtrSet<Block *, 8> findReachableBlocks(Region &region) {
  llvm::SmallPtrSet<Block *, 8> reached;
  SmallVector<Block *> pending;
  if (!region.empty())
    pending.push_back(&region.front());
  while (!pending.empty())
    if (Block *block = pending.pop_back_val(); reached.insert(block).second)
      llvm::append_range(pending, block->getSuccessors());
  return reached;
}

LegalityChecker::LegalityChecker(ArrayRef<Operation *> roots,
                                 const ConversionTarget &target, bool isFull)
    : target(target), isFull(isFull) {
  for (Operation *root : roots)
    collect(root, /*reachable=*/true);
}

bool LegalityChecker::isIllegal(Operation *op) const {
  return isFull ? !target.isLegal(op) : target.isIllegal(op);
}

bool LegalityChecker::isRecursivelyLegal(Operation *op) const {
  if (op->getNumRegions() == 0)
    return false;
  std::optional<ConversionTarget::LegalOpDetails> legal = target.isLegal(op);
  return legal && legal->isRecursivelyLegal;
}

void LegalityChecker::collect(Operation *op, bool reachable) {
  if (isRecursivelyLegal(op))
    return;
  if (isIllegal(op))
    illegal[op] = reachable;
  for (Region &region : op->getRegions()) {
    llvm::SmallPtrSet<Block *, 8> reached = findReachableBlocks(region);
    for (Block &block : region)
      if (isFull || reached.contains(&block))
        for (Operation &nested : block)
          collect(&nested, reachable && reached.contains(&block));
  }
}

void LegalityChecker::collectCreated(Operation *scope) {
  for (Operation *op : created)
    // A driver builds its own casts while patterns run, and answers for them.
    if (!isa<UnrealizedConversionCastOp>(op) && scope->isAncestor(op) &&
        !llvm::is_contained(op->getOperands(), Value()) &&
        !llvm::is_contained(op->getResultTypes(), Type()) && isIllegal(op))
      illegal.try_emplace(op, true);
  created.clear();
}

OpVerdict LegalityChecker::check(Operation *scope) const {
  OpVerdict verdict;
  if (illegal.empty())
    return verdict;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isRecursivelyLegal(op))
      return WalkResult::skip();
    if (auto found = illegal.find(op); found != illegal.end() && isIllegal(op))
      verdict.violations.push_back(
          {IllegalOp{refTo(op), isFull, found->second}, op});
    return WalkResult::advance();
  });
  return verdict;
}

} // namespace plumb
