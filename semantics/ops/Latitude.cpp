#include "semantics/ops/Latitude.h"

#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {

static std::string nameOf(const llvm::fltSemantics *format) {
  return format ? llvm::itostr(APFloat::SemanticsToEnum(*format)) : "i";
}

/// An input that makes the first choice computes as if it had no flags.
static bool usesLatitude(const Lanewise &x) {
  return (latitudeOf(x.flags) != 0 || x.flags.nsz) &&
         (x.machine.isOutput() || x.machine.options.mirrorsOutput);
}

static Term applyUnknown(const Lanewise &x, const Twine &name, unsigned width,
                         const Term &a, const Term &b) {
  std::string whole =
      (name + "." + nameOf(x.in.format) + "." + nameOf(x.out.format) + "." +
       Twine(static_cast<int>(x.flags.rounding)) + "." +
       Twine(usesLatitude(x) ? latitudeOf(x.flags) + x.flags.nsz : 0))
          .str();
  if (!llvm::is_contained(
          {"arith.addf", "arith.mulf", "arith.maximumf", "arith.minimumf"},
          name.str()))
    return Term::apply(whole, {a, b, &x.c == &x.a ? a : x.c}, width);
  // In a fixed order, the operands show the solver that the op commutes.
  auto rankOf = [](const Term &term) {
    return Z3_get_ast_hash(termContext(), term.ast());
  };
  return rankOf(a) < rankOf(b) ? Term::apply(whole, {a, b}, width)
                               : Term::apply(whole, {b, a}, width);
}

Term unknownFunction(const Lanewise &x, const Twine &name, unsigned width) {
  return applyUnknown(x, name, width, x.a, x.b);
}

/// The operand that the op gives back, if the other is its identity.
static const Term *findUnchanged(const Lanewise &x, StringRef name) {
  bool isSum = name == "arith.addf", isProduct = name == "arith.mulf";
  if (!isSum && !isProduct && name != "arith.subf" && name != "arith.divf")
    return nullptr;
  APInt identity = fromDouble(isSum                  ? -0.0
                              : name == "arith.subf" ? 0
                                                     : 1,
                              *x.in.format);
  if (eq(x.b, identity).isTrue())
    return &x.a;
  return (isSum || isProduct) && eq(x.a, identity).isTrue() ? &x.b : nullptr;
}

/// An unknown function, with what is cheap to tell the solver about it.
static Term computeOnVariables(const Lanewise &x, StringRef name) {
  Machine &machine = x.machine;
  if (usesLatitude(x) || !x.in.format || !isLaidOutAsIeee(*x.in.format))
    return unknownFunction(x, name, x.out.width);
  // One of the input's choices is to leave even a NaN as it is.
  if (const Term *unchanged = findUnchanged(x, name);
      unchanged && !machine.isOutput()) {
    machine.hasChosen = true;
    if (!machine.options.mirrorsOutput)
      return *unchanged;
  }
  if (name != "arith.mulf")
    return unknownFunction(x, name, x.out.width);
  unsigned rest = x.in.width - 1;
  Term size = applyUnknown(x, name, rest, x.a.bits(0, rest), x.b.bits(0, rest));
  return concat(select(isNan(size.zext(x.in.width), *x.in.format),
                       unknownFunction(x, name, 1), (x.a ^ x.b).isNegative()),
                size);
}

namespace {
/// An op of arith or LLVM that adds, subtracts or multiplies, in one lane.
struct Arithmetic {
  bool isProduct;
  /// A difference is the sum of these two.
  APFloat a, b;
  Taint latitude;
};
} // namespace

static std::optional<Arithmetic> arithmeticOf(const Lanewise &x,
                                              Operation *op) {
  StringRef name = op ? op->getName().stripDialect() : "";
  if (!llvm::is_contained({"addf", "subf", "mulf", "fadd", "fsub", "fmul"},
                          name) ||
      (x.machine.isInClosure() && op->getBlock() != x.op->getBlock()))
    return std::nullopt;
  auto operand = [&](unsigned number) {
    return APFloat(
        *x.in.format,
        x.machine.valueOf(op->getOperand(number))[x.index].bits.number());
  };
  return Arithmetic{
      name.contains("mul"), operand(0),
      name.contains("sub") ? -operand(1) : operand(1),
      flagsOf(op, cast<DictionaryAttr>(op->getPropertiesAsAttribute()))
          .latitude};
}

/// The op and the one that made an operand of it, fused or grouped otherwise.
static std::optional<APFloat> regrouped(const Lanewise &x, Taint kind) {
  std::optional<Arithmetic> outer = arithmeticOf(x, x.op);
  for (unsigned side = 0; outer && side < 2; ++side) {
    std::optional<Arithmetic> inner =
        arithmeticOf(x, x.op->getOperand(side).getDefiningOp());
    if (!inner || (inner->latitude & kind) == 0)
      continue;
    if (side == 1 && x.op->getName().getStringRef().contains("sub")) {
      inner->a.changeSign();
      if (!inner->isProduct)
        inner->b.changeSign();
    }
    const APFloat &other = side == 0 ? outer->b : outer->a;
    if (kind == taint::contraction && inner->isProduct && !outer->isProduct) {
      inner->a.fusedMultiplyAdd(inner->b, other, APFloat::rmNearestTiesToEven);
      return inner->a;
    }
    if (kind == taint::reassociation && inner->isProduct == outer->isProduct)
      return outer->isProduct ? inner->a * (inner->b * other)
                              : inner->a + (inner->b + other);
  }
  return std::nullopt;
}

/// Another result that this kind of latitude allows, if we know of one.
static std::optional<APFloat> alternativeFor(const Lanewise &x, StringRef name,
                                             Taint kind,
                                             const FloatResult &strict) {
  const llvm::fltSemantics &format = *x.in.format;
  auto real = [&](const Term &term) { return APFloat(format, term.number()); };
  if (kind == taint::reciprocal && name == "arith.divf")
    return real(x.a) * (APFloat::getOne(format) / real(x.b));
  if (kind == taint::contraction && name == "vector.fma")
    return (real(x.a) * real(x.b)) + real(x.c);
  if (kind == taint::approximation && name == "math.sqrt" && strict.isInexact) {
    APFloat near(format, strict.bits);
    near.next(/*nextDown=*/false);
    return near;
  }
  return kind == taint::contraction || kind == taint::reassociation
             ? regrouped(x, kind)
             : std::nullopt;
}

/// Returns the kind of latitude that has changed the result, if any.
static Taint takeLatitude(const Lanewise &x, StringRef name,
                          FloatResult &result) {
  for (Taint kind : {taint::contraction, taint::reassociation,
                     taint::reciprocal, taint::approximation}) {
    if ((x.flags.latitude & kind) == 0 || x.in.format != x.out.format ||
        !x.machine.chooseWay(keyOf(keyOf("latitude"), kind)))
      continue;
    if (std::optional<APFloat> other = alternativeFor(x, name, kind, result);
        other && other->bitcastToAPInt() != result.bits) {
      result = {other->bitcastToAPInt(), /*isInexact=*/true};
      return kind;
    }
  }
  return 0;
}

/// With `nsz`, any zero among the operands and the result may have either sign.
static void allowOtherZeros(const Lanewise &x, OnNumbers onNumbers,
                            FloatResult &result) {
  auto flipped = [](const APInt &bits, const llvm::fltSemantics *format) {
    return format && APFloat(*format, bits).isZero()
               ? (-APFloat(*format, bits)).bitcastToAPInt()
               : bits;
  };
  APInt other = flipped(result.bits, x.out.format);
  if (other == result.bits)
    other = onNumbers(x.a.number(), flipped(x.b.number(), x.in.format),
                      x.c.number())
                .bits;
  if (other != result.bits)
    result.picks =
        result.picks.value_or(APInt(x.out.width, 0)) | (other ^ result.bits);
}

/// The sign and the payload of a NaN that an op gives are not specified.
static APInt payloadOf(const llvm::fltSemantics &format, unsigned width) {
  APInt fixed = APFloat::getQNaN(format).bitcastToAPInt();
  return APFloat::semanticsHasInf(format) ? ~fixed
                                          : APInt::getSignMask(width) & ~fixed;
}

static bool isFinite(const APInt &bits, const llvm::fltSemantics &format) {
  return bits.getBitWidth() <= 64 ? std::isfinite(toDouble(bits, format))
                                  : APFloat(format, bits).isFinite();
}

static Term computeOnNumbers(Lanewise &x, StringRef name, OnNumbers onNumbers) {
  Machine &machine = x.machine;
  FloatResult strict = onNumbers(x.a.number(), x.b.number(), x.c.number());
  Taint taken = machine.isRunning() && x.flags.latitude != 0
                    ? takeLatitude(x, name, strict)
                    : 0;
  if (x.flags.nsz && machine.isRunning())
    allowOtherZeros(x, onNumbers, strict);
  Term result = strict.bits;
  if (strict.picks) {
    if (machine.chooseWay(keyOf("pick")))
      result = strict.bits ^ *strict.picks;
    result.openUp(taint::pick, *strict.picks);
  }
  bool isInexact = strict.isInexact;
  for (const Term *operand : {&x.a, &x.b, &x.c}) {
    // Which NaN it is makes no difference to arithmetic.
    if (x.in.format && operand->isOpen() &&
        isCertainlyNan(*operand, *x.in.format))
      result.addTaint(operand->taint() & (taint::rounding | taint::varying));
    else
      result.dependOn(*operand);
    isInexact |= x.in.format && !isFinite(operand->number(), *x.in.format);
  }
  if (x.out.format && !isFinite(result.number(), *x.out.format)) {
    isInexact = true;
    if (APFloat(*x.out.format, result.number()).isNaN())
      result.openUp(taint::payload, payloadOf(*x.out.format, x.out.width));
  }
  machine.hasRounded |= isInexact;

  result.addTaint(
      taken | (isInexact ? taint::inexact : 0) |
      (machine.isOutput() ? 0 : strict.latitude | latitudeOf(x.flags)));
  if (!x.out.format || taken != 0)
    return result;
  double error = errorOf(x, name, strict);
  // An infinity or a NaN that is exact stays so in an approximation.
  if (std::optional<double> tolerance =
          machine.program.pairing.target.tolerance;
      tolerance && !machine.isOutput() &&
      (strict.isInexact || isFinite(result.number(), *x.out.format))) {
    result.addTaint(taint::library | taint::inexact);
    error += *tolerance *
             std::max(1.0, std::abs(toDouble(result.number(), *x.out.format)));
  }
  return result.setError(error);
}

Term computeFloat(Lanewise &x, const Twine &name, OnNumbers onNumbers) {
  Machine &machine = x.machine;
  bool hasVariables = machine.world.inputs.hasVariables();
  bool isKnown = x.a.isKnown() && x.b.isKnown() && x.c.isKnown();
  SmallString<32> text;
  Term result =
      isKnown && !(hasVariables && usesLatitude(x))
          ? computeOnNumbers(x, name.toStringRef(text), onNumbers)
          : computeOnVariables(x, name.toStringRef(text))
                .addTaint(machine.isOutput() ? 0 : latitudeOf(x.flags));
  machine.hasChosen |= latitudeOf(x.flags) != 0 || x.flags.nsz;
  if (machine.isOutput() && latitudeOf(x.flags) != 0 && !hasVariables)
    machine.narrow(Narrowing::Rounding);
  for (const Term *operand : {&x.a, &x.b, &x.c})
    if (x.in.format)
      x.poison |= isRuledOut(x.flags, *operand, *x.in.format);
  if (x.out.format)
    x.poison |= isRuledOut(x.flags, result, *x.out.format);
  return result;
}

Term isRuledOut(const Flags &flags, const Term &bits,
                const llvm::fltSemantics &format) {
  if (!flags.nnan && !flags.ninf)
    return {};
  if (isCertainlyNan(bits, format))
    return Term::truth(flags.nnan)
        .addTaint(bits.taint() & (taint::rounding | taint::inexact));
  return isOfClass(bits, format,
                   (flags.nnan ? llvm::fcNan : llvm::fcNone) |
                       (flags.ninf ? llvm::fcInf : llvm::fcNone));
}

} // namespace plumb::semantics
