// Follows values back through casts, to the values that they stand for.
#pragma once

#include "properties/Evidence.h"

namespace plumb {

/// An unrealized cast, or one that a scenario's converter built.
inline bool isCast(Operation *op) {
  StringRef name = op ? op->getName().getStringRef() : "";
  return name == "builtin.unrealized_conversion_cast" || name == "scn.cast";
}

/// Replaces all the results of a cast, standing side by side, by its inputs,
/// until no cast is left. A result that stands apart gives all the inputs too.
/// Fails if casts feed each other.
LogicalResult lookThroughCasts(SmallVectorImpl<Value> &values);

} // namespace plumb
