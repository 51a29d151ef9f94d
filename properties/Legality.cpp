#include "properties/Legality.h"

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

void LegalityChecker::check(Operation *scope, Findings &findings) const {
  if (illegal.empty())
    return;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isRecursivelyLegal(op))
      return WalkResult::skip();
    if (auto found = illegal.find(op); found != illegal.end() && isIllegal(op))
      findings.push_back(findingAt(
          op, property::legal,
          found->second ? "illegal-op" : "illegal-op-in-unreachable-block",
          llvm::formatv("the {0} conversion succeeded, but '{1}' is still "
                        "illegal",
                        isFull ? "full" : "partial", nameOf(op))));
    return WalkResult::advance();
  });
}

} // namespace plumb
