// Where a cast may stand.
#pragma once

#include "engine/Support.h"

namespace plumb::engine {

/// Right after the op that defines `value`, or at the start of its block.
OpBuilder::InsertPoint pointAfter(Value value);
OpBuilder::InsertPoint pointBefore(Operation *op);

/// The value whose definition all the others dominate. There is one, since they
/// all dominate some user.
Value lastDefined(ValueRange values);

/// Whether `user` keeps a value whose uses go to `replacements`, because it
/// comes no later than their definition in their block. In a graph region that
/// is no obstacle, and it counts only if `alsoInGraphs`.
bool keepsOldValue(Operation *user, ValueRange replacements, bool alsoInGraphs);

} // namespace plumb::engine
