// The ops of the tensor dialect that make a tensor, or use single elements.
#include "semantics/ops/TensorOps.h"

#include "mlir/IR/DialectResourceBlobManager.h"

namespace plumb::semantics {

Shape integersIn(Operation *op, StringRef name) {
  Attribute list = op->getAttr(name);
  if (auto narrow = dyn_cast_if_present<DenseI32ArrayAttr>(list))
    return llvm::to_vector_of<int64_t, 4>(narrow.asArrayRef());
  return list ? Shape(cast<DenseI64ArrayAttr>(list).asArrayRef()) : Shape();
}

int64_t integerIn(Operation *op, StringRef name) {
  return op->getAttrOfType<IntegerAttr>(name).getValue().getSExtValue();
}

Point sizesOfResult(Execution &execution, ValueRange dynamic) {
  auto type = cast<ShapedType>(execution.op->getResult(0).getType());
  Point sizes = pointOf(type.getShape());
  auto next = dynamic.begin();
  for (auto [size, given] : llvm::zip(sizes, type.getShape()))
    if (ShapedType::isDynamic(given))
      size = execution.tensors.coordinateOf(execution[*next++][0]);
  return sizes;
}

static ArrayRef<Scalar> elementOfResult(Execution &execution) {
  return execution.tensors.scalarsOf(execution.op->getResult(0).getType());
}

void giveView(Execution &execution, Point sizes, Tensor::Compute compute) {
  execution.give(execution.tensors.view(
      std::move(sizes), elementOfResult(execution), std::move(compute)));
}

Point checkIndex(Machine &machine, ArrayRef<Lane> index, ArrayRef<Term> sizes) {
  Point point = machine.tensors.coordinatesOf(index);
  machine.require(isWithin(point, sizes), "is out of bounds");
  return point;
}

/// A blob has each lane in whole bytes, the lowest first.
static std::function<Lanes(int64_t)>
readerOfBlob(ArrayRef<char> data, ArrayRef<Scalar> scalars, int64_t count) {
  unsigned bytes = scalars.front().bytes();
  if (data.size() != count * scalars.size() * bytes)
    return nullptr;
  return [=](int64_t position) {
    Lanes lanes;
    for (const Scalar &scalar : scalars) {
      APInt bits(8 * bytes, 0);
      llvm::LoadIntFromMemory(
          bits,
          reinterpret_cast<const uint8_t *>(data.data()) +
              (((position * scalars.size()) + lanes.size()) * bytes),
          bytes);
      lanes.push_back({bits.zextOrTrunc(scalar.width)});
    }
    return lanes;
  };
}

void giveConstantTensor(Execution &execution, Attribute value) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements)
    return execution.refuse();
  ArrayRef<Scalar> scalars = elementOfResult(execution);
  Point sizes = pointOf(elements.getShapedType().getShape());
  std::function<Lanes(int64_t)> read;
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(value))
    read = readerOfBlob(resource.getData(), scalars, elements.size());
  else if (auto values = elements.tryGetValues<Attribute>();
           values &&
           (elements.empty() || lanesOfConstant(*values->begin(), scalars)))
    read = [first = values->begin(), scalars](int64_t position) {
      return *lanesOfConstant(first[position], scalars);
    };
  if (!read)
    return execution.machine.stop(Ending::NoSemantics,
                                  "a constant without its elements");
  if (auto dense = dyn_cast<DenseElementsAttr>(value); dense && dense.isSplat())
    return giveView(execution, sizes,
                    [lanes = read(0)](Coordinates) { return lanes; });
  execution.give(execution.tensors.table(
      sizes, scalars,
      execution.machine.world.nameOf({value.getAsOpaquePointer()}), read));
}

static void generateElements(Execution &execution) {
  Machine &machine = execution.machine;
  Machine::Closure body = machine.capture(execution.op->getRegion(0));
  auto compute = [=, &machine](Coordinates index) {
    return machine.run(body, machine.tensors.lanesOf(index));
  };
  execution.give(machine.tensors.computed(
      sizesOfResult(execution, execution.op->getOperands()),
      elementOfResult(execution), compute, body.isTotal));
}

static void insertElement(Execution &execution) {
  const Tensor &whole = execution.tensor(1);
  Point ones(whole.rank(), coordinate(1)),
      index = checkIndex(
          execution.machine,
          execution.lanesOf(execution.op->getOperands().drop_front(2)),
          whole.sizes);
  execution.give(execution.tensors.patched(
      whole, {index, ones, ones},
      [lanes = Lanes(execution.operand(0))](Coordinates) { return lanes; }));
}

static void giveSize(Execution &execution) {
  const Tensor &tensor = execution.tensor(0);
  int64_t dimension = execution.machine.indexBelow(execution.operand(1)[0],
                                                   std::ssize(tensor.sizes));
  if (execution.machine.isRunning())
    execution.give(execution.tensors.lanesOf(tensor.sizes[dimension]));
}

static void reinterpretElements(Execution &execution) {
  const Tensor &source = execution.tensor(0);
  giveView(execution, source.sizes, [&source](Coordinates index) {
    Lanes lanes = source.at(index);
    // Even the sign of a zero shows in the bits.
    lanes[0].bits.addTaint(source.scalars[0].format ? taint::inexact : 0);
    return lanes;
  });
}

/// Visits each element of what is gathered or scattered, with its index in the
/// whole. Returns the sizes of that part.
static Point forEachScattered(
    Execution &execution, const Tensor &whole, const Tensor &indices,
    ArrayRef<int64_t> dimensions, size_t rank,
    function_ref<void(Coordinates part, Coordinates whole)> visit) {
  Machine &machine = execution.machine;
  size_t leading = indices.rank() - 1;
  bool keepsUnits = rank == leading + whole.rank();
  Point sizes(ArrayRef(indices.sizes).drop_back());
  for (auto [dimension, size] : llvm::enumerate(whole.sizes))
    if (!llvm::is_contained(dimensions, dimension) || keepsUnits)
      sizes.push_back(llvm::is_contained(dimensions, dimension) ? coordinate(1)
                                                                : size);
  machine.require(eq(indices.sizes.back(), coordinate(std::ssize(dimensions))),
                  "has too few or too many coordinates");
  DenseSet<int64_t> used;
  machine.tensors.forEach(sizes, [&](Coordinates part) {
    Point row(part.take_front(leading)), index;
    row.push_back(coordinate(0));
    Coordinates rest = part.drop_front(leading);
    for (size_t dimension : llvm::seq(whole.rank())) {
      bool isGiven = llvm::is_contained(dimensions, dimension);
      index.push_back(isGiven ? machine.tensors.coordinateOf(indices.at(row)[0])
                              : rest.front());
      row.back() = row.back() + coordinate(isGiven);
      rest = rest.drop_front(keepsUnits || !isGiven);
    }
    machine.require(isWithin(index, whole.sizes), "is out of bounds");
    if (execution.op->hasAttr("unique"))
      machine.require(
          used.insert(machine.numberOf({linearize(index, whole.sizes)})).second,
          "has an index twice");
    visit(part, index);
  });
  return sizes;
}

static void gatherElements(Execution &execution) {
  Operation *op = execution.op;
  const Tensor &source = execution.tensor(0);
  Lanes elements;
  Point sizes = forEachScattered(
      execution, source, execution.tensor(1), integersIn(op, "gather_dims"),
      cast<ShapedType>(op->getResult(0).getType()).getRank(),
      [&](Coordinates, Coordinates index) {
        elements.append(source.at(index));
      });
  execution.give(execution.tensors.listed(sizes, source.scalars, elements));
}

static void scatterElements(Execution &execution) {
  const Tensor &source = execution.tensor(0), &whole = execution.tensor(1);
  std::map<int64_t, Lanes> elements;
  Point sizes = forEachScattered(
      execution, whole, execution.tensor(2),
      integersIn(execution.op, "scatter_dims"), source.rank(),
      [&](Coordinates part, Coordinates index) {
        elements[execution.machine.numberOf({linearize(index, whole.sizes)})] =
            source.at(part);
      });
  requireSameSizes(execution.machine, sizes, source.sizes);
  execution.give(execution.tensors.patched(whole, std::move(elements)));
}

void addTensorOps(Table &table) {
  table.addPassive("tensor.yield");
  table.add("tensor.empty", [](Execution &execution) {
    execution.give(execution.tensors.unwritten(
        sizesOfResult(execution, execution.op->getOperands()),
        elementOfResult(execution)));
  });
  table.add("tensor.from_elements", [](Execution &execution) {
    execution.give(execution.tensors.listed(
        sizesOfResult(execution, {}), elementOfResult(execution),
        execution.lanesOf(execution.op->getOperands())));
  });
  table.add("tensor.splat", [](Execution &execution) {
    giveView(
        execution,
        sizesOfResult(execution, execution.op->getOperands().drop_front()),
        [lanes = Lanes(execution.operand(0))](Coordinates) { return lanes; });
  });
  table.add("tensor.extract", [](Execution &execution) {
    const Tensor &tensor = execution.tensor(0);
    execution.give(tensor.at(
        checkIndex(execution.machine,
                   execution.lanesOf(execution.op->getOperands().drop_front()),
                   tensor.sizes)));
  });
  table.add("tensor.rank", [](Execution &execution) {
    execution.give(
        execution.machine.index(std::ssize(execution.tensor(0).sizes)));
  });
  table.add("tensor.cast tosa.identity",
            [](Execution &execution) { execution.give(execution.tensor(0)); });
  table.add("tensor.generate", generateElements);
  table.add("tensor.insert", insertElement);
  table.add("tensor.dim", giveSize);
  table.add("tensor.bitcast", reinterpretElements);
  table.add("tensor.gather", gatherElements).consuming("gather_dims unique");
  table.add("tensor.scatter", scatterElements).consuming("scatter_dims unique");
}

} // namespace plumb::semantics
