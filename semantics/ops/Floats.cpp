// The float ops of arith, math and LLVM whose results are defined exactly.
//
// To the solver, most are unknown functions. It can prove that two functions do
// the same float ops, up to signs and identities, and leaves all else to
// testing.
#include "semantics/ops/Latitude.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

namespace plumb::semantics {
using Real = const APFloat &;
using Bits = const APInt &;
static constexpr llvm::RoundingMode nearest = APFloat::rmNearestTiesToEven;

namespace {
/// One lane of an op from floats to a float.
struct Step {
  Lanewise &x;
  /// The op makes its result out of the first operand.
  APFloat a;
  const APFloat b, c;
  APFloat::opStatus status = APFloat::opOK;
  /// Another result that it may give.
  std::optional<APFloat> other = {};
  bool isUnspecified = false;
};
} // namespace

static LaneMeaning onFloats(StringRef name,
                            const std::function<void(Step &)> &update) {
  return [=](Lanewise &x) {
    // APFloat gives up on what such a format cannot hold.
    if (!APFloat::semanticsHasNaN(*x.out.format) ||
        !APFloat::semanticsHasSignedRepr(*x.out.format)) {
      x.machine.stop(Ending::NoSemantics, "a float format without NaN or sign");
      return Term(APInt(x.out.width, 0));
    }
    return computeFloat(x, name, [&](Bits a, Bits b, Bits c) {
      const llvm::fltSemantics &format = *x.in.format;
      Step step{x, {format, a}, {format, b}, {format, c}};
      update(step);
      FloatResult result{step.a.bitcastToAPInt(), step.status != APFloat::opOK};
      if (step.isUnspecified)
        result.picks = APInt::getAllOnes(x.out.width);
      else if (step.other)
        result.picks = result.bits ^ step.other->bitcastToAPInt();
      return result;
    });
  };
}

static void addFloat(Table &table, StringRef names,
                     const std::function<void(Step &)> &update) {
  table.addLanewise(names, onFloats(names.split(' ').first, update))
      .consuming(fastMath);
}

/// Of two zeros, either may be the result.
static void pickAmongZeros(Step &step, Real a, Real b) {
  if (step.a.isZero() && a.isZero() && b.isZero() &&
      a.isNegative() != b.isNegative())
    step.other = -step.a;
}

static void convert(Step &step) {
  const llvm::fltSemantics &format = *step.x.out.format;
  bool wasFinite = step.a.isFinite(), losesInfo = false;
  step.status = step.a.convert(format, step.x.flags.rounding, &losesInfo);
  // Whether a format without infinities saturates is not said.
  step.isUnspecified =
      !APFloat::semanticsHasInf(format) && !(wasFinite && step.a.isFinite());
}

/// The host's square root of a double, rounded again, is right for all that is
/// up to half as precise.
static void takeRoot(Step &step) {
  if (step.x.in.width > 64)
    return step.x.machine.stop(Ending::NoSemantics,
                               "a square root of over 64 bits");
  APFloat root(std::sqrt(step.a.convertToDouble()));
  bool losesInfo = false;
  root.convert(step.a.getSemantics(), nearest, &losesInfo);
  APFloat square = root;
  if (square.multiply(root, nearest) != APFloat::opOK || square != step.a)
    step.status = APFloat::opInexact;
  step.a = root;
}

static Term toInteger(Lanewise &x, bool isSigned) {
  std::string name =
      ((isSigned ? "fptosi" : "fptoui") + Twine(x.out.width)).str();
  std::optional<bool> overflows;
  Term result = computeFloat(x, name, [&](Bits a, Bits, Bits) {
    llvm::APSInt integer(x.out.width, !isSigned);
    bool isExact = false;
    overflows = APFloat(*x.in.format, a)
                    .convertToInteger(integer, APFloat::rmTowardZero,
                                      &isExact) == APFloat::opInvalidOp;
    return FloatResult{integer};
  });
  x.poison |= overflows ? Term::truth(*overflows).dependOn(result)
                        : unknownFunction(x, name + ".overflows", 1);
  return result;
}

static Term fromInteger(Lanewise &x, bool isSigned) {
  if (x.flags.nneg)
    x.poison |= x.a.isNegative();
  if (!APFloat::semanticsHasInf(*x.out.format)) {
    x.machine.stop(Ending::NoSemantics,
                   "an integer as a float without infinities");
    return APInt(x.out.width, 0);
  }
  return computeFloat(
      x, isSigned ? "sitofp" : "uitofp", [&](Bits a, Bits, Bits) {
        APFloat real(*x.out.format);
        bool isInexact =
            real.convertFromAPInt(a, isSigned, nearest) != APFloat::opOK;
        return FloatResult{real.bitcastToAPInt(), isInexact};
      });
}

/// Apart from NaNs, floats are in the order of their magnitudes with their
/// signs.
static Term compareBits(Lanewise &x) {
  const llvm::fltSemantics &format = *x.in.format;
  auto keyOf = [](const Term &bits) {
    Term size = bits.bits(0, bits.width() - 1).zext(bits.width());
    return select(bits.isNegative(), size.like(0) - size, size);
  };
  x.poison |=
      isRuledOut(x.flags, x.a, format) | isRuledOut(x.flags, x.b, format);
  if (isCertainlyNan(x.a, format) || isCertainlyNan(x.b, format))
    return Term::truth(x.flags.ifUnordered);
  Term a = keyOf(x.a), b = keyOf(x.b);
  // In this form, a comparison and its mirror image are one term.
  const Flags &flags = x.flags;
  Term differs = (slt(a, b) & Term::truth(flags.ifLess != flags.ifEqual)) |
                 (slt(b, a) & Term::truth(flags.ifGreater != flags.ifEqual));
  return select(isNan(x.a, format) | isNan(x.b, format),
                Term::truth(flags.ifUnordered),
                flags.ifEqual ? ~differs : differs);
}

static Term compareFloats(Lanewise &x) {
  if (!(x.a.isKnown() && x.b.isKnown()) && isLaidOutAsIeee(*x.in.format))
    return compareBits(x);
  const Flags &flags = x.flags;
  // In the order of APFloat::cmpResult.
  std::array holds{flags.ifLess, flags.ifEqual, flags.ifGreater,
                   flags.ifUnordered};
  Term result = computeFloat(
      x,
      "cmpf" +
          Twine(holds[0] + (2 * holds[1]) + (4 * holds[2]) + (8 * holds[3])),
      [&](Bits a, Bits b, Bits) {
        return FloatResult{APInt(
            1,
            holds[APFloat(*x.in.format, a).compare(APFloat(*x.in.format, b))])};
      });
  if (result.has(taint::rounding) && !result.has(taint::approximation) &&
      areFarApart(x))
    return result.untainted().addTaint(result.taint() & ~taint::rounding);
  return result;
}

static void addArithmetic(Table &table) {
  auto add = std::bind_front(addFloat, std::ref(table));
  add("arith.addf llvm.fadd",
      [](Step &s) { s.status = s.a.add(s.b, nearest); });
  add("arith.subf llvm.fsub",
      [](Step &s) { s.status = s.a.subtract(s.b, nearest); });
  add("arith.mulf llvm.fmul",
      [](Step &s) { s.status = s.a.multiply(s.b, nearest); });
  add("arith.divf llvm.fdiv",
      [](Step &s) { s.status = s.a.divide(s.b, nearest); });
  add("arith.remf llvm.frem", [](Step &s) { s.status = s.a.mod(s.b); });
  add("math.fma llvm.intr.fma",
      [](Step &s) { s.status = s.a.fusedMultiplyAdd(s.b, s.c, nearest); });
  // `fmuladd` may round once or twice, and MLIR lowers `vector.fma` to it.
  LaneMeaning multiplyAndAdd = onFloats("vector.fma", [](Step &s) {
    s.status =
        static_cast<APFloat::opStatus>(APFloat(s.a).multiply(s.b, nearest) |
                                       s.a.fusedMultiplyAdd(s.b, s.c, nearest));
  });
  table
      .addLanewise("vector.fma llvm.intr.fmuladd",
                   [=](Lanewise &x) {
                     Flags flags = x.flags;
                     flags.latitude |= taint::contraction;
                     Lanewise loose{x.machine, flags, x.in, x.out,
                                    x.a,       x.b,   x.c,  x.isSecondPoison,
                                    x.poison};
                     Term result = multiplyAndAdd(loose);
                     x.poison = loose.poison;
                     return result;
                   })
      .consuming(fastMath);
  add("math.sqrt llvm.intr.sqrt", takeRoot);
  table
      .addLanewise("arith.truncf arith.extf llvm.fptrunc llvm.fpext",
                   onFloats("convert", convert))
      .consuming(fastMath)
      .consuming("roundingmode");
  using enum llvm::RoundingMode;
  for (auto entry : {std::pair("math.ceil llvm.intr.ceil", TowardPositive),
                     {"math.floor llvm.intr.floor", TowardNegative},
                     {"math.trunc llvm.intr.trunc", TowardZero},
                     {"math.round llvm.intr.round", NearestTiesToAway},
                     {"math.roundeven llvm.intr.roundeven", NearestTiesToEven}})
    add(entry.first,
        [mode = entry.second](Step &s) { s.a.roundToIntegral(mode); });
}

static void addSelections(Table &table) {
  auto add = std::bind_front(addFloat, std::ref(table));
  add("arith.maximumf llvm.intr.maximum",
      [](Step &s) { s.a = llvm::maximum(s.a, s.b); });
  add("arith.minimumf llvm.intr.minimum",
      [](Step &s) { s.a = llvm::minimum(s.a, s.b); });
  auto ignoringNans = [](APFloat (*extreme)(Real, Real)) {
    return [=](Step &s) {
      APFloat a = std::exchange(s.a, extreme(s.a, s.b));
      pickAmongZeros(s, a, s.b);
      // A signalling NaN may or may not be passed over.
      if (a.isSignaling() || s.b.isSignaling())
        s.other = APFloat::getQNaN(a.getSemantics());
    };
  };
  add("arith.maxnumf llvm.intr.maxnum", ignoringNans(llvm::maximumnum));
  add("arith.minnumf llvm.intr.minnum", ignoringNans(llvm::minimumnum));
  add("math.clampf", [](Step &s) {
    s.isUnspecified = !(s.b <= s.c) || s.a.isNaN();
    APFloat a = std::exchange(s.a, llvm::maximum(llvm::minimum(s.a, s.c), s.b));
    pickAmongZeros(s, a, s.b);
    pickAmongZeros(s, a, s.c);
    pickAmongZeros(s, s.b, s.c);
  });
}

/// `sign` gives the new sign. Without flags, such an op changes only that bit,
/// even of a NaN.
static void addSignOp(Table &table, StringRef names,
                      Term (*sign)(const Lanewise &)) {
  table
      .addLanewise(
          names,
          [=](Lanewise &x) {
            const llvm::fltSemantics &format = *x.in.format;
            if (!APFloat::semanticsHasSignedRepr(format) ||
                !APFloat::getZero(format, /*Negative=*/true).isNegative())
              x.machine.stop(Ending::NoSemantics,
                             "a float format without a negative zero");
            Term bit = sign(x), rest = x.a.bits(0, x.in.width - 1);
            if (x.flags.nsz)
              bit = select(
                  isZero(rest) | isZero(x.b.bits(0, x.in.width - 1)),
                  x.machine.choose(taint::pick, x.machine.freshKey(), 1), bit);
            x.poison |= isRuledOut(x.flags, x.a, format) |
                        isRuledOut(x.flags, x.b, format);
            Term result = concat(bit, rest);
            // Only `copysign` has a sign from elsewhere, which may have been
            // rounded away.
            return &x.a == &x.b || x.b.error() == 0
                       ? result.setError(x.a.error())
                       : result;
          })
      .consuming(fastMath);
}

static void addClassTests(Table &table) {
  auto test = [](Lanewise &x, llvm::FPClassTest classes) {
    x.poison |= isRuledOut(x.flags, x.a, *x.in.format);
    if (isCertainlyNan(x.a, *x.in.format))
      return isOfClass(x.a.untainted(), *x.in.format, classes)
          .addTaint(x.a.taint() &
                    (taint::rounding | taint::inexact | taint::varying));
    return isOfClass(x.a, *x.in.format, classes);
  };
  for (auto entry : {std::pair("math.isnan", llvm::fcNan),
                     {"math.isinf", llvm::fcInf},
                     {"math.isfinite", llvm::fcFinite},
                     {"math.isnormal", llvm::fcNormal}})
    table
        .addLanewise(entry.first,
                     [=](Lanewise &x) { return test(x, entry.second); })
        .consuming(fastMath);
  table
      .addLanewise("llvm.intr.is.fpclass",
                   [=](Lanewise &x) {
                     return test(
                         x,
                         static_cast<llvm::FPClassTest>(
                             x.op->getAttrOfType<IntegerAttr>("bit").getInt() &
                             llvm::fcAllFlags));
                   })
      .consuming("bit");
}

void addFloatOps(Table &table) {
  addArithmetic(table);
  addSelections(table);
  addClassTests(table);
  addSignOp(table, "arith.negf llvm.fneg",
            [](const Lanewise &x) { return ~x.a.isNegative(); });
  addSignOp(table, "math.absf llvm.intr.fabs",
            [](const Lanewise &) { return Term(); });
  addSignOp(table, "math.copysign llvm.intr.copysign",
            [](const Lanewise &x) { return x.b.isNegative(); });
  table.addLanewise("arith.cmpf llvm.fcmp", compareFloats)
      .consuming(fastMath)
      .consuming("predicate");
  table.addLanewise("arith.fptosi llvm.fptosi",
                    [](Lanewise &x) { return toInteger(x, true); });
  table.addLanewise("arith.fptoui llvm.fptoui",
                    [](Lanewise &x) { return toInteger(x, false); });
  table.addLanewise("arith.sitofp llvm.sitofp",
                    [](Lanewise &x) { return fromInteger(x, true); });
  table
      .addLanewise("arith.uitofp llvm.uitofp",
                   [](Lanewise &x) { return fromInteger(x, false); })
      .consuming("nonNeg");
}

} // namespace plumb::semantics
