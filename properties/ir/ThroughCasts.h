// Follows values back through casts, to the values that they stand for.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "properties/ir/Checker.h"

namespace plumb {

inline bool isUnrealizedCast(Operation *op) {
  return isa_and_present<UnrealizedConversionCastOp>(op);
}

/// An unrealized cast, or one that a scenario's converter built.
inline bool isCast(Operation *op) {
  StringRef name = op ? op->getName().getStringRef() : "";
  return name == "builtin.unrealized_conversion_cast" || name == "scn.cast";
}

/// Replaces all the results of a cast, standing side by side, by its inputs,
/// until no cast is left. A result that stands apart gives all the inputs too.
/// Fails if casts feed each other, or if they stand for too many values.
LogicalResult lookThroughCasts(SmallVectorImpl<Value> &values);

/// Whether one of `values` comes, through casts, from casts that feed each
/// other.
bool comesFromCastCycle(ValueRange values);

/// Whether a cast under `root` is computed from its own result.
bool hasCastCycle(Operation *root);

} // namespace plumb
