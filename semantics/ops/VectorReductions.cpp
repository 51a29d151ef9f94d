// The vector ops that combine lanes. Those of the vector dialect may do so in
// any order, and LLVM's only with `reassoc`.
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "semantics/ops/Calculator.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {
using namespace vector;
using Index = ArrayRef<int64_t>;

/// Adds a lane to a total, unless the mask around the op turns that position
/// off.
static void accumulate(Execution &execution, StringRef kind, Lane &total,
                       const Lane &lane, int64_t position) {
  Machine &machine = execution.machine;
  Flags flags = execution.instruction.flags;
  flags.isUnordered |=
      execution.op->getName().getDialectNamespace() == "vector" &&
      (kind == "add" || kind == "mul");
  machine.spend(1);
  Term isOn = machine.mask.empty() ? Term::truth(true)
                                   : machine.defined(machine.mask[position]);
  if (!isOn.isFalse())
    total = machine.select(
        isOn,
        combine(kind, execution, execution.instruction.out, total, lane, flags),
        total);
}

static void reduceAll(Execution &execution, StringRef kind,
                      ArrayRef<Lane> lanes, ArrayRef<Lane> start) {
  Machine &machine = execution.machine;
  size_t next = 0;
  if (start.empty()) {
    while (next < machine.mask.size() &&
           !machine.branch(machine.defined(machine.mask[next])))
      ++next;
    // Nothing says what a reduction of no lanes gives.
    if (next == lanes.size())
      return machine.specifiedIf(false);
    start = lanes.slice(next++, 1);
  }
  execution.give(start);
  bool goesBackwards =
      (execution.instruction.flags.latitude & taint::reassociation) != 0 &&
      machine.chooseWay(keyOf(keyOf("latitude"), taint::reassociation));
  for (size_t count = next; count < lanes.size(); ++count) {
    size_t position = goesBackwards ? lanes.size() - 1 - (count - next) : count;
    accumulate(execution, kind, execution.results[0], lanes[position],
               static_cast<int64_t>(position));
  }
  if (goesBackwards)
    execution.results[0].bits.addTaint(taint::reassociation);
}

static void reduceDimensions(MultiDimReductionOp op, Execution &execution) {
  Shape shape = execution.machine.shapeOf(op.getSourceVectorType()),
        kept = execution.machine.shapeOf(op.getType());
  SmallVector<bool> isReduced = op.getReductionMask();
  // Nothing says whether the accumulator counts if no dimension is reduced.
  execution.machine.specifiedIf(!op.getReductionDims().empty());
  execution.give(execution[op.getAcc()]);
  forEachIndex(shape, [&](Index index) {
    Shape target;
    for (auto [at, goes] : llvm::zip(index, isReduced))
      if (!goes)
        target.push_back(at);
    int64_t position = positionOf(index, shape);
    accumulate(execution, stringifyEnum(op.getKind()),
               execution.results[positionOf(target, kept)],
               execution.operand(0)[position], position);
    return true;
  });
}

static Lane multiply(Execution &execution, const Lane &a, const Lane &b) {
  return combine("mul", execution, execution.instruction.out, a, b);
}

static void contract(ContractionOp op, Execution &execution) {
  Calculator wide{execution.machine, execution.instruction.out};
  std::array<Scalar, 2> narrow;
  for (auto [scalar, type] : llvm::zip(narrow, op->getOperandTypes())) {
    scalar = execution.machine.layout.formOf(type)->lanes.front();
    if (scalar.width > wide.scalar.width ||
        !scalar.format != !wide.scalar.format)
      return execution.refuse();
  }
  SmallVector<AffineMap, 4> maps = op.getIndexingMapsArray();
  SmallVector<Shape, 3> shapes;
  Shape space(maps[0].getNumDims());
  for (auto [map, type] : llvm::zip(maps, op->getOperandTypes()))
    for (auto [result, size] :
         llvm::enumerate(shapes.emplace_back(execution.machine.shapeOf(type))))
      space[map.getDimPosition(result)] = size;
  execution.give(execution[op.getAcc()]);
  forEachIndex(space, [&](Index point) {
    auto positionIn = [&](unsigned operand) {
      Shape index;
      for (unsigned result = 0; result < shapes[operand].size(); ++result)
        index.push_back(point[maps[operand].getDimPosition(result)]);
      return positionOf(index, shapes[operand]);
    };
    accumulate(
        execution, stringifyEnum(op.getKind()),
        execution.results[positionIn(2)],
        wide.multiply(
            wide.convert(execution.operand(0)[positionIn(0)], narrow[0]),
            wide.convert(execution.operand(1)[positionIn(1)], narrow[1])),
        positionOf(point, space));
    return execution.machine.isRunning();
  });
}

static void multiplyOuter(OuterProductOp op, Execution &execution) {
  ArrayRef<Lane> left = execution.operand(0), right = execution.operand(1);
  if (op.getAcc())
    execution.give(execution[op.getAcc()]);
  else if (!execution.machine.mask.empty())
    return execution.refuse();
  for (auto [position, result] : llvm::enumerate(execution.results)) {
    Lane product = multiply(execution, left[position / right.size()],
                            right[position % right.size()]);
    if (op.getAcc())
      accumulate(execution, stringifyEnum(op.getKind()), result, product,
                 static_cast<int64_t>(position));
    else
      result = product;
  }
}

static void scan(ScanOp op, Execution &execution) {
  Shape shape = execution.machine.shapeOf(op.getSourceType()), rest = shape;
  auto dimension = static_cast<int64_t>(op.getReductionDim());
  rest.erase(rest.begin() + dimension);
  ArrayRef<Lane> source = execution.operand(0);
  MutableArrayRef<Lane> totals = execution.results.drop_front(source.size());
  llvm::copy(execution.operand(1), totals.begin());
  forEachIndex(shape, [&](Index index) {
    Shape line(index), previous(index);
    line.erase(line.begin() + dimension);
    previous[dimension] -= op.getInclusive() ? 0 : 1;
    Lane &total = totals[positionOf(line, rest)];
    if (index[dimension] != 0)
      accumulate(execution, stringifyEnum(op.getKind()), total,
                 source[positionOf(previous, shape)], 0);
    else if (op.getInclusive())
      total = source[positionOf(index, shape)];
    execution.results[positionOf(index, shape)] = total;
    return true;
  });
}

void addVectorReductions(Table &table) {
  table
      .add(+[](ReductionOp op, Execution &execution) {
        reduceAll(execution, stringifyEnum(op.getKind()), execution.operand(0),
                  op.getAcc() ? execution[op.getAcc()] : ArrayRef<Lane>());
      })
      .consuming("kind fastmath");
  for (StringRef kind : llvm::split(
           "add mul and or xor smax smin umax umin fmax fmin fmaximum fminimum",
           ' '))
    table
        .add(("llvm.intr.vector.reduce." + kind).str(),
             [=](Execution &execution) {
               reduceAll(execution, kind, execution.operand(0), {});
             })
        .consuming(fastMath);
  for (StringRef kind : {"fadd", "fmul"})
    table
        .add(("llvm.intr.vector.reduce." + kind).str(),
             [=](Execution &execution) {
               reduceAll(execution, kind, execution.operand(1),
                         execution.operand(0));
             })
        .consuming(fastMath);
  // The predicated reductions take a start, the lanes, a mask and a length.
  for (StringRef kind : llvm::split(
           "add mul and or xor smax smin umax umin fadd fmul fmax fmin", ' '))
    table.add(("llvm.intr.vp.reduce." + kind).str(), [=](Execution &execution) {
      Machine &machine = execution.machine;
      machine.mask = execution.operand(2);
      int64_t length = machine.indexBelow(execution.operand(3)[0],
                                          std::ssize(machine.mask) + 1);
      reduceAll(execution, kind, execution.operand(1).take_front(length),
                execution.operand(0));
      machine.mask = {};
    });
  table.add(reduceDimensions).consuming("kind reduction_dims");
  table.add(contract).consuming("indexing_maps iterator_types kind");
  table.add(multiplyOuter).consuming("kind");
  table.add(scan).consuming("kind reduction_dim inclusive");
}

} // namespace plumb::semantics
