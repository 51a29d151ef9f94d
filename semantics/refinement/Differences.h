// Where the output's run does not refine the input's.
//
// A declaration need not return. So the two runs have to agree up to each call
// before which the input is defined, whatever it does afterwards.
#pragma once

#include "semantics/machine/Machine.h"
#include "semantics/refinement/Witness.h"

namespace plumb::semantics {

struct Difference {
  /// When there is one. If the runs were on numbers, the witness describes the
  /// first.
  Term isWrong = {};
  Witness witness = {};
  /// When the runs say nothing, though the input is defined.
  Term isUnjudged = {};
  /// When the input is defined up to its first call, or to its end.
  Term isDefined = {};
  /// On numbers: something differs, but the input's other choices might explain
  /// it.
  bool isUndecided = false;
};

/// Whether the run has got to a point at which it can be compared.
bool isComparable(const RunState &input);
/// Both runs have ended. What the comparison itself leaves out narrows the
/// output's run, and its work counts as that run's steps.
Difference findDifference(Machine &input, Machine &output);

} // namespace plumb::semantics
