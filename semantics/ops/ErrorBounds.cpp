#include "semantics/ops/ErrorBounds.h"

namespace plumb::semantics {

namespace {
struct Estimate {
  Estimate(const Term &term, const llvm::fltSemantics *format)
      : value(format ? toDouble(term.number(), *format) : 0),
        size(std::abs(value)), error(term.error()) {}
  double value, size, error;
};
} // namespace

/// How far the errors of the operands can move the result.
static double spreadOf(StringRef name, const Estimate &a, const Estimate &b,
                       const Estimate &c, double result) {
  if (name == "arith.addf" || name == "arith.subf")
    return a.error + b.error;
  double product =
      (a.size * b.error) + (b.size * a.error) + (a.error * b.error);
  if (name == "arith.mulf")
    return product;
  if (name.ends_with(".fma"))
    return product + c.error;
  if (name == "arith.divf" && b.size > 2 * b.error)
    return (a.error + (result * b.error)) / (b.size - b.error);
  if (name == "math.sqrt" && a.size >= a.error)
    return a.error / result;
  if (name.starts_with("arith.m") || name == "convert" || name == "math.clampf")
    return std::max({a.error, b.error, c.error});
  return HUGE_VAL;
}

double errorOf(const Lanewise &x, StringRef name, const FloatResult &result) {
  Estimate a(x.a, x.in.format), b(x.b, x.in.format), c(x.c, x.in.format);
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
  int digits = static_cast<int>(APFloat::semanticsPrecision(format));
  double unit = std::max(
      std::ldexp(size, 1 - digits),
      std::ldexp(1, APFloat::semanticsMinExponent(format) + 1 - digits));
  double error = inherited + (unit * result.ulps);
  return std::isnan(error) ? HUGE_VAL : error;
}

bool areFarApart(const Lanewise &x) {
  // The margin is for the error of another order, which is not known here.
  constexpr double margin = 1024;
  if (!x.a.isKnown() || !x.b.isKnown() || x.a.isOpen() || x.b.isOpen())
    return false;
  Estimate a(x.a, x.in.format), b(x.b, x.in.format);
  return ((x.a.taint() | x.b.taint()) & taint::approximation) == 0 &&
         std::abs(a.value - b.value) > margin * (a.error + b.error);
}

} // namespace plumb::semantics
