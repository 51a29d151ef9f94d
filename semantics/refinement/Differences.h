// Where the output's run does not refine the input's.
#pragma once

#include "semantics/refinement/Run.h"

namespace plumb::semantics {

struct Difference {
  /// When there is one. If the runs were on numbers, the rest describes the
  /// first.
  Term condition = {};
  Witness witness = {};
  /// Nothing differs but the signs of zeros.
  bool isOnlyInZeros = true;
};

/// Both runs have returned.
Difference findDifference(const Versions &versions, Run &input, Run &output);

} // namespace plumb::semantics
