// The integer ops of arith, index, math and LLVM.
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

using Overflows = Term (*)(const Term &, const Term &, bool);

static Term wrapping(Lanewise &x, Term result, Overflows overflows) {
  if (x.flags.nsw)
    x.poison |= overflows(x.a, x.b, /*isSigned=*/true);
  if (x.flags.nuw)
    x.poison |= overflows(x.a, x.b, /*isSigned=*/false);
  return result;
}

static Term isLeast(const Term &a) {
  return eq(a, APInt::getSignedMinValue(a.width()));
}

static void checkDivision(Lanewise &x, bool isSigned,
                          bool isRemainder = false) {
  x.machine.require(~x.isSecondPoison, "divides by poison");
  x.machine.require(~isZero(x.b), "divides by zero");
  if (x.flags.exact)
    x.poison |= ~isZero(isSigned ? srem(x.a, x.b) : urem(x.a, x.b));
  if (!isSigned)
    return;
  // A dividend that is poison may be the least integer.
  Term isLawful = ~((isLeast(x.a) | x.poison) & eq(x.b, x.b.like(-1)));
  // arith is silent on that remainder, and LLVM leaves it undefined.
  if (isRemainder || !x.poison.isFalse())
    x.machine.specifiedIf(isLawful);
  else
    x.machine.require(isLawful, "overflows");
}

static Term shift(Lanewise &x, Term (*forth)(const Term &, const Term &)) {
  Term result = forth(x.a, x.b);
  x.poison |= ~ult(x.b, APInt(x.b.width(), x.b.width()));
  if (x.flags.nsw)
    x.poison |= ne(ashr(result, x.b), x.a);
  if (x.flags.nuw)
    x.poison |= ne(lshr(result, x.b), x.a);
  if (x.flags.exact)
    x.poison |= ne(shl(result, x.b), x.a);
  return result;
}

static Term compare(Lanewise &x) {
  const Flags &flags = x.flags;
  Term result;
  if (flags.ifLess)
    result |= less(x.a, x.b, flags.isSigned);
  if (flags.ifEqual)
    result |= eq(x.a, x.b);
  if (flags.ifGreater)
    result |= less(x.b, x.a, flags.isSigned);
  return result;
}

static Term truncate(Lanewise &x) {
  Term result = x.a.zext(x.out.width);
  if (x.flags.nsw)
    x.poison |= ne(result.sext(x.in.width), x.a);
  if (x.flags.nuw)
    x.poison |= ne(result.zext(x.in.width), x.a);
  return result;
}

static Term countZeros(const Term &a, bool fromTop) {
  unsigned width = a.width();
  Term count = a.like(width);
  for (unsigned distance = width; distance-- > 0;)
    count = select(a.bits(fromTop ? width - 1 - distance : distance, 1),
                   a.like(distance), count);
  return count;
}

static Term power(Lanewise &x) {
  Term result = x.a.like(1), square = x.a;
  for (unsigned bit = 0; bit + 1 < x.b.width(); ++bit, square = square * square)
    result = select(x.b.bits(bit, 1), result * square, result);
  x.machine.specifiedIf(~x.b.isNegative());
  return result;
}

/// LLVM's intrinsics have a flag that makes one operand give poison.
static void addWithPoisonFlag(Table &table, StringRef name, StringRef flag,
                              StringRef plain,
                              Term (*isSpecial)(const Term &)) {
  table
      .add(name,
           [=](Execution &execution) {
             bool isSet = execution.op->getAttrOfType<IntegerAttr>(flag)
                              .getValue()
                              .getBoolValue();
             for (auto [lane, result] :
                  llvm::zip(execution.operand(0), execution.results)) {
               result = applyOp(plain, execution.machine,
                                execution.instruction.in, lane, lane);
               if (isSet)
                 result.poison |= isSpecial(lane.bits);
             }
           })
      .consuming(flag);
}

/// For an op with two results, or with a struct of two.
static void
addPair(Table &table, StringRef names,
        const std::function<std::pair<Term, Term>(const Term &, const Term &)>
            &compute) {
  table
      .add(names,
           [=](Execution &execution) {
             ArrayRef<Lane> left = execution.operand(0),
                            right = execution.operand(1);
             for (auto [index, a, b] : llvm::enumerate(left, right)) {
               auto [first, second] = compute(a.bits, b.bits);
               execution.results[index] = {first, a.poison | b.poison};
               execution.results[left.size() + index] = {second,
                                                         a.poison | b.poison};
             }
           })
      .total();
}

static void addPairs(Table &table) {
  for (bool isSigned : {false, true}) {
    std::string intrinsic = isSigned ? "llvm.intr.s" : "llvm.intr.u";
    addPair(table,
            intrinsic + "add.with.overflow" +
                (isSigned ? "" : " arith.addui_extended"),
            [=](const Term &a, const Term &b) {
              return std::pair(a + b, addOverflows(a, b, isSigned));
            });
    addPair(table, intrinsic + "sub.with.overflow",
            [=](const Term &a, const Term &b) {
              return std::pair(a - b, subOverflows(a, b, isSigned));
            });
    addPair(table, intrinsic + "mul.with.overflow",
            [=](const Term &a, const Term &b) {
              return std::pair(a * b, mulOverflows(a, b, isSigned));
            });
    addPair(table, isSigned ? "arith.mulsi_extended" : "arith.mului_extended",
            [=](const Term &a, const Term &b) {
              unsigned width = a.width(), wide = 2 * width;
              Term product = isSigned ? a.sext(wide) * b.sext(wide)
                                      : a.zext(wide) * b.zext(wide);
              return std::pair(a * b, product.bits(width, width));
            });
  }
}

static void addDivisions(Table &table) {
  auto add = [&](StringRef names, Term (*divide)(const Term &, const Term &),
                 bool isSigned) {
    table
        .addLanewise(names,
                     [=](Lanewise &x) {
                       checkDivision(x, isSigned, divide == srem);
                       return divide(x.a, x.b);
                     })
        .consuming("isExact")
        .total(false);
  };
  add("arith.divui index.divu llvm.udiv", udiv, false);
  add("arith.divsi index.divs llvm.sdiv", sdiv, true);
  add("arith.remui index.remu llvm.urem", urem, false);
  add("arith.remsi index.rems llvm.srem", srem, true);
  add("arith.floordivsi index.floordivs", floorDiv, true);
  add("arith.ceildivsi index.ceildivs", ceilDiv, true);
  add(
      "arith.ceildivui index.ceildivu",
      [](const Term &a, const Term &b) {
        return udiv(a, b) + (~isZero(urem(a, b))).zext(a.width());
      },
      false);
}

void addIntegerOps(Table &table) {
  auto add = std::bind_front(&Table::addLanewise, &table);
  add("arith.addi index.add llvm.add", [](Lanewise &x) {
    return wrapping(x, x.a + x.b, addOverflows);
  }).consuming("overflowFlags");
  add("arith.subi index.sub llvm.sub", [](Lanewise &x) {
    return wrapping(x, x.a - x.b, subOverflows);
  }).consuming("overflowFlags");
  add("arith.muli index.mul llvm.mul", [](Lanewise &x) {
    return wrapping(x, x.a * x.b, mulOverflows);
  }).consuming("overflowFlags");
  add("arith.andi index.and llvm.and", [](Lanewise &x) { return x.a & x.b; });
  add("arith.xori index.xor llvm.xor", [](Lanewise &x) { return x.a ^ x.b; });
  add("arith.ori index.or llvm.or", [](Lanewise &x) {
    if (x.flags.disjoint)
      x.poison |= ~isZero(x.a & x.b);
    return x.a | x.b;
  }).consuming("isDisjoint");
  add("arith.shli index.shl llvm.shl", [](Lanewise &x) {
    return shift(x, shl);
  }).consuming("overflowFlags");
  add("arith.shrui index.shru llvm.lshr", [](Lanewise &x) {
    return shift(x, lshr);
  }).consuming("isExact");
  add("arith.shrsi index.shrs llvm.ashr", [](Lanewise &x) {
    return shift(x, ashr);
  }).consuming("isExact");
  add("arith.minsi index.mins llvm.intr.smin",
      [](Lanewise &x) { return select(slt(x.a, x.b), x.a, x.b); });
  add("arith.maxsi index.maxs llvm.intr.smax",
      [](Lanewise &x) { return select(slt(x.a, x.b), x.b, x.a); });
  add("arith.minui index.minu llvm.intr.umin",
      [](Lanewise &x) { return select(ult(x.a, x.b), x.a, x.b); });
  add("arith.maxui index.maxu llvm.intr.umax",
      [](Lanewise &x) { return select(ult(x.a, x.b), x.b, x.a); });
  add("arith.cmpi index.cmp", compare).consuming("predicate pred");
  add("arith.trunci llvm.trunc", truncate).consuming("overflowFlags");
  add("arith.extsi arith.index_cast index.casts llvm.sext",
      [](Lanewise &x) { return x.a.sext(x.out.width); });
  add("arith.extui arith.index_castui index.castu llvm.zext", [](Lanewise &x) {
    if (x.flags.nneg)
      x.poison |= x.a.isNegative();
    return x.a.zext(x.out.width);
  }).consuming("nonNeg");
  add("math.absi", [](Lanewise &x) {
    return select(x.a.isNegative(), x.a.like(0) - x.a, x.a);
  });
  add("math.ctlz",
      [](Lanewise &x) { return countZeros(x.a, /*fromTop=*/true); });
  add("math.cttz",
      [](Lanewise &x) { return countZeros(x.a, /*fromTop=*/false); });
  add("math.ctpop llvm.intr.ctpop", [](Lanewise &x) {
    Term count = x.a.like(0);
    for (unsigned bit = 0; bit < x.in.width; ++bit)
      count = count + x.a.bits(bit, 1).zext(x.in.width);
    return count;
  });
  add("math.ipowi", power).total(false);
  addWithPoisonFlag(table, "llvm.intr.abs", "is_int_min_poison", "math.absi",
                    isLeast);
  addWithPoisonFlag(table, "llvm.intr.ctlz", "is_zero_poison", "math.ctlz",
                    isZero);
  addWithPoisonFlag(table, "llvm.intr.cttz", "is_zero_poison", "math.cttz",
                    isZero);
  addDivisions(table);
  addPairs(table);
}

} // namespace plumb::semantics
