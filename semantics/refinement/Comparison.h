// What is to go into a comparison, and what comes of it.
#pragma once

#include "semantics/refinement/Witness.h"
#include "semantics/world/Narrowing.h"
#include "semantics/world/Target.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace plumb::semantics {

struct Effort {
  unsigned calls;
  /// For all the calls together.
  uint64_t steps;
  /// For each question to the solver, in its own steps. With 0 it is not asked.
  uint64_t solverSteps;
  /// Called before a proof, and before each call as bytecode.
  llvm::function_ref<void()> willTakeLong = nullptr;
  /// Other values give other calls.
  uint64_t firstSeed = 6;
  /// Whether to go beyond `steps` for a function that needs it.
  bool runsLargeCalls = true;
};

struct Comparison {
  enum Result : uint8_t {
    Proved,
    Tested,
    Refuted,
    NoSemantics,
    /// The input's behaviour was undefined on each call.
    NeverDefined,
    /// No call could be judged. The narrowings say why.
    Unjudged,
    SolverError,
  };
  Result result;
  /// For `Tested`, what stands between it and a proof.
  Narrowings narrowings = {};
  Witness witness = {};
  /// What has no semantics, or the solver's error.
  std::string detail = {};
};

} // namespace plumb::semantics
