// How far a float may be from the real number that it stands for.
//
// Each float op adds its own rounding to what the errors of its operands can
// do. Both runs keep such bounds, so two results in different orders can be
// told from two that differ.
#pragma once

#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

/// A float op on numbers.
struct FloatResult {
  APInt bits;
  bool isInexact = false;
  /// The op may also give a result that differs in these bits.
  std::optional<APInt> picks = {};
  /// How many units in the last place it may be off, if it is inexact.
  double ulps = 1;
  /// For an op that ErrorBounds.cpp does not know: how far the errors of the
  /// operands can move it.
  std::optional<double> spread = {};
  /// The kinds of `taint::rounding` that the op has even without flags.
  Taint latitude = 0;
};

/// For one lane of the op with this name, on numbers. It may be infinite.
double errorOf(const Lanewise &x, StringRef name, const FloatResult &result);

/// Whether the two operands are so far apart that no rounding can change how
/// they compare.
bool areFarApart(const Lanewise &x);

} // namespace plumb::semantics
