// Whether one function refines another: on each call for which the input has no
// undefined behaviour, the output has none, and gives the same results, memory
// and calls, except where the input's were poison.
//
// Testing comes first, and the solver takes what is left. Whatever the solver
// finds is run on numbers before it counts.
#pragma once

#include "semantics/refinement/Run.h"

namespace plumb::semantics {

struct Effort {
  unsigned calls;
  /// For all the calls together.
  uint64_t steps;
  double solverSeconds;
  function_ref<void()> willProve = nullptr;
};

struct Comparison {
  enum Result : uint8_t {
    Proved,
    Tested,
    Refuted,
    NoSemantics,
    /// The input had no defined result on any call.
    NeverDefined,
    OutOfSteps,
    /// The results differ, but the input allows several.
    Ambiguous,
  };
  Result result;
  Witness witness = {};
  /// For `NoSemantics`.
  std::string missing = {};
};

/// The signatures fit, and all ops have semantics.
Comparison compare(const Versions &versions, const Effort &effort);
/// The same, on one call only.
Comparison compareOn(const Versions &versions, const Stimulus &stimulus);

} // namespace plumb::semantics
