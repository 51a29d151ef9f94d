// Where a cast may stand.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

/// Right after the op that defines `value`, or at the start of its block. Unset
/// for a null value.
OpBuilder::InsertPoint pointAfter(Value value);
OpBuilder::InsertPoint pointBefore(Operation *op);

/// The value whose definition all the others dominate. Null if there is none,
/// which only an unreachable user allows.
Value lastDefined(ValueRange values);

/// Whether `user` stands in the block of one of `values`, no later than its
/// definition. `replaceAllUsesWith` leaves such a user alone.
bool precedesDefinition(Operation *user, ValueRange values);

/// Whether `value` may be used ahead of its definition.
bool isInGraphRegion(Value value);

} // namespace plumb::engine
