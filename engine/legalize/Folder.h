// Runs an op's folder. Unlike OpBuilder::tryFold, it always comes to an end.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

/// Folds `op` in place until it stops changing, or into `values`, whose
/// constants go to the builder's insertion point. Fails if it does neither.
/// `isUsable` can turn down a value that the folder offers.
LogicalResult foldOp(Operation *op, OpBuilder &builder,
                     function_ref<bool(Value)> isUsable,
                     SmallVectorImpl<Value> &values);

} // namespace plumb::engine
