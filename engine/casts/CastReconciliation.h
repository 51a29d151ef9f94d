// Removes the unrealized casts that cancel out or that nothing needs.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

struct ReconciliationHooks {
  /// Points the users of a cast's results at other values.
  function_ref<void(Operation *, ValueRange)> replaceUses;
  /// Takes the casts that are not needed. They may still use each other.
  function_ref<void(ArrayRef<Operation *>)> erase;
};

/// Returns the casts that remain, in the order given. Which those are does not
/// depend on that order.
SmallVector<Operation *> reconcileCasts(ArrayRef<Operation *> casts,
                                        ReconciliationHooks hooks);

} // namespace plumb::engine
