// The affine dialect.
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "semantics/machine/Compilation.h"
#include "semantics/machine/Window.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
using namespace affine;

/// The affine dialect's documentation leaves an overflow undefined. But passes
/// regroup sums freely, and what comes of that is right as long as the
/// arithmetic wraps.
static void forbid(Machine &machine, const Term &overflows) {
  if (machine.isOutput())
    machine.assume(~overflows, Narrowing::AffineOverflow);
  else
    machine.require(~overflows, "overflows");
}

static Term add(Machine &machine, const Term &a, const Term &b) {
  forbid(machine, addOverflows(a, b, /*isSigned=*/true));
  return a + b;
}

static Term multiply(Machine &machine, const Term &a, const Term &b) {
  forbid(machine, mulOverflows(a, b, /*isSigned=*/true));
  return a * b;
}

static Term positive(Machine &machine, const Term &divisor) {
  machine.require(slt(divisor.like(0), divisor),
                  "divides by a number that is not positive");
  return divisor;
}

static Term modulo(const Term &a, const Term &b) {
  Term rest = srem(a, b);
  return select(rest.isNegative(), rest + b, rest);
}

static Term evaluate(Machine &machine, AffineExpr expression,
                     ArrayRef<Lane> operands, unsigned dimensions,
                     Term &poison) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return machine.index(constant.getValue()).bits;
  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (!binary) {
    auto dimension = dyn_cast<AffineDimExpr>(expression);
    const Lane &operand =
        operands[dimension ? dimension.getPosition()
                           : dimensions + cast<AffineSymbolExpr>(expression)
                                              .getPosition()];
    poison |= operand.poison;
    return operand.bits;
  }
  Term a = evaluate(machine, binary.getLHS(), operands, dimensions, poison),
       b = evaluate(machine, binary.getRHS(), operands, dimensions, poison);
  switch (binary.getKind()) {
  case AffineExprKind::Add:
    return add(machine, a, b);
  case AffineExprKind::Mul:
    return multiply(machine, a, b);
  case AffineExprKind::Mod:
    return modulo(a, positive(machine, b));
  case AffineExprKind::FloorDiv:
    return floorDiv(a, positive(machine, b));
  default:
    return ceilDiv(a, positive(machine, b));
  }
}

static Lanes evaluate(Execution &execution, ArrayRef<AffineExpr> expressions,
                      unsigned dimensions, ValueRange values) {
  Lanes operands = execution.lanesOf(values), results;
  for (AffineExpr expression : expressions) {
    Lane &result = results.emplace_back();
    result.bits = evaluate(execution.machine, expression, operands, dimensions,
                           result.poison);
  }
  return results;
}

static Lanes evaluate(Execution &execution, AffineMap map, ValueRange values) {
  return evaluate(execution, map.getResults(), map.getNumDims(), values);
}

static Lane extreme(StringRef name, Execution &execution, AffineMap map,
                    ValueRange values) {
  Lanes all = evaluate(execution, map, values);
  Lane result = all.pop_back_val();
  for (const Lane &lane : all)
    result = applyOp(name, execution.machine, {}, result, lane);
  return result;
}

static void loopFor(AffineForOp op, Execution &execution) {
  Machine &machine = execution.machine;
  execution.give(
      runLoop(machine, op.getRegion(),
              extreme("arith.maxsi", execution, op.getLowerBoundMap(),
                      op.getLowerBoundOperands()),
              extreme("arith.minsi", execution, op.getUpperBoundMap(),
                      op.getUpperBoundOperands()),
              machine.index(op.getStepAsInt()), /*isSigned=*/true,
              execution.lanesOf(op.getInits())));
}

static void choose(AffineIfOp op, Execution &execution) {
  Machine &machine = execution.machine;
  IntegerSet set = op.getIntegerSet();
  Term holds = Term::truth(true);
  for (auto [index, lane] :
       llvm::enumerate(evaluate(execution, set.getConstraints(),
                                set.getNumDims(), op.getOperands())))
    holds = holds & (set.isEq(index) ? isZero(machine.defined(lane))
                                     : ~machine.defined(lane).isNegative());
  chooseRegion(execution, holds);
}

static void loopParallel(AffineParallelOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Lanes lower, upper, steps, totals;
  for (auto [dimension, step] : llvm::enumerate(op.getSteps())) {
    lower.push_back(extreme("arith.maxsi", execution,
                            op.getLowerBoundMap(dimension),
                            op.getLowerBoundsOperands()));
    upper.push_back(extreme("arith.minsi", execution,
                            op.getUpperBoundMap(dimension),
                            op.getUpperBoundsOperands()));
    steps.push_back(machine.index(step));
  }
  SmallVector<Scalar> scalars = *machine.layout.lanesOf(op.getResultTypes());
  machine.assume(!machine.bytecode || scalars.empty(), Narrowing::Steps);
  if (scalars.size() != op.getNumResults())
    return execution.refuse();
  auto kindOf = [&](size_t result) {
    return stringifyEnum(*arith::symbolizeAtomicRMWKind(
        cast<IntegerAttr>(op.getReductions()[result]).getInt()));
  };
  Flags unordered{.isUnordered = true};
  forEachPoint(machine, lower, upper, steps, Aliasing::Race::Unspecified,
               [&](ArrayRef<Lane> point) {
                 Lanes parts = machine.run(op.getRegion(), point).operands;
                 if (totals.empty()) {
                   totals = parts;
                   return;
                 }
                 for (auto [index, scalar, part] : llvm::enumerate(
                          ArrayRef(scalars).take_front(parts.size()), parts)) {
                   machine.specifiedIf(kindOf(index) != "assign");
                   totals[index] = combine(kindOf(index), execution, scalar,
                                           totals[index], part, unordered);
                 }
               });
  // Without iterations, each result is the identity of its reduction.
  for (size_t index = totals.size(); index < scalars.size(); ++index) {
    std::optional<Lane> identity = identityOf(kindOf(index), scalars[index]);
    machine.specifiedIf(identity.has_value());
    totals.push_back(identity.value_or(Lane::poisonOf(scalars[index].width)));
  }
  execution.give(totals);
}

static void delinearize(AffineDelinearizeIndexOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Lanes basis = execution.lanesOf(op.getStaticBasis(), op.getDynamicBasis());
  Lane rest = execution.operand(0)[0];
  Term product = rest.bits.like(1);
  for (const Lane &size : basis)
    product =
        multiply(machine, product, positive(machine, machine.defined(size)));
  // Passes take an outer bound for a promise.
  if (op.hasOuterBound())
    machine.specifiedIf(ult(rest.bits, product));
  for (auto [result, size] :
       llvm::zip(llvm::reverse(execution.results.drop_front()),
                 llvm::reverse(basis))) {
    result = {modulo(rest.bits, size.bits), rest.poison};
    rest.bits = floorDiv(rest.bits, size.bits);
  }
  execution.results[0] = rest;
}

static void linearize(AffineLinearizeIndexOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Lanes basis = execution.lanesOf(op.getStaticBasis(), op.getDynamicBasis()),
        indices = execution.lanesOf(op.getMultiIndex());
  Lane sum = machine.index(0);
  Term stride = sum.bits.like(1), positive = sum.bits, negative = sum.bits;
  for (const Lane &index : llvm::reverse(indices)) {

    Term part = multiply(machine, index.bits, stride);
    sum = {add(machine, sum.bits, part), sum.poison | index.poison};
    // The op's documentation gives two orders for the sum, and either may
    // overflow.
    Term total = select(part.isNegative(), negative, positive);
    if (!machine.isOutput())
      machine.specifiedIf(~addOverflows(total, part, /*isSigned=*/true));
    negative = select(part.isNegative(), total + part, negative);
    positive = select(part.isNegative(), positive, total + part);
    if (basis.empty())
      break;
    Term size = machine.defined(basis.pop_back_val());
    // Passes take an outer bound for a promise too.
    if (op.getDisjoint() || &index == indices.begin())
      machine.specifiedIf(ult(index.bits, size) & ~size.isNegative());
    stride = multiply(machine, stride, size);
  }
  execution.give(sum);
}

template <typename Op>
static Lanes placeOf(Op op, Execution &execution) {
  return evaluate(execution, op.getAffineMap(), op.getMapOperands());
}

void addAffineOps(Table &table) {
  table.addPassive("affine.yield");
  table
      .add(+[](AffineApplyOp op, Execution &execution) {
        execution.give(placeOf(op, execution));
      })
      .consuming("map");
  table
      .add(+[](AffineMinOp op, Execution &execution) {
        execution.give(
            extreme("arith.minsi", execution, op.getMap(), op.getOperands()));
      })
      .consuming("map");
  table
      .add(+[](AffineMaxOp op, Execution &execution) {
        execution.give(
            extreme("arith.maxsi", execution, op.getMap(), op.getOperands()));
      })
      .consuming("map");
  table
      .add(+[](AffineLoadOp op, Execution &execution) {
        Window window(execution, op.getMemRef());
        execution.give(window.load(
            execution.tensors.coordinatesOf(placeOf(op, execution))));
      })
      .consuming("map");
  table
      .add(+[](AffineStoreOp op, Execution &execution) {
        Window window(execution, op.getMemRef());
        window.store(execution.tensors.coordinatesOf(placeOf(op, execution)),
                     execution.operand(0));
      })
      .consuming("map");
  table
      .add(+[](AffineVectorLoadOp op, Execution &execution) {
        loadVector(execution, View(execution, op.getMemRef()),
                   placeOf(op, execution));
      })
      .consuming("map");
  table
      .add(+[](AffineVectorStoreOp op, Execution &execution) {
        storeVector(execution, View(execution, op.getMemRef()),
                    placeOf(op, execution), op.getValue());
      })
      .consuming("map");
  table.add(loopFor).consuming("lowerBoundMap upperBoundMap step");
  table.add(choose).consuming("condition");
  table.add(loopParallel)
      .consuming("reductions lowerBoundsMap lowerBoundsGroups upperBoundsMap "
                 "upperBoundsGroups steps");
  table.add(delinearize).consuming("static_basis");
  table.add(linearize).consuming("static_basis disjoint");
}

} // namespace plumb::semantics
