#include "engine/legalize/Folder.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SmallSet.h"

namespace plumb::engine {

static size_t hashState(Operation *op) {
  return llvm::hash_combine(llvm::hash_combine_range(op->getOperands()),
                            llvm::hash_combine_range(op->getResultTypes()),
                            op->getRawDictionaryAttrs(), op->hashProperties());
}

/// Turns all of `results` into values, or none of them.
static bool materialize(Operation *op, ArrayRef<OpFoldResult> results,
                        OpBuilder &builder, SmallVectorImpl<Value> &values) {
  OpBuilder detached(op->getContext());
  SmallVector<OwningOpRef<Operation *>, 1> constants;
  for (auto [result, type] : llvm::zip(results, op->getResultTypes())) {
    if (auto value = dyn_cast<Value>(result)) {
      values.push_back(value);
      continue;
    }
    Dialect *dialect = op->getDialect();
    Operation *constant =
        dialect ? dialect->materializeConstant(
                      detached, cast<Attribute>(result), type, op->getLoc())
                : nullptr;
    if (!constant) {
      values.clear();
      return false;
    }
    constants.emplace_back(constant);
    values.push_back(constant->getResult(0));
  }
  for (OwningOpRef<Operation *> &constant : constants)
    builder.insert(constant.release());
  return true;
}

LogicalResult foldOp(Operation *op, OpBuilder &builder,
                     function_ref<bool(Value)> isUsable,
                     SmallVectorImpl<Value> &values) {
  if (op->hasTrait<OpTrait::ConstantLike>())
    return failure();
  SmallVector<OpFoldResult, 2> results;
  if (failed(op->fold(results)))
    return failure();

  // An op that folds to its own result claims to fold in place for ever.
  llvm::SmallSet<size_t, 2> states;
  while (results.empty())
    if (!states.insert(hashState(op)).second || failed(op->fold(results)))
      return success();

  bool usable = llvm::all_of(results, [&](OpFoldResult result) {
    auto value = dyn_cast_if_present<Value>(result);
    return value ? isUsable(value) : !result.isNull();
  });
  return success((usable && materialize(op, results, builder, values)) ||
                 !states.empty());
}

} // namespace plumb::engine
