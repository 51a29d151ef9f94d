// The math ops whose results a library may round as it likes, such as `exp`.
//
// MPFR gives the true result. At zeros, infinities and NaNs it is the only
// right one, and elsewhere a library may be a few units in the last place away.
#include "semantics/ops/Calculator.h"
#include "semantics/ops/Latitude.h"

#include <mpfr.h>

namespace plumb::semantics {

namespace {
class Precise {
public:
  explicit Precise(double number = 0, double more = 0) {
    mpfr_init2(digits, 96);
    mpfr_set_d(digits, number, MPFR_RNDN);
    if (more != 0)
      mpfr_add_d(digits, digits, more, MPFR_RNDN);
  }
  Precise(const Precise &) = delete;
  ~Precise() { mpfr_clear(digits); }
  double nearest() const { return mpfr_get_d(digits, MPFR_RNDN); }

  mpfr_t digits;
};

/// It returns 0 if the result is exact.
using MathFunction = std::function<int(mpfr_ptr, mpfr_srcptr, mpfr_srcptr)>;
} // namespace

/// How far the function moves at the ends of its operands' intervals. Twice
/// that also covers an extreme between them.
static double spreadAround(const MathFunction &function, const Precise &center,
                           std::array<double, 2> values,
                           std::array<double, 2> errors) {
  double spread = 0;
  for (size_t operand : {0, 1})
    for (double way : {-1.0, 1.0}) {
      if (errors[operand] == 0)
        continue;
      double step = way * errors[operand];
      Precise a(values[0], operand == 0 ? step : 0),
          b(values[1], operand == 1 ? step : 0), moved;
      function(moved.digits, a.digits, b.digits);
      mpfr_sub(moved.digits, moved.digits, center.digits, MPFR_RNDN);
      spread += 2 * std::abs(moved.nearest());
    }
  return spread;
}

static Term computeMath(Lanewise &x, StringRef name,
                        const MathFunction &function, bool isBinary) {
  const llvm::fltSemantics &format = *x.in.format;
  if (x.in.width > 64 || !APFloat::semanticsHasInf(format)) {
    x.machine.stop(Ending::NoSemantics, "a math function of such a float");
    return APInt(x.out.width, 0);
  }
  return computeFloat(
      x, name, [&](const APInt &first, const APInt &second, const APInt &) {
        x.machine.spend(16);
        std::array values{toDouble(first, format), toDouble(second, format)};
        std::array errors{x.a.error(), isBinary ? x.b.error() : 0};
        Precise a(values[0]), b(values[1]), exact;
        bool isInexact = function(exact.digits, a.digits, b.digits) != 0;
        FloatResult result{fromDouble(exact.nearest(), format)};
        double rounded = toDouble(result.bits, format);
        auto isOrdinary = [](double number) {
          return std::isfinite(number) && number != 0;
        };
        isInexact |= mpfr_cmp_d(exact.digits, rounded) != 0;
        result.isInexact = isInexact || (isOrdinary(rounded) &&
                                         llvm::all_of(values, isOrdinary));
        result.ulps = ulpsOfLibrary;
        result.latitude = result.isInexact ? taint::library : 0;
        // The ends of a wide interval say nothing of a function that repeats.
        bool repeats =
            llvm::is_contained({"math.sin", "math.cos", "math.tan"}, name);
        if (std::isfinite(errors[0] + errors[1]) &&
            (!repeats || errors[0] < 0.25))
          result.spread = spreadAround(function, exact, values, errors);
        return result;
      });
}

static void addMath(Table &table, StringRef names, const MathFunction &function,
                    bool isBinary = false) {
  table
      .addLanewise(names,
                   [=](Lanewise &x) {
                     return computeMath(x, names.split(' ').first, function,
                                        isBinary);
                   })
      .consuming(fastMath);
}

static void raiseToInteger(Execution &execution) {
  Machine &machine = execution.machine;
  Calculator narrow{machine, execution.instruction.in},
      wide{machine, {Scalar::Float, 64, &APFloat::IEEEdouble()}};
  ArrayRef<Lane> powers = execution.operand(1);
  const Flags &flags = execution.instruction.flags;
  for (auto [index, base, result] :
       llvm::enumerate(execution.operand(0), execution.results)) {
    const Lane &power = powers[index % powers.size()];
    // It may multiply in any order, and each product may round.
    Flags loose = flags;
    loose.latitude |= taint::approximation;
    result = narrow.convert(
        applyOp("math.powf", machine, wide.scalar,
                wide.convert(base, narrow.scalar),
                wide.convert(power, {Scalar::Integer, power.bits.width()}),
                loose),
        wide.scalar);
  }
}

static void takeSineAndCosine(Execution &execution) {
  Calculator on{execution.machine, execution.instruction.in,
                execution.instruction.flags};
  ArrayRef<Lane> angles = execution.operand(0);
  for (auto [index, angle] : llvm::enumerate(angles)) {
    execution.results[index] = on("math.sin", angle);
    execution.results[angles.size() + index] = on("math.cos", angle);
  }
}

void addMathOps(Table &table) {
  using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  for (auto entry : std::initializer_list<std::pair<StringRef, Unary>>{
           {"math.acos llvm.intr.acos", mpfr_acos},
           {"math.acosh", mpfr_acosh},
           {"math.asin llvm.intr.asin", mpfr_asin},
           {"math.asinh", mpfr_asinh},
           {"math.atan llvm.intr.atan", mpfr_atan},
           {"math.atanh", mpfr_atanh},
           {"math.cbrt", mpfr_cbrt},
           {"math.cos llvm.intr.cos", mpfr_cos},
           {"math.cosh llvm.intr.cosh", mpfr_cosh},
           {"math.erf", mpfr_erf},
           {"math.erfc", mpfr_erfc},
           {"math.exp llvm.intr.exp", mpfr_exp},
           {"math.exp2 llvm.intr.exp2", mpfr_exp2},
           {"math.expm1", mpfr_expm1},
           {"math.log llvm.intr.log", mpfr_log},
           {"math.log10 llvm.intr.log10", mpfr_log10},
           {"math.log1p", mpfr_log1p},
           {"math.log2 llvm.intr.log2", mpfr_log2},
           {"math.sin llvm.intr.sin", mpfr_sin},
           {"math.sinh llvm.intr.sinh", mpfr_sinh},
           {"math.tan llvm.intr.tan", mpfr_tan},
           {"math.tanh llvm.intr.tanh", mpfr_tanh}})
    addMath(
        table, entry.first,
        [unary = entry.second](mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr) {
          return unary(result, a, MPFR_RNDN);
        });
  addMath(table, "math.rsqrt", [](mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr) {
    // MPFR's own gives +inf for -0, and IEEE 754 gives -inf.
    int rounded = mpfr_sqrt(result, a, MPFR_RNDN);
    return mpfr_ui_div(result, 1, result, MPFR_RNDN) | rounded;
  });
  addMath(
      table, "math.powf llvm.intr.pow",
      [](mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b) {
        return mpfr_pow(result, a, b, MPFR_RNDN);
      },
      /*isBinary=*/true);
  addMath(
      table, "math.atan2 llvm.intr.atan2",
      [](mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b) {
        return mpfr_atan2(result, a, b, MPFR_RNDN);
      },
      /*isBinary=*/true);
  table.add("math.fpowi llvm.intr.powi", raiseToInteger)
      .consuming(fastMath)
      .total();
  table.add("math.sincos llvm.intr.sincos", takeSineAndCosine)
      .consuming(fastMath)
      .total();
}

} // namespace plumb::semantics
