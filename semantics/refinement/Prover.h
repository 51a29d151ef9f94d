// Compares two versions on variables, one path at a time, and asks the solver
// about all the paths together.
//
// A proof needs the output to be right for all its choices, and the input for
// only some. Two rules for the input's are tried: the output's own, and always
// the first.
#pragma once

#include "semantics/refinement/Tester.h"

namespace plumb::semantics {

/// `tested` is what the tests have found: `Tested`, `NeverDefined` or
/// `Unjudged`.
Comparison prove(const Versions &versions, Tester &tester,
                 const Comparison &tested, const Effort &effort);

} // namespace plumb::semantics
