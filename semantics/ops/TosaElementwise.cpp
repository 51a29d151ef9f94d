// The ops of TOSA that work on each element alone.
#include "mlir/IR/TypeUtilities.h"
#include "semantics/ops/Tosa.h"

namespace plumb::semantics {

using Elements = ArrayRef<Lane>;
using TosaFormula = std::function<Lane(Elements)>;

/// A dimension of size 1 in any of the first `count` operands is stretched.
static void broadcastAndMap(const TosaOp &tosa, unsigned count,
                            const TosaFormula &formula, bool isTotal = true) {
  SmallVector<const Tensor *, 3> operands{&tosa.tensor(0)};
  Point sizes = operands[0]->sizes;
  Term one = coordinate(1);
  while (operands.size() < count) {
    operands.push_back(&tosa.tensor(operands.size(), sizes.size()));
    for (auto [size, other] : llvm::zip(sizes, operands.back()->sizes)) {
      tosa.machine.require(eq(size, other) | eq(size, one) | eq(other, one),
                           "has operands whose sizes do not fit");
      size = select(eq(size, one), other, size);
    }
  }
  tosa.give(
      sizes,
      [=](Coordinates index) {
        Lanes elements;
        for (const Tensor *operand : operands) {
          Point own(index);
          for (auto [at, size, whole] : llvm::zip(own, operand->sizes, sizes))
            if (!eq(size, whole).isTrue())
              at = select(eq(size, one), coordinate(0), at);
          elements.append(operand->at(own));
        }
        return formula(elements);
      },
      isTotal);
}

/// `make` reads what the formula needs from the op.
static Entries
addFormula(Table &table, StringRef names, unsigned count,
           const std::function<TosaFormula(const TosaOp &, Calculator)> &make) {
  return addTosa(table, names, [=](const TosaOp &tosa) {
    broadcastAndMap(tosa, count, make(tosa, tosa.onOperand(0)));
  });
}

static void addAsArith(Table &table, StringRef names, unsigned count,
                       StringRef onIntegers, StringRef onFloats) {
  addTosa(table, names, [=](const TosaOp &tosa) {
    Calculator on = tosa.onOperand(0);
    StringRef name = on.scalar.format ? onFloats : onIntegers;
    if (name.empty())
      return tosa.execution.refuse();
    on.flags.nsw &= name == "arith.addi" || name == "arith.subi";
    broadcastAndMap(
        tosa, count, [=](Elements x) { return on(name, x.front(), x.back()); },
        /*isTotal=*/name != "arith.divsi");
  });
}

static Lane narrowOrPoison(const Lane &lane, unsigned width) {
  Term narrow = lane.bits.sext(width);
  return {narrow, lane.poison | ne(narrow.sext(lane.bits.width()), lane.bits)};
}

static TosaFormula makeProduct(const TosaOp &tosa, const Calculator &in) {
  Calculator out = tosa.onResult();
  Lane shift = tosa.scalar(2);
  if (in.scalar.format || in.scalar.width != 32)
    tosa.machine.require(isZero(tosa.machine.defined(shift)),
                         "has a shift that its type may not have");
  out.flags.nsw = false;
  return [=, isSigned = !tosa.isUnsigned(0)](Elements x) {
    Lane plain = out.multiply(out.convert(x[0], in.scalar, isSigned),
                              out.convert(x[1], in.scalar, isSigned));
    if (in.scalar.format || in.scalar.width != 32)
      return plain;
    return out.choose(
        {isZero(shift.bits), shift.poison}, plain,
        narrowOrPoison(applyScale(x[0], x[1], shift, /*roundsTwice=*/false),
                       out.scalar.width));
  };
}

static TosaFormula makeNegation(const TosaOp &tosa, const Calculator &on) {
  Calculator wide{tosa.machine,
                  on.scalar.format
                      ? on.scalar
                      : Scalar{Scalar::Integer, std::max(on.scalar.width, 32U)},
                  on.flags};
  return [=, before = tosa.zeroPoint(1, wide),
          after = tosa.zeroPoint(2, wide)](Elements x) {
    if (on.scalar.format)
      return on("arith.negf", x[0]);
    return clip(
        wide.add(wide.subtract(before, wide.convert(x[0], on.scalar)), after),
        on.scalar.width);
  };
}

static TosaFormula makeRoundingShift(const TosaOp &tosa, const Calculator &on) {
  return [=, rounds = tosa.says("round", "true")](Elements x) {
    Lane shifted = applyOp("arith.shrsi", on.machine, on.scalar, x[0], x[1]);
    // A shift by -1 leaves the sign, and the test for 0 drops that.
    Term lost = ashr(x[0].bits, x[1].bits - x[1].bits.like(1)).bits(0, 1) &
                ~isZero(x[1].bits);
    return rounds
               ? Lane{shifted.bits + lost.zext(on.scalar.width), shifted.poison}
               : shifted;
  };
}

static TosaFormula makeClamp(const TosaOp &tosa, const Calculator &on) {
  auto bound = [&](StringRef name) {
    std::optional<Lanes> lanes =
        lanesOfConstant(tosa.op->getAttr(name), on.scalar);
    if (!lanes)
      tosa.execution.refuse();
    return lanes ? lanes->front() : on.constant(0);
  };
  return [least = bound("min_val"), most = bound("max_val"),
          greater = extremeOf(tosa, /*isMaximum=*/true),
          lesser = extremeOf(tosa, /*isMaximum=*/false)](Elements x) {
    return lesser(greater(x[0], least), most);
  };
}

/// Rounds to the nearest integer, and saturates.
static Lane roundToInteger(const Calculator &in, const Scalar &to,
                           const Lane &real) {
  Calculator exact{in.machine, {Scalar::Float, 64, &APFloat::IEEEdouble()}};
  Lane whole = exact("math.roundeven", exact.convert(real, in.scalar));
  auto limit = [&](double sign) {
    return Lane{fromDouble(std::ldexp(sign, static_cast<int>(to.width) - 1),
                           *exact.scalar.format)};
  };
  Lane inside =
      applyOp("arith.fptosi", in.machine, exact.scalar, to, whole, whole, {});
  return exact.choose(
      exact.compare({.ifEqual = true, .ifGreater = true}, whole, limit(1)),
      {APInt::getSignedMaxValue(to.width)},
      exact.choose(exact.isGreater(limit(-1), whole),
                   {APInt::getSignedMinValue(to.width)}, inside));
}

static TosaFormula makeCast(const TosaOp &tosa, const Calculator &in) {
  // The specification has no cast of a float to an unsigned integer.
  tosa.machine.specifiedIf(
      !in.scalar.format ||
      !getElementTypeOrSelf(tosa.op->getResult(0)).isUnsignedInteger());
  return [=, out = tosa.onResult(),
          isSigned = !tosa.isUnsigned(0) && in.scalar.width != 1](Elements x) {
    if (out.scalar.width == 1)
      return in.compare(
          {.ifLess = true, .ifGreater = true, .ifUnordered = true}, x[0],
          in.constant(0));
    if (in.scalar.format && !out.scalar.format)
      return roundToInteger(in, out.scalar, x[0]);
    return out.convert(x[0], in.scalar, isSigned);
  };
}

/// What the specification requires of the operands of a scaling by 32 bits.
static Term isScalable(const Lane &value, const Lane &multiplier,
                       const Lane &shift, bool hasRange = true) {
  Term count = shift.bits.zext(64),
       half = shl(coordinate(1), count - coordinate(1));
  return ~multiplier.bits.isNegative() &
         ult(count - coordinate(2), coordinate(61)) &
         (Term::truth(!hasRange) |
          ult(value.bits.sext(64) + half, half + half));
}

static void rescale(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  if (tosa.says("rounding_mode", "INEXACT"))
    return tosa.execution.refuse();
  const Tensor &source = tosa.tensor(0), &multipliers = tosa.tensor(1, 1),
               &shifts = tosa.tensor(2, 1);
  bool perChannel = tosa.says("per_channel", "true"),
       is32 = tosa.says("scale32", "true"),
       roundsTwice = tosa.says("rounding_mode", "DOUBLE"),
       takesUnsigned =
           tosa.says("input_unsigned", "true") || tosa.isUnsigned(0),
       givesUnsigned =
           tosa.says("output_unsigned", "true") ||
           getElementTypeOrSelf(tosa.op->getResult(0)).isUnsignedInteger();
  machine.require((is32 || !roundsTwice) && (!perChannel || source.rank() != 0),
                  "has attributes that do not fit");
  if (!machine.isRunning())
    return;
  for (const Tensor *list : {&multipliers, &shifts})
    requireSameSizes(machine, list->sizes,
                     perChannel ? source.sizes.back() : coordinate(1));
  Calculator wide{machine, {Scalar::Integer, 64}};
  auto zeroPoint = [&](unsigned operand, bool isUnsigned) {
    Lane point = tosa.scalar(operand);
    if (unsigned width = point.bits.width(); width != 8)
      machine.require(isZero(point.bits) |
                          (Term::truth(isUnsigned && width == 16) &
                           eq(point.bits, APInt::getSignMask(width))),
                      "has a zero point that its type may not have");
    return wide.convert(point, {}, !isUnsigned);
  };
  tosa.give(source.sizes, [=, &source, &multipliers, &shifts,
                           before = zeroPoint(3, takesUnsigned),
                           after = zeroPoint(4, givesUnsigned),
                           width = tosa.onResult().scalar.width](
                              Coordinates index) {
    Term channel = perChannel ? index.back() : coordinate(0);
    Lane value = wide.subtract(
             wide.convert(source.at(index)[0], {}, !takesUnsigned), before),
         multiplier = multipliers.at(channel)[0], shift = shifts.at(channel)[0],
         scaled = narrowOrPoison(
             applyScale(value, multiplier, shift, roundsTwice), 32);
    scaled.poison |= ~isScalable(value, multiplier, shift, /*hasRange=*/is32);
    return clip(narrowOrPoison(wide.add(wide.convert(scaled, {}), after), 32),
                width, givesUnsigned);
  });
}

/// MLIR's own lowerings use this op beyond the range that the specification
/// has.
static void scaleLanes(Execution &execution) {
  Machine &machine = execution.machine;
  TosaOp tosa{execution};
  bool roundsTwice = tosa.says("rounding_mode", "DOUBLE");
  if (tosa.says("rounding_mode", "INEXACT"))
    return execution.refuse();
  for (auto [value, multiplier, shift, result] :
       llvm::zip(execution.operand(0), execution.operand(1),
                 execution.operand(2), execution.results)) {
    Lane scaled = applyScale(value, multiplier, shift, roundsTwice);
    result = {scaled.bits.sext(execution.instruction.out.width), scaled.poison};
    if (Term isLawful = isScalable(value, multiplier, shift);
        !machine.isOutput())
      result.poison |= ~isLawful;
    else if (!isLawful.isTrue())
      machine.narrow(Narrowing::Unspecified);
  }
}

static void lookUpInTable(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  const Tensor &source = tosa.tensor(0), &entries = tosa.tensor(1, 1);
  unsigned width = source.scalars[0].width;
  Calculator out = tosa.onResult();
  if (width != 8 && width != 16)
    return tosa.execution.refuse();
  requireSameSizes(machine, entries.sizes, coordinate(width == 8 ? 256 : 513));
  tosa.give(
      source.sizes,
      [&](Coordinates index) {
        Term value = machine.tensors.coordinateOf(source.at(index)[0]) +
                     coordinate(1 << (width - 1));
        if (width == 8)
          return entries.at(value)[0];
        Term row = lshr(value, coordinate(7));
        Lane base = out.convert(entries.at(row)[0], {}),
             next = out.convert(entries.at(row + coordinate(1))[0], {}),
             slope =
                 out.convert(narrowOrPoison(out.subtract(next, base), 16), {});
        return out.add(
            out.multiply(base, out.constant(128)),
            out.multiply(slope, {value.bits(0, 7).zext(out.scalar.width)}));
      },
      /*isTotal=*/false);
}

static void addComparisons(Table &table) {
  for (auto entry :
       {std::pair("tosa.equal", Flags{.ifEqual = true}),
        {"tosa.greater", {.ifGreater = true}},
        {"tosa.greater_equal", {.ifEqual = true, .ifGreater = true}}})
    addFormula(
        table, entry.first, 2,
        [given = entry.second](const TosaOp &tosa, const Calculator &on) {
          Flags order = given;
          order.isSigned = !tosa.isUnsigned(0);
          return [=](Elements x) { return on.compare(order, x[0], x[1]); };
        });
  for (bool isMaximum : {false, true})
    addFormula(table, isMaximum ? "tosa.maximum" : "tosa.minimum", 2,
               [=](const TosaOp &tosa, const Calculator &) {
                 return [extreme = extremeOf(tosa, isMaximum)](Elements x) {
                   return extreme(x[0], x[1]);
                 };
               })
        .consuming("nan_mode");
  addFormula(table, "tosa.clamp", 1, makeClamp)
      .consuming("min_val max_val nan_mode");
}

void addTosaElementwiseOps(Table &table) {
  auto same = std::bind_front(addAsArith, std::ref(table));
  same("tosa.add", 2, "arith.addi", "arith.addf");
  same("tosa.sub", 2, "arith.subi", "arith.subf");
  same("tosa.intdiv", 2, "arith.divsi", "");
  same("tosa.bitwise_and tosa.logical_and", 2, "arith.andi", "");
  same("tosa.bitwise_or tosa.logical_or", 2, "arith.ori", "");
  same("tosa.bitwise_xor tosa.logical_xor", 2, "arith.xori", "");
  same("tosa.logical_left_shift", 2, "arith.shli", "");
  same("tosa.logical_right_shift", 2, "arith.shrui", "");
  same("tosa.pow", 2, "", "math.powf");
  same("tosa.clz", 1, "math.ctlz", "");
  for (StringRef name :
       {"math.ceil", "math.floor", "math.exp", "math.log", "math.rsqrt",
        "math.sin", "math.cos", "math.tanh", "math.erf"})
    same("tosa." + name.drop_front(5).str(), 1, "", name);

  auto plain = [&](StringRef names, unsigned count,
                   Lane (*formula)(const Calculator &, Elements),
                   bool needsFloats = false) {
    addFormula(table, names, count,
               [=](const TosaOp &tosa, const Calculator &on) {
                 if (needsFloats && !on.scalar.format)
                   tosa.execution.refuse();
                 return std::bind_front(formula, on);
               });
  };
  plain("tosa.bitwise_not tosa.logical_not", 1,
        [](const Calculator &, Elements x) {
          return Lane{~x[0].bits, x[0].poison};
        });
  plain("tosa.select", 3, [](const Calculator &on, Elements x) {
    return on.choose(x[0], x[1], x[2]);
  });
  plain(
      "tosa.reciprocal", 1,
      [](const Calculator &on, Elements x) {
        return on.divide(on.constant(1), x[0]);
      },
      /*needsFloats=*/true);
  plain(
      "tosa.sigmoid", 1,
      [](const Calculator &on, Elements x) {
        return on.divide(
            on.constant(1),
            on.add(on("math.exp", on("arith.negf", x[0])), on.constant(1)));
      },
      /*needsFloats=*/true);
  addFormula(
      table, "tosa.abs", 1, [](const TosaOp &tosa, const Calculator &on) {
        return [=, isSigned = Term::truth(!tosa.isUnsigned(0))](Elements x) {
          return on.scalar.format
                     ? on("math.absf", x[0])
                     : on.choose({x[0].bits.isNegative() & isSigned},
                                 on.subtract(on.constant(0), x[0]), x[0]);
        };
      });
  addComparisons(table);
  addFormula(table, "tosa.mul", 2, makeProduct);
  addFormula(table, "tosa.negate", 1, makeNegation);
  addFormula(table, "tosa.arithmetic_right_shift", 2, makeRoundingShift)
      .consuming("round");
  addFormula(table, "tosa.cast", 1, makeCast);
  addTosa(table, "tosa.rescale", rescale)
      .consuming(
          "scale32 rounding_mode per_channel input_unsigned output_unsigned");
  table.add("tosa.apply_scale", scaleLanes).consuming("rounding_mode").total();
  addTosa(table, "tosa.table", lookUpInTable);
}

} // namespace plumb::semantics
