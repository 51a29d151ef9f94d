#include "semantics/refinement/LaneRefinement.h"

namespace plumb::semantics {

Term differs(const Lane &before, const Lane &after, const Scalar &scalar,
             RunState &output) {
  if (before.poison.isTrue())
    return {};
  const llvm::fltSemantics *format = scalar.format;
  Term old = before.bits.untainted(), now = after.bits.untainted(), result;
  APInt free =
      before.bits.isFree() ? before.bits.openBits() : APInt(scalar.width, 0);
  output.narrowBy(after.poison);
  if (!free.isAllOnes()) {
    if (after.bits.isOpen() && !(format && isCertainlyNan(after.bits, *format)))
      output.narrowBy(after.bits & ~free);
    result = free.isZero() ? ne(old, now) : ne(old & ~free, now & ~free);
    if (format && !result.isFalse())
      result = result & ~(isNan(old, *format) & isNan(now, *format));
  }
  return ~before.poison.untainted() & (after.poison.untainted() | result);
}

static bool mayRoundOtherwise(const Lane &before, const Lane &after,
                              const Scalar &scalar) {
  Taint old = before.bits.taint() | before.poison.taint(),
        now = after.bits.taint() | after.poison.taint(),
        allowed = old & taint::rounding;
  if ((allowed & taint::reassociation) != 0)
    allowed |= taint::contraction;
  if ((allowed & taint::approximation) != 0)
    allowed = taint::rounding;
  // The output's lane has only the kinds of latitude that have changed it.
  if (allowed == 0 || (now & taint::rounding & ~allowed) != 0)
    return false;
  bool areZeros = scalar.format && after.poison.isFalse() &&
                  (before.bits.number() | after.bits.number()).isSignMask();
  return areZeros || ((old | now) & taint::inexact) != 0;
}

/// Latitude keeps the real number that a float stands for. So two right floats
/// are no further apart than their errors together. Unset if one has no bound.
static std::optional<bool> areClose(const Lane &before, const Lane &after,
                                    const Scalar &scalar) {
  if (!scalar.format || before.bits.isOpen() || after.poison.isTrue() ||
      before.bits.has(taint::approximation))
    return std::nullopt;
  double old = toDouble(before.bits.number(), *scalar.format),
         now = toDouble(after.bits.number(), *scalar.format);
  if (!std::isfinite(old) || !std::isfinite(before.bits.error()))
    return std::nullopt;
  // Another order may overflow on its way, but no library gives NaN for a
  // number.
  if (std::isnan(now) &&
      (before.bits.taint() & taint::rounding) == taint::library)
    return false;
  // The factor leaves room for constants that a pass has rounded.
  double bound = 2 * (before.bits.error() + after.bits.error());
  if (!std::isfinite(now) || !std::isfinite(bound))
    return std::nullopt;
  return std::abs(old - now) <= bound;
}

bool isWithinErrorBound(const Lane &before, const Lane &after,
                        const Scalar &scalar) {
  return mayRoundOtherwise(before, after, scalar) &&
         areClose(before, after, scalar) == true;
}

std::optional<bool> isWithinTolerance(const Lane &before, const Lane &after,
                                      const Scalar &scalar, double tolerance) {
  double old = toDouble(before.bits.number(), *scalar.format),
         now = toDouble(after.bits.number(), *scalar.format);
  if (after.poison.isTrue() ||
      (!std::isfinite(old) && !before.bits.has(taint::rounding)))
    return false;
  // The output's own bound may be as large as the fault that is sought.
  double bound = std::max(2 * before.bits.error(),
                          tolerance * std::max(1.0, std::abs(old))),
         largest =
             toDouble(APFloat::getLargest(*scalar.format).bitcastToAPInt(),
                      *scalar.format);
  if (before.bits.isOpen() || before.bits.has(taint::approximation) ||
      !(std::abs(old) + bound < largest))
    return std::nullopt;
  return std::abs(old - now) <= bound;
}

bool mayAgreeOtherwise(const Lane &before, const Lane &after,
                       const Scalar &scalar) {
  if (before.poison.isOpen() || after.poison.has(taint::unknown) ||
      (mayRoundOtherwise(before, after, scalar) &&
       areClose(before, after, scalar) != false))
    return true;
  const llvm::fltSemantics *format = scalar.format;
  bool isMadeUp = after.bits.has(taint::unknown) && after.bits.isOpen();
  if (isMadeUp && format)
    return true;
  if (after.poison.isTrue() || !(before.bits.isOpen() || isMadeUp) ||
      (format && isCertainlyNan(before.bits, *format)))
    return false;
  APInt open = before.bits.openBits();
  if (isMadeUp)
    open |= after.bits.openBits();
  if (format && isNan(after.bits, *format).isTrue())
    return isNan(before.bits.number() | open, *format).isTrue();
  return (before.bits.number() ^ after.bits.number()).isSubsetOf(open);
}

} // namespace plumb::semantics
