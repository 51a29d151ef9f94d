// Finds the triggers of fuzz/protocol/Triggers.h in IR.
#pragma once

#include "properties/ir/Checker.h"
#include "llvm/ADT/StringSet.h"

namespace plumb {

/// The names of the triggers, ops and types that `root` has, and `dialect.*`
/// for the dialect of each of those.
llvm::StringSet<> findTriggers(Operation *root);

} // namespace plumb
