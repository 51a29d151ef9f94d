// How far a float may be from the real number that it stands for.
//
// Each float op adds its own rounding to what the errors of its operands can
// do. Both runs keep such bounds, so two results in different orders can be
// told from two that differ.
#pragma once

#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

/// How many units in the last place a math library may be off.
inline constexpr double ulpsOfLibrary = 4;

struct Estimate {
  Estimate(double value, double error)
      : value(value), size(std::abs(value)), error(error) {}
  double value, size, error;
};

/// How far the errors of the operands can move the result.
inline double spreadOfProduct(const Estimate &a, const Estimate &b) {
  return (a.size * b.error) + (b.size * a.error) + (a.error * b.error);
}
inline double spreadOfQuotient(const Estimate &a, const Estimate &b,
                               double size) {
  return b.size > 2 * b.error
             ? (a.error + (size * b.error)) / (b.size - b.error)
             : HUGE_VAL;
}

/// Whether no rounding can change how they compare.
inline bool areFarApart(const Estimate &a, const Estimate &b) {
  // The margin is for the error of another order, which is not known here.
  constexpr double margin = 1024;
  return std::abs(a.value - b.value) > margin * (a.error + b.error);
}

/// A bound on the unit in the last place of a format.
class LastPlace {
public:
  explicit LastPlace(const llvm::fltSemantics &format)
      : relative(std::ldexp(
            1, 1 - static_cast<int>(APFloat::semanticsPrecision(format)))),
        least(std::ldexp(relative, APFloat::semanticsMinExponent(format))) {}
  double at(double size) const { return std::max(size * relative, least); }

private:
  double relative, least;
};

/// The kinds of `taint::rounding` that an op has by its flags.
inline Taint latitudeOf(const Flags &flags) {
  return flags.latitude |
         (flags.isUnordered ? taint::reassociation | taint::contraction : 0);
}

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

/// As above, for the two operands.
bool areFarApart(const Lanewise &x);

} // namespace plumb::semantics
