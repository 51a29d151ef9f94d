#include "semantics/ops/ErrorBounds.h"

namespace plumb::semantics {

static Estimate estimateOf(const Term &term, const llvm::fltSemantics *format) {
  return {format ? toDouble(term.number(), *format) : 0, term.error()};
}

/// How far the errors of the operands can move the result.
static double spreadOf(StringRef name, const Estimate &a, const Estimate &b,
                       const Estimate &c, double result) {
  if (name == "arith.addf" || name == "arith.subf")
    return a.error + b.error;
  if (name == "arith.mulf")
    return spreadOfProduct(a, b);
  if (name.ends_with(".fma"))
    return spreadOfProduct(a, b) + c.error;
  if (name == "arith.divf")
    return spreadOfQuotient(a, b, result);
  if (name == "math.sqrt" && a.size >= a.error)
    return a.error / result;
  if (name.starts_with("arith.m") || name == "convert" || name == "math.clampf")
    return std::max({a.error, b.error, c.error});
  return HUGE_VAL;
}

double errorOf(const Lanewise &x, StringRef name, const FloatResult &result) {
  Estimate a = estimateOf(x.a, x.in.format), b = estimateOf(x.b, x.in.format),
           c = estimateOf(x.c, x.in.format);
  const llvm::fltSemantics &format = *x.out.format;
  double size = std::abs(toDouble(result.bits, format)),
         inherited = a.error + b.error + c.error;
  if (!std::isfinite(inherited) || std::max(x.in.width, x.out.width) > 64)
    return HUGE_VAL;
  // An infinity that came in stays what it is, and an overflow has no bound.
  if (!std::isfinite(size))
    return std::isfinite(a.size + b.size + c.size) ? HUGE_VAL : 0;
  if (inherited != 0)
    inherited = result.spread ? *result.spread : spreadOf(name, a, b, c, size);

  bool hasLatitude = x.flags.latitude != 0 || x.flags.isUnordered;
  if (!result.isInexact && !hasLatitude)
    return std::isnan(inherited) ? HUGE_VAL : inherited;
  // In another order, a sum may round at the size of its parts.
  if (hasLatitude && (name == "arith.addf" || name == "arith.subf"))
    size = a.size + b.size;
  double error = inherited + (LastPlace(format).at(size) * result.ulps);
  return std::isnan(error) ? HUGE_VAL : error;
}

bool areFarApart(const Lanewise &x) {
  if (!x.a.isKnown() || !x.b.isKnown() || x.a.isOpen() || x.b.isOpen())
    return false;
  return ((x.a.taint() | x.b.taint()) & taint::approximation) == 0 &&
         areFarApart(estimateOf(x.a, x.in.format),
                     estimateOf(x.b, x.in.format));
}

} // namespace plumb::semantics
