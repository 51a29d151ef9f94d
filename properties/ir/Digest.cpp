#include "properties/ir/Digest.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "properties/ir/Legality.h"
#include "properties/ir/ThroughCasts.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb {
namespace {
using llvm::stable_hash;
using llvm::stable_hash_combine;

class Digester {
public:
  Digester(OpFilter hasLooseOperands, OpFilter isOptional, bool isStrict)
      : hasLooseOperands(hasLooseOperands), isOptional(isOptional),
        isStrict(isStrict) {}

  Digest run(Operation *root) {
    number(root);
    Digest digest;

    for (Operation *op : anchors) {
      hashOperandTrees(op);
      digest.push_back({hashOp(op), refTo(op)});
    }
    return digest;
  }

private:
  bool floats(Operation *op) const {
    return isCast(op) || (!isStrict && op->getNumRegions() == 0 &&
                          op->getNumResults() != 0 && isMemoryEffectFree(op));
  }

  /// Gives each block, and each op that keeps its place, a number.
  void number(Operation *op) {
    if (floats(op) || (isOptional && isOptional(op)))
      return;
    hashes.try_emplace(op, hashes.size());
    anchors.push_back(op);
    for (Region &region : op->getRegions()) {
      llvm::SmallPtrSet<Block *, 8> reachable = findReachableBlocks(region);
      for (Block &block : region) {
        if (!isStrict && !reachable.contains(&block))
          continue;
        hashes.try_emplace(&block, hashes.size());
        for (Operation &nested : block)
          number(&nested);
      }
    }
  }

  template <typename TypeOrAttribute>
  stable_hash hashText(TypeOrAttribute item) {
    auto [found, isNew] =
        texts.try_emplace(item ? item.getAsOpaquePointer() : nullptr);
    if (isNew && item)
      found->second = llvm::xxh3_64bits(llvm::to_string(item));
    return found->second;
  }

  static SmallVector<Value> operandsOf(Operation *op) {
    SmallVector<Value> values(op->getOperands());
    if (failed(lookThroughCasts(values)))
      values.clear();
    return values;
  }

  /// Hashes the floating ops that `user` depends on, inputs first. On a cycle
  /// the op that closes it counts as zero.
  void hashOperandTrees(Operation *user) {
    SmallVector<std::pair<Operation *, bool>> stack{{user, false}};
    while (!stack.empty()) {
      auto [op, expanded] = stack.pop_back_val();
      if (expanded) {
        stable_hash hash = hashOp(op);
        hashes[op] = hash;
        continue;
      }
      if (op != user) {
        if (!floats(op) || !hashes.try_emplace(op, 0).second)
          continue;
        stack.emplace_back(op, true);
      }
      for (Value value : operandsOf(op))
        if (Operation *definer = value.getDefiningOp();
            definer && definer != user)
          stack.emplace_back(definer, false);
    }
  }

  stable_hash hashOp(Operation *op) {
    SmallVector<stable_hash, 16> parts{
        hashText(op->getName().getIdentifier()),
        hashText(op->getRawDictionaryAttrs()),
        hashText(op->getPropertiesAsAttribute()),
        floats(op) ? 0 : hashes.lookup(op->getBlock())};
    for (Type type : op->getResultTypes())
      parts.push_back(hashText(type));
    for (Block *successor : op->getSuccessors())
      parts.push_back(hashes.lookup(successor));
    if (!floats(op) && op->getBlock() && op->hasTrait<OpTrait::IsTerminator>())
      for (Type type : op->getBlock()->getArgumentTypes())
        parts.push_back(hashText(type));
    if (hasLooseOperands && hasLooseOperands(op))
      return stable_hash_combine(parts);
    for (Value value : operandsOf(op)) {
      auto result = dyn_cast<OpResult>(value);
      parts.push_back(result ? hashes.lookup(result.getOwner())
                             : hashes.lookup(value.getParentBlock()));
      parts.push_back(result ? result.getResultNumber()
                             : cast<BlockArgument>(value).getArgNumber());
    }
    return stable_hash_combine(parts);
  }

  OpFilter hasLooseOperands, isOptional;
  bool isStrict;
  std::vector<Operation *> anchors;
  DenseMap<const void *, stable_hash> hashes, texts;
};

} // namespace

Digest digestOf(Operation *root, OpFilter hasLooseOperands,
                OpFilter isOptional) {
  return Digester(hasLooseOperands, isOptional, /*isStrict=*/false).run(root);
}

uint64_t hashWithoutCasts(Operation *root) {
  stable_hash hash = 0;
  for (const DigestedOp &op :
       Digester(nullptr, nullptr, /*isStrict=*/true).run(root))
    hash = stable_hash_combine(hash, op.hash);
  return hash;
}

} // namespace plumb
