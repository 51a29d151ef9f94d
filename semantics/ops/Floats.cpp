// The float ops of arith, math and LLVM whose results are defined exactly.
//
// To the solver each is an unknown function. It can prove that two functions do
// the same float ops, and leaves all else to testing.
#include "semantics/ops/Meanings.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace plumb::semantics {
using Status = APFloat::opStatus;
using Real = const APFloat &;
static constexpr llvm::RoundingMode nearest = APFloat::rmNearestTiesToEven;

static std::string nameOf(const llvm::fltSemantics *format) {
  return format ? llvm::itostr(APFloat::SemanticsToEnum(*format)) : "i";
}

static Term test(StringRef name, const Term &bits,
                 const llvm::fltSemantics &format,
                 bool (APFloat::*is)() const) {
  return bits.isKnown() ? Term::truth((APFloat(format, bits.number()).*is)())
                        : Term::apply((name + nameOf(&format)).str(), bits, 1);
}

Term isNan(const Term &bits, const llvm::fltSemantics &format) {
  return test("isnan", bits, format, &APFloat::isNaN);
}

static void applyFastMath(Lanewise &x, const Term &bits,
                          const llvm::fltSemantics *format) {
  if (format && x.flags.nnan)
    x.poison |= isNan(bits, *format);
  if (format && x.flags.ninf)
    x.poison |= test("isinf", bits, *format, &APFloat::isInfinity);
  if (format && bits.isKnown() && !APFloat(*format, bits.number()).isFinite())
    x.machine.hasRounded = true;
}

static bool isKnown(const Lanewise &x) {
  return x.a.isKnown() && x.b.isKnown() && x.c.isKnown();
}

/// The solver's term for the op. `name` has to tell it from any other.
static Term unknownFunction(const Lanewise &x, const Twine &name,
                            unsigned width) {
  return Term::apply((name + "." + nameOf(x.in.format) + "." +
                      nameOf(x.out.format) + "." +
                      Twine(static_cast<int>(x.flags.rounding)))
                         .str(),
                     {x.a, x.b, x.c}, width);
}

static Term compute(Lanewise &x, const Twine &name,
                    function_ref<APInt()> onNumbers) {
  Term result =
      isKnown(x) ? onNumbers() : unknownFunction(x, name, x.out.width);
  x.machine.isLoose |= x.flags.isLoose;
  applyFastMath(x, x.a, x.in.format);
  if (&x.b != &x.a)
    applyFastMath(x, x.b, x.in.format);
  if (&x.c != &x.a)
    applyFastMath(x, x.c, x.in.format);
  applyFastMath(x, result, x.out.format);
  return result;
}

/// `update` makes the result out of the first operand.
static void addFloat(
    Table &table, StringRef names,
    const std::function<Status(Lanewise &, APFloat &, Real, Real)> &update) {
  table.addLanewise(
      names, [update, name = names.split(' ').first](Lanewise &x) {
        return compute(x, name, [&] {
          const llvm::fltSemantics &format = *x.in.format;
          APFloat result(format, x.a.number());
          // APFloat gives up on what such a format cannot hold.
          if (!APFloat::semanticsHasNaN(*x.out.format) ||
              !APFloat::semanticsHasSignedRepr(*x.out.format)) {
            x.machine.stop(Ending::NoSemantics,
                           "a float format without NaN or sign");
            return APInt(x.out.width, 0);
          }
          Status status = update(x, result, APFloat(format, x.b.number()),
                                 APFloat(format, x.c.number()));
          x.machine.hasRounded |= status != APFloat::opOK;
          return result.bitcastToAPInt();
        });
      });
}

static void addExact(Table &table, StringRef names,
                     APFloat (*result)(Lanewise &, Real, Real)) {
  addFloat(table, names, [=](Lanewise &x, APFloat &a, Real b, Real) {
    a = result(x, a, b);
    return APFloat::opOK;
  });
}

/// Of two zeros, either may be the result.
static void assumeNoTwoZeros(Lanewise &x, Real a, Real b) {
  x.machine.assumeOfInput(Term::truth(!a.isZero() || !b.isZero() ||
                                      a.isNegative() == b.isNegative()));
}

static Status convert(Lanewise &x, APFloat &a, Real, Real) {
  bool wasFinite = a.isFinite(), losesInfo = false;
  Status status = a.convert(*x.out.format, x.flags.rounding, &losesInfo);
  // Whether a format without infinities saturates is not said.
  x.machine.assume(Term::truth(APFloat::semanticsHasInf(*x.out.format) ||
                               (wasFinite && a.isFinite())));
  return status;
}

/// The host's square root of a double, rounded again, is right for all that is
/// up to half as precise.
static Status takeRoot(Lanewise &x, APFloat &a, Real, Real) {
  const llvm::fltSemantics &format = a.getSemantics();
  if (x.in.width > 64) {
    x.machine.stop(Ending::NoSemantics, "a square root of over 64 bits");
    return APFloat::opOK;
  }
  bool losesInfo = false;
  a = APFloat(std::sqrt(a.convertToDouble()));
  a.convert(format, nearest, &losesInfo);
  return APFloat::opInexact;
}

static Term toInteger(Lanewise &x, bool isSigned) {
  StringRef name = isSigned ? "fptosi" : "fptoui";
  if (!isKnown(x))
    x.poison |= unknownFunction(x, name + ".overflows" + Twine(x.out.width), 1);
  return compute(x, name, [&] {
    llvm::APSInt result(x.out.width, !isSigned);
    bool isExact = false;
    Status status =
        APFloat(*x.in.format, x.a.number())
            .convertToInteger(result, APFloat::rmTowardZero, &isExact);
    x.poison |= Term::truth(status == APFloat::opInvalidOp);
    return APInt(result);
  });
}

static Term fromInteger(Lanewise &x, bool isSigned) {
  if (x.flags.nneg)
    x.poison |= x.a.isNegative();
  if (!APFloat::semanticsHasInf(*x.out.format)) {
    x.machine.stop(Ending::NoSemantics,
                   "an integer as a float without infinities");
    return APInt(x.out.width, 0);
  }
  return compute(x, isSigned ? "sitofp" : "uitofp", [&] {
    APFloat result(*x.out.format);
    x.machine.hasRounded |= result.convertFromAPInt(x.a.number(), isSigned,
                                                    nearest) != APFloat::opOK;
    return result.bitcastToAPInt();
  });
}

static Term compare(Lanewise &x) {
  const Flags &flags = x.flags;
  // In the order of APFloat::cmpResult.
  std::array holds{flags.ifLess, flags.ifEqual, flags.ifGreater,
                   flags.ifUnordered};
  return compute(
      x,
      "cmpf" +
          Twine(holds[0] + (2 * holds[1]) + (4 * holds[2]) + (8 * holds[3])),
      [&] {
        return APInt(1,
                     holds[APFloat(*x.in.format, x.a.number())
                               .compare(APFloat(*x.in.format, x.b.number()))]);
      });
}

static void addArithmetic(Table &table) {
  auto add = std::bind_front(addFloat, std::ref(table));
  add("arith.addf llvm.fadd",
      [](Lanewise &, APFloat &a, Real b, Real) { return a.add(b, nearest); });
  add("arith.subf llvm.fsub", [](Lanewise &, APFloat &a, Real b, Real) {
    return a.subtract(b, nearest);
  });
  add("arith.mulf llvm.fmul", [](Lanewise &, APFloat &a, Real b, Real) {
    return a.multiply(b, nearest);
  });
  add("arith.divf llvm.fdiv", [](Lanewise &, APFloat &a, Real b, Real) {
    return a.divide(b, nearest);
  });
  add("arith.remf llvm.frem",
      [](Lanewise &, APFloat &a, Real b, Real) { return a.mod(b); });
  add("math.fma llvm.intr.fma", [](Lanewise &, APFloat &a, Real b, Real c) {
    return a.fusedMultiplyAdd(b, c, nearest);
  });
  // These may round once or twice.
  add("vector.fma llvm.intr.fmuladd",
      [](Lanewise &x, APFloat &a, Real b, Real c) {
        x.machine.isLoose = true;
        APFloat product = a;
        return static_cast<Status>(product.multiply(b, nearest) |
                                   a.fusedMultiplyAdd(b, c, nearest));
      });
  add("math.sqrt llvm.intr.sqrt", takeRoot);
  add("arith.truncf arith.extf llvm.fptrunc llvm.fpext", convert);
  add("math.clampf", [](Lanewise &x, APFloat &a, Real least, Real most) {
    x.machine.assume(Term::truth(least <= most && !a.isNaN()));
    assumeNoTwoZeros(x, a, least);
    assumeNoTwoZeros(x, a, most);
    assumeNoTwoZeros(x, least, most);
    a = llvm::maximum(llvm::minimum(a, most), least);
    return APFloat::opOK;
  });
  using enum llvm::RoundingMode;
  for (auto entry : {std::pair("math.ceil llvm.intr.ceil", TowardPositive),
                     {"math.floor llvm.intr.floor", TowardNegative},
                     {"math.trunc llvm.intr.trunc", TowardZero},
                     {"math.round llvm.intr.round", NearestTiesToAway},
                     {"math.roundeven llvm.intr.roundeven", NearestTiesToEven}})
    add(entry.first, [mode = entry.second](Lanewise &, APFloat &a, Real, Real) {
      a.roundToIntegral(mode);
      return APFloat::opOK;
    });
}

static void addSelections(Table &table) {
  auto add = std::bind_front(addExact, std::ref(table));
  add("arith.negf llvm.fneg", [](Lanewise &, Real a, Real) { return -a; });
  add("math.absf llvm.intr.fabs",
      [](Lanewise &, Real a, Real) { return llvm::abs(a); });
  add("math.copysign llvm.intr.copysign", [](Lanewise &x, Real a, Real b) {
    // All NaNs are alike, so the sign of one is not known.
    x.machine.assumeOfInput(Term::truth(!b.isNaN()));
    x.machine.hasRounded |= b.isZero();
    return APFloat::copySign(a, b);
  });
  add("arith.maximumf llvm.intr.maximum",
      [](Lanewise &, Real a, Real b) { return llvm::maximum(a, b); });
  add("arith.minimumf llvm.intr.minimum",
      [](Lanewise &, Real a, Real b) { return llvm::minimum(a, b); });
  add("arith.maxnumf llvm.intr.maxnum", [](Lanewise &x, Real a, Real b) {
    assumeNoTwoZeros(x, a, b);
    x.machine.assume(Term::truth(!a.isSignaling() && !b.isSignaling()));
    return llvm::maximumnum(a, b);
  });
  add("arith.minnumf llvm.intr.minnum", [](Lanewise &x, Real a, Real b) {
    assumeNoTwoZeros(x, a, b);
    x.machine.assume(Term::truth(!a.isSignaling() && !b.isSignaling()));
    return llvm::minimumnum(a, b);
  });
}

static void addClassTests(Table &table) {
  for (auto entry : {std::pair("math.isnan", llvm::fcNan),
                     {"math.isinf", llvm::fcInf},
                     {"math.isfinite", llvm::fcFinite},
                     {"math.isnormal", llvm::fcNormal}})
    table.addLanewise(entry.first, [classes = entry.second](Lanewise &x) {
      return compute(x, "class" + Twine(classes), [&] {
        return APInt(
            1, (APFloat(*x.in.format, x.a.number()).classify() & classes) != 0);
      });
    });
  table.add("llvm.intr.is.fpclass", [](Execution &execution) {
    uint64_t classes = execution.op->getAttrOfType<IntegerAttr>("bit")
                           .getValue()
                           .getZExtValue();
    for (auto [lane, result] :
         llvm::zip(execution.operand(0), execution.results)) {
      if (!lane.bits.isKnown())
        return execution.machine.stop(Ending::Unprovable);
      result = {Term::truth((APFloat(*execution.instruction.in.format,
                                     lane.bits.number())
                                 .classify() &
                             classes) != 0),
                lane.poison};
    }
  });
}

void addFloatOps(Table &table) {
  addArithmetic(table);
  addSelections(table);
  addClassTests(table);
  table.addLanewise("arith.cmpf llvm.fcmp", compare);
  table.addLanewise("arith.fptosi llvm.fptosi",
                    [](Lanewise &x) { return toInteger(x, true); });
  table.addLanewise("arith.fptoui llvm.fptoui",
                    [](Lanewise &x) { return toInteger(x, false); });
  table.addLanewise("arith.sitofp llvm.sitofp",
                    [](Lanewise &x) { return fromInteger(x, true); });
  table.addLanewise("arith.uitofp llvm.uitofp",
                    [](Lanewise &x) { return fromInteger(x, false); });
}

} // namespace plumb::semantics
