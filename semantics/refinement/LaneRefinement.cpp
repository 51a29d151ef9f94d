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

static bool roundingExplains(const Lane &before, const Lane &after,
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

bool mayAgreeOtherwise(const Lane &before, const Lane &after,
                       const Scalar &scalar) {
  if (before.poison.isOpen() || roundingExplains(before, after, scalar))
    return true;
  const llvm::fltSemantics *format = scalar.format;
  if (after.poison.isTrue() || !before.bits.isOpen() ||
      (format && isCertainlyNan(before.bits, *format)))
    return false;
  APInt open = before.bits.openBits();
  if (format && isNan(after.bits, *format).isTrue())
    return isNan(before.bits.number() | open, *format).isTrue();
  return (before.bits.number() ^ after.bits.number()).isSubsetOf(open);
}

} // namespace plumb::semantics
