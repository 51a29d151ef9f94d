// drivers-agree: both drivers give equivalent IR, and so do both rollback modes
// for a scenario that is valid in both.
// deterministic: two runs print the very same IR.
//
// Digest.h says what counts as equivalent.
#pragma once

#include "properties/Finding.h"

namespace plumb {

/// A line for each op that counts: a hash, its line and column, and its name.
using Digest = std::string;

/// `sides` names the two runs, as in "the engine and stock".
std::optional<Finding> compareDigests(llvm::StringRef first,
                                      llvm::StringRef second,
                                      llvm::StringRef kind,
                                      llvm::StringRef sides);

std::optional<Finding> compareRepeatedOutputs(llvm::StringRef first,
                                              llvm::StringRef second);

} // namespace plumb
