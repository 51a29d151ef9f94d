// One meaning for all the structured ops of linalg: a body that runs at each
// point of a box, on the elements that the indexing maps give.
//
// Parallel loops may run in any order. So may the steps of a reduction, which
// shows in how floats round, or if the body is no known way to combine values.
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "semantics/machine/Window.h"
#include "semantics/ops/TensorOps.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {
using linalg::LinalgOp;

static Term applyMap(AffineExpr expression, Coordinates point) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expression))
    return point[dimension.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return coordinate(constant.getValue());
  auto binary = cast<AffineBinaryOpExpr>(expression);
  Term a = applyMap(binary.getLHS(), point),
       b = applyMap(binary.getRHS(), point);
  switch (binary.getKind()) {
  case AffineExprKind::Add:
    return a + b;
  case AffineExprKind::Mul:
    return a * b;
  case AffineExprKind::Mod:
    return a - (floorDiv(a, b) * b);
  case AffineExprKind::FloorDiv:
    return floorDiv(a, b);
  default:
    return ceilDiv(a, b);
  }
}

static Point applyMap(AffineMap map, Coordinates point) {
  Point index;
  for (AffineExpr expression : map.getResults())
    index.push_back(applyMap(expression, point));
  return index;
}

namespace {
/// Finds the least and the greatest value of an expression in a box.
struct Extremes {
  /// Unset unless it takes them at corners.
  std::optional<std::pair<Term, Term>> of(AffineExpr expression) {
    if (auto dimension = dyn_cast<AffineDimExpr>(expression)) {
      if (!used.insert(dimension.getPosition()).second)
        return std::nullopt;
      return std::pair(coordinate(0),
                       extents[dimension.getPosition()] - coordinate(1));
    }
    if (isa<AffineConstantExpr>(expression))
      return std::pair(applyMap(expression, {}), applyMap(expression, {}));
    auto binary = cast<AffineBinaryOpExpr>(expression);
    auto a = of(binary.getLHS()), b = of(binary.getRHS());
    if (!a || !b || binary.getKind() == AffineExprKind::Mod)
      return std::nullopt;
    if (binary.getKind() == AffineExprKind::Add) {
      overflows |= addOverflows(a->first, b->first, /*isSigned=*/true) |
                   addOverflows(a->second, b->second, /*isSigned=*/true);
      return std::pair(a->first + b->first, a->second + b->second);
    }
    const Term &by = b->first;
    if (binary.getKind() != AffineExprKind::Mul) {
      auto divide =
          binary.getKind() == AffineExprKind::FloorDiv ? floorDiv : ceilDiv;
      return std::pair(divide(a->first, by), divide(a->second, by));
    }
    overflows |= mulOverflows(a->first, by, /*isSigned=*/true) |
                 mulOverflows(a->second, by, /*isSigned=*/true);
    if (by.isNegative().isTrue())
      std::swap(a->first, a->second);
    return std::pair(a->first * by, a->second * by);
  }

  Coordinates extents;
  llvm::SmallDenseSet<unsigned> used = {};
  Term overflows = {};
};

struct StructuredOperand {
  AffineMap map;
  /// The body has an argument for it, and uses that.
  bool hasArgument = false, isUsed = false;
  /// One of these two is set, unless it is a plain value.
  const Tensor *tensor = nullptr;
  std::optional<Window> view = {};
  /// The plain value, or what the body gets if it does not use an element.
  Lanes lanes = {};
  Point sizes = {};
};

/// One run of a structured op.
class StructuredRun {
public:
  StructuredRun(Execution &execution, LinalgOp op);

  /// Requires that the operands fit the box. Returns false if some of that is
  /// left for each access.
  bool checkSizes();
  /// Whether each element of each result can be computed alone.
  bool isSeparable() const;
  Lanes computeElement(size_t result, Coordinates index) const;
  void runAll(Execution &execution);

  Machine &machine;
  Machine::Closure body;
  SmallVector<StructuredOperand, 3> operands;
  size_t inputs;
  Point extents;
  SmallVector<unsigned> parallel, reduced;

private:
  ArrayRef<StructuredOperand> outputs() const {
    return ArrayRef(operands).drop_front(inputs);
  }
  Point extentsOf(ArrayRef<unsigned> loops) const {
    return llvm::map_to_vector<4>(loops,
                                  [&](unsigned loop) { return extents[loop]; });
  }
  /// Runs the body. `old` has the lanes of one element of each output.
  Lanes step(Coordinates point, ArrayRef<Lane> old) const;

  /// Several reduction loops meet a body that may depend on their order.
  bool dependsOnOrder = false;
};
} // namespace

/// Whether the value is the accumulator combined with something else, by an op
/// for which the order does not matter.
static bool isCombined(Value yielded, Value accumulator) {
  Operation *op = yielded.getDefiningOp();
  if (yielded == accumulator || !op || !accumulator.hasOneUse() ||
      *accumulator.user_begin() != op)
    return yielded == accumulator;
  StringRef name = op->getName().stripDialect();
  return name.starts_with("sub")
             ? op->getOperand(0) == accumulator
             : llvm::any_of(
                   std::array{"add", "mul", "min", "max", "and", "or", "xor"},
                   [&](StringRef kind) { return name.starts_with(kind); });
}

StructuredRun::StructuredRun(Execution &execution, LinalgOp op)
    : machine(execution.machine), body(machine.capture(op->getRegion(0))),
      inputs(op.getNumDpsInputs()), extents(op.getNumLoops()) {
  for (auto [value, map] :
       llvm::zip(op->getOperands(), op.getIndexingMapsArray())) {
    StructuredOperand &operand = operands.emplace_back(StructuredOperand{map});
    if (isa<TensorType>(value.getType())) {
      operand.tensor = &execution.tensor(value);
      operand.sizes = operand.tensor->sizes;
      operand.lanes = poisonOf(operand.tensor->scalars);
    } else if (isa<MemRefType>(value.getType())) {
      operand.sizes = operand.view.emplace(execution, value).sizes;
      operand.lanes = poisonOf(operand.view->element->lanes);
    } else {
      operand.lanes = Lanes(execution[value]);
    }
    if (map.getNumSymbols() != 0 || map.getNumResults() != operand.sizes.size())
      execution.refuse();
  }
  Block &block = op->getRegion(0).front();
  for (auto [operand, argument] :
       llvm::zip(op.getOpOperandsMatchingBBargs(), block.getArguments())) {
    operands[operand->getOperandNumber()].hasArgument = true;
    operands[operand->getOperandNumber()].isUsed = !argument.use_empty();
  }
  // The first operand that runs along a loop says how long that is.
  for (const StructuredOperand &operand : llvm::reverse(operands))
    for (auto [expression, size] :
         llvm::zip(llvm::reverse(operand.map.getResults()),
                   llvm::reverse(operand.sizes)))
      if (auto loop = dyn_cast<AffineDimExpr>(expression))
        extents[loop.getPosition()] = size;
  if (llvm::any_of(extents,
                   [](const Term &extent) { return extent.width() != 64; }))
    execution.refuse();
  op.getParallelDims(parallel);
  op.getReductionDims(reduced);
  if (reduced.size() > 1)
    dependsOnOrder = !llvm::equal(
        block.getTerminator()->getOperands(),
        block.getArguments().take_back(outputs().size()), isCombined);
}

bool StructuredRun::checkSizes() {
  Term isEmpty, fits = Term::truth(true), isUsual = fits;
  for (const Term &extent : extents)
    isEmpty |= isZero(extent);
  bool isComplete = true;
  for (auto [number, operand] : llvm::enumerate(operands))
    for (auto [expression, size] :
         llvm::zip(operand.map.getResults(), operand.sizes)) {
      Extremes extremes{extents};
      if (auto loop = dyn_cast<AffineDimExpr>(expression)) {
        // Passes may leave an operand longer than its loop, where a convolution
        // had elements to spare.
        const Term &extent = extents[loop.getPosition()];
        fits =
            fits & (machine.isOutput() ? ~ult(size, extent) : eq(size, extent));
        isUsual = isUsual & eq(size, extent);
      } else if (auto range = extremes.of(expression)) {
        Term isInside = ult(range->first, size) & ult(range->second, size) &
                        ~extremes.overflows;
        fits = fits & isInside;
        // Passes slice such an operand even if the body never runs.
        if (!machine.isOutput())
          isUsual = isUsual & (isInside | ~isEmpty);
        // Passes take it that the loops fill a result.
        if (number >= inputs && operand.tensor && !machine.isOutput())
          isUsual =
              isUsual & ~isEmpty & eq(range->second, size - coordinate(1));
      } else {
        isComplete = false;
      }
    }
  // Nothing says whether the sizes have to fit if the body never runs.
  machine.require(fits | isEmpty, "has operands whose sizes do not fit");
  machine.specifiedIf(isUsual);
  return isComplete;
}

bool StructuredRun::isSeparable() const {
  return body.isTotal &&
         llvm::none_of(operands,
                       [](const StructuredOperand &operand) {
                         return operand.view.has_value();
                       }) &&
         llvm::all_of(outputs(), [&](const StructuredOperand &output) {
           return output.map.isProjectedPermutation() &&
                  output.map.getNumResults() == parallel.size() &&
                  llvm::all_of(parallel, [&](unsigned loop) {
                    return output.map.isFunctionOfDim(loop);
                  });
         });
}

Lanes StructuredRun::step(Coordinates point, ArrayRef<Lane> old) const {
  Lanes arguments;
  for (auto [number, operand] : llvm::enumerate(operands)) {
    if (number >= inputs) {
      if (operand.hasArgument)
        llvm::append_range(arguments, old.take_front(operand.lanes.size()));
      old = old.drop_front(operand.lanes.size());
    } else if (operand.isUsed && operand.tensor) {
      arguments.append(operand.tensor->at(applyMap(operand.map, point)));
    } else if (operand.isUsed && operand.view) {
      arguments.append(operand.view->load(applyMap(operand.map, point)));
    } else {
      arguments.append(operand.lanes);
    }
  }
  llvm::SaveAndRestore here(machine.iteration, point);
  Lanes fresh = machine.run(body, arguments);
  if (!machine.isRunning())
    for (fresh.clear(); const StructuredOperand &output : outputs())
      fresh.append(output.lanes);
  if (dependsOnOrder)
    for (Lane &lane : fresh)
      lane.bits.openUp(taint::order | taint::computed);
  return fresh;
}

Lanes StructuredRun::computeElement(size_t result, Coordinates index) const {
  Point point(extents.size(), coordinate(0));
  for (auto [dimension, at] : llvm::enumerate(index))
    point[outputs()[result].map.getDimPosition(dimension)] = at;
  Point lengths = extentsOf(reduced);
  bool mayNotRun = countOf(lengths).value_or(0) == 0;
  Lanes total;
  size_t first = 0;
  for (auto [number, output] : llvm::enumerate(outputs())) {
    first = number == result ? total.size() : first;
    total.append(output.isUsed || mayNotRun
                     ? output.tensor->at(applyMap(output.map, point))
                     : output.lanes);
  }
  total = reduced.empty()
              ? step(point, total)
              : machine.tensors.fold(
                    lengths, total, [&](Coordinates inner, ArrayRef<Lane> old) {
                      for (auto [loop, at] : llvm::zip(reduced, inner))
                        point[loop] = at;
                      return step(point, old);
                    });
  return Lanes(ArrayRef(total).slice(first, outputs()[result].lanes.size()));
}

void StructuredRun::runAll(Execution &execution) {
  Tensors &tensors = machine.tensors;
  Aliasing &aliasing = machine.memory.aliasing;
  // For each output that is a tensor: its new elements, and who wrote each.
  std::vector<std::map<int64_t, Lanes>> written(outputs().size());
  DenseMap<std::pair<size_t, int64_t>, int64_t> writers;
  Point point = extents;
  int64_t party = 0;
  auto visit = [&](Coordinates inner) {
    for (auto [loop, at] : llvm::zip(reduced, inner))
      point[loop] = at;
    for (const StructuredOperand &operand : operands)
      if (operand.tensor)
        machine.require(isWithin(applyMap(operand.map, point), operand.sizes),
                        "is out of bounds");
    Lanes old;
    auto positionIn = [&](const StructuredOperand &output) {
      return machine.numberOf(
          {linearize(applyMap(output.map, point), output.sizes)});
    };
    for (auto [output, elements] : llvm::zip(outputs(), written)) {
      Point index = applyMap(output.map, point);
      if (!output.isUsed)
        old.append(output.lanes);
      else if (output.view)
        old.append(output.view->load(index));
      else if (auto earlier = elements.find(positionIn(output));
               earlier != elements.end())
        old.append(earlier->second);
      else
        old.append(output.tensor->at(index));
    }
    Lanes fresh = step(point, old);
    ArrayRef<Lane> rest = fresh;
    for (auto [number, output] : llvm::enumerate(outputs())) {
      ArrayRef<Lane> element = rest.take_front(output.lanes.size());
      rest = rest.drop_front(element.size());
      if (output.view) {
        output.view->store(applyMap(output.map, point), element);
        continue;
      }
      written[number][positionIn(output)] = Lanes(element);
      machine.specifiedIf(
          writers.try_emplace({number, positionIn(output)}, party)
              .first->second == party);
    }
  };
  // A loop that is bound to run past the limit need not begin.
  if (machine.bytecode)
    machine.assume(execution.results.empty(), Narrowing::Steps);
  else
    machine.spend(4 * *countOf(pointOf(tensors.numbersOf(extents))));
  aliasing.beginLoop(Aliasing::Race::Unspecified);
  tensors.repeat(extentsOf(parallel), [&](Coordinates outer) {
    for (auto [loop, at] : llvm::zip(parallel, outer))
      point[loop] = at;
    aliasing.nextIteration();
    ++party;
    tensors.repeat(extentsOf(reduced), visit);
  });
  aliasing.endLoop();
  for (unsigned result = 0;
       auto [output, elements] : llvm::zip(outputs(), written))
    if (output.tensor)
      execution.give(tensors.patched(*output.tensor, std::move(elements)),
                     result++);
}

static void runStructured(Execution &execution) {
  auto run =
      std::make_shared<StructuredRun>(execution, cast<LinalgOp>(execution.op));
  if (!execution.machine.isRunning())
    return;
  if (!run->checkSizes() || !run->isSeparable())
    return run->runAll(execution);
  for (auto [number, output] :
       llvm::enumerate(ArrayRef(run->operands).drop_front(run->inputs)))
    execution.give(
        execution.tensors.computed(output.sizes, output.tensor->scalars,
                                   [run, result = number](Coordinates index) {
                                     return run->computeElement(result, index);
                                   }),
        number);
}

/// A sum or a product that takes up what a reduction has accumulated.
static bool accumulates(Operation *nested) {
  auto op = cast<LinalgOp>(nested->getParentOp());
  return op.getNumReductionLoops() != 0 &&
         llvm::is_contained(
             {"addf", "subf", "mulf", "add", "sub", "mul", "fma"},
             nested->getName().stripDialect()) &&
         llvm::any_of(nested->getOperands(), [&](Value operand) {
           auto argument = dyn_cast<BlockArgument>(operand);
           return argument && argument.getOwner() == nested->getBlock() &&
                  argument.getArgNumber() >= op.getNumDpsInputs();
         });
}

void addLinalgOps(Table &table) {
  table.addPassive("linalg.yield");
  table
      .add("linalg.index",
           [](Execution &execution) {
             execution.give(execution.tensors.lanesOf(
                 execution.machine.iteration[integerIn(execution.op, "dim")]));
           })
      .consuming("dim")
      .total();
  // Each attribute shows in the op's maps, its loops or its body.
  Meaning &structured =
      *table.add("linalg.*", runStructured)
           .consuming("indexing_maps iterator_types doc library_call cast kind "
                      "strides dilations dimensions permutation")
           .meanings.front();
  structured.appliesTo = [](Operation *op) { return isa<LinalgOp>(op); };
  structured.mayReorder = accumulates;
}

} // namespace plumb::semantics
