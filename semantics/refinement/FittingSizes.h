// Asks the solver for sizes and indices on which the input is defined.
#pragma once

#include "semantics/refinement/Comparison.h"
#include "semantics/refinement/Versions.h"

namespace plumb::semantics {

/// They are small, but not so small that a loop runs only once. Empty if the
/// input has no tensors, or if none were found.
std::map<Key, Inputs::Number> findFittingSizes(const Versions &versions,
                                               const Landmarks &landmarks,
                                               const Effort &effort);

} // namespace plumb::semantics
