// Whether one function refines another: on each call for which the input has no
// undefined behaviour, the output has none, and does something that the input
// may do. A global refines another if its first contents do.
//
// Testing comes first, and the solver takes what is left. A proof has to be
// earned: a comparison with any narrowing is at best tested.
#pragma once

#include "semantics/refinement/Comparison.h"
#include "semantics/refinement/Versions.h"

namespace plumb::semantics {

/// The signatures fit, and all ops have semantics.
Comparison compare(const Versions &versions, const Effort &effort);
/// As `compare`, on one call only.
Comparison compareOn(const Versions &versions, const Stimulus &stimulus);

} // namespace plumb::semantics
