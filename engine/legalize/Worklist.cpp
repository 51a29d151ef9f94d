#include "engine/legalize/Worklist.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/DepthFirstIterator.h"

namespace plumb::engine {

/// The types that the destinations of `terminator` take.
static SmallVector<Type> destinationTypes(Operation *terminator) {
  SmallVector<Type> types;
  for (Block *successor : terminator->getSuccessors()) {
    if (successor)
      llvm::append_range(types, successor->getArgumentTypes());
    types.emplace_back();
  }
  if (types.empty())
    if (auto function =
            dyn_cast_if_present<FunctionOpInterface>(terminator->getParentOp()))
      llvm::append_range(types, function.getResultTypes());
  return types;
}

DormantBlock::DormantBlock(Block &block)
    : parent(block.getParentOp()), terminator(&block.back()),
      expectedTypes(destinationTypes(terminator)) {}

bool DormantBlock::mustWake(function_ref<bool(Operation *)> isGone) const {
  return !isGone(terminator) &&
         (terminator->getParentOp() != parent || isGone(parent) ||
          destinationTypes(terminator) != expectedTypes);
}

Worklist::Worklist(ArrayRef<Operation *> roots,
                   const ConversionTarget &target) {
  for (Operation *root : roots)
    add(root, target, ops);
}

void Worklist::add(Operation *op, const ConversionTarget &target,
                   std::vector<Operation *> &list) {
  prefetchBeyond(op);
  list.push_back(op);
  if (op->getNumRegions() == 0)
    return;
  if (auto legal = target.isLegal(op); legal && legal->isRecursivelyLegal)
    return;

  auto addAll = [&](Block &block, std::vector<Operation *> &to) {
    for (Operation &nested : block)
      add(&nested, target, to);
  };
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    if (region.hasOneBlock()) {
      addAll(region.front(), list);
      continue;
    }
    llvm::df_iterator_default_set<Block *> reachable;
    for (Block *block : llvm::depth_first_ext(&region.front(), reachable)) {
      addAll(*block, list);
      // A branch may still lead to a block that a pattern has erased.
      for (Block *successor : block->getSuccessors())
        if (!successor || successor->getParent() != &region)
          reachable.insert(successor);
    }
    for (Block &block : region) {
      if (reachable.contains(&block) || block.empty())
        continue;
      size_t index = dormant.size();
      dormant.emplace_back(block);
      std::vector<Operation *> unreachable;
      addAll(block, unreachable);
      dormant[index].ops = std::move(unreachable);
    }
  }
}

} // namespace plumb::engine
