#include "semantics/machine/TensorBoundary.h"

namespace plumb::semantics {

View layOutFromOutside(Machine &machine, MemRefType type, Shape sizes, Key key,
                       bool mayBeHuge) {
  const Inputs &inputs = machine.world.inputs;
  View view(machine, type, std::move(sizes));
  auto [strides, offset] = machine.layout.stridesOf(type);
  // There are gaps between rows, and now and then between elements too.
  int64_t span = 1;
  for (auto [size, stride, given] :
       llvm::reverse(llvm::zip(view.sizes, view.strides, strides))) {
    if (ShapedType::isDynamic(given) && !type.getLayout().isIdentity())
      stride = span + (inputs.below(keyOf(key, span), 3) == 1);
    span = std::max(span, multiplyAdd(machine, stride, size));
  }
  if (ShapedType::isDynamic(offset))
    view.offset = std::max<int64_t>(
        inputs.size(key, view.sizes.size(), mayBeHuge) - 1, 0);
  if (!type.hasStaticShape() || ShapedType::isDynamic(offset) ||
      llvm::any_of(strides, ShapedType::isDynamic))
    machine.narrow(Narrowing::Sizes);
  return view;
}

static Point makeSizes(Machine &machine, TensorType type, Key key) {
  Inputs &inputs = machine.world.inputs;
  constexpr uint64_t ranks = 5;
  Shape shape = type.hasRank() ? Shape(type.getShape())
                               : Shape(inputs.hash(keyOf("rank")) % ranks,
                                       ShapedType::kDynamic);
  if (!type.hasRank() || (!type.hasStaticShape() && !inputs.isGeneral))
    machine.narrow(Narrowing::Sizes);
  Point sizes = pointOf(shape);
  for (auto [dimension, size] : llvm::enumerate(sizes)) {
    if (!ShapedType::isDynamic(shape[dimension]))
      continue;
    Key own = keyOf(keyOf(key, keyOf("size")), dimension);
    // The solver may have chosen the size, and it has no bit for a sign.
    size =
        inputs.isGeneral || inputs.numbers.contains(own)
            ? inputs.draw(own, {Scalar::Index, machine.layout.indexWidth - 1})
                  .zext(64)
            : coordinate(inputs.size(key, dimension, /*mayBeHuge=*/false));
  }
  return sizes;
}

/// The position in row-major order of what lies at this one in the buffer, if
/// any element does.
static std::optional<int64_t> positionAt(const Strided &view, int64_t at) {
  SmallVector<size_t> order = llvm::to_vector(llvm::seq(view.sizes.size()));
  llvm::stable_sort(order, [&](size_t one, size_t other) {
    return view.strides[one] > view.strides[other];
  });
  Shape index(view.sizes.size(), 0);
  for (size_t dimension : order) {
    if (view.sizes[dimension] > 1) {
      index[dimension] = at / view.strides[dimension];
      at %= view.strides[dimension];
    }
    if (index[dimension] < 0 || index[dimension] >= view.sizes[dimension])
      return std::nullopt;
  }
  return at == 0 ? std::optional(positionOf(index, view.sizes)) : std::nullopt;
}

using ElementReader = std::function<Lanes(int64_t position)>;

static Lanes placeInBuffer(Machine &machine, MemRefType type, Shape sizes,
                           const Source &source, const ElementReader &read) {
  View view = layOutFromOutside(machine, type, std::move(sizes), source.key);
  machine.specifiedIf(view.conformsTo(type) && view.offset >= 0);
  // Each element needs a place of its own.
  SmallVector<std::pair<int64_t, int64_t>> steps;
  for (auto [stride, size] : llvm::zip(view.strides, view.sizes))
    if (size > 1)
      steps.emplace_back(stride, size);
  llvm::sort(steps);
  for (int64_t span = 1; auto [stride, size] : steps) {
    machine.specifiedIf(stride >= span || llvm::is_contained(view.sizes, 0));
    span = multiplyAdd(machine, stride, size - 1, span);
  }
  auto make = [read, count = std::ssize(view.element->lanes),
               first = view.offset, strided = view.strided(),
               isEmpty = llvm::is_contained(view.sizes, 0)](
                  int64_t, const Scalar &scalar, std::optional<int64_t> lane) {
    std::optional<int64_t> position =
        lane && !isEmpty ? positionAt(strided, (*lane / count) - first)
                         : std::nullopt;
    return position ? read(*position)[*lane % count]
                    : Lane::poisonOf(scalar.width);
  };
  World &world = machine.world;
  world.images.try_emplace(source.key, machine.layout, view.element, make);
  return view
      .placeAt(world.place({.name = source.name,
                            .key = source.key,
                            .element = view.element,
                            .high = view.bytes(),
                            .alignment = {view.element->preferredAlignment},
                            .isConstant = source.isReadOnly,
                            .isTensor = true,
                            .isExclusive = true}))
      .lanes();
}

Lanes makeTensor(Machine &machine, TensorType type, Type held,
                 const Source &source) {
  constexpr int64_t mostVariables = 16, mostDrawn = 1024;
  Inputs &inputs = machine.world.inputs;
  Tensors &tensors = machine.tensors;
  Point sizes = makeSizes(machine, type, source.key);
  ArrayRef<Scalar> scalars = tensors.scalarsOf(type);
  int64_t count = countOf(sizes).value_or(mostBytes);
  bool isLarge =
      inputs.isCompiled() || (count > mostDrawn && !inputs.hasVariables());
  if (isLarge)
    machine.narrow(Narrowing::Elements);
  ElementReader read = [=, &inputs, key = source.key](int64_t position) {
    Lanes lanes;
    for (const Scalar &scalar : scalars) {
      Key own = keyOf(key, (position * scalars.size()) + lanes.size());
      lanes.push_back(
          {isLarge ? inputs.sample(own, scalar) : inputs.draw(own, scalar)});
    }
    return lanes;
  };
  if (auto memref = dyn_cast<MemRefType>(held))
    return placeInBuffer(machine, memref, tensors.numbersOf(sizes), source,
                         read);
  std::string name = "tensor" + std::to_string(source.key);
  const Tensor &made =
      inputs.isGeneral && count > mostVariables
          ? tensors.view(sizes, scalars,
                         [=](ArrayRef<Term> index) {
                           return unknownElement(name, index, scalars);
                         })
          : tensors.table(sizes, scalars, name, read);
  return {tensors.handleOf(made, held)};
}

/// An index where faults live: at a corner, or at the edge of a likely tile.
static Shape pickIndex(const Inputs &inputs, ArrayRef<int64_t> shape,
                       unsigned turn) {
  Shape index;
  for (int64_t size : shape) {
    uint64_t dice = inputs.hash(keyOf(turn, index.size()));
    int64_t any = static_cast<int64_t>((dice >> 16) % size),
            tile = int64_t{2} << ((dice >> 8) % 7), edge = any / tile * tile;
    std::array places{size - 1, int64_t{0}, edge, edge - 1, size - 2, any, any};
    index.push_back(
        std::max<int64_t>(places[turn < 2 ? turn : dice % places.size()], 0));
  }
  return index;
}

/// Looks at all the elements if that is cheap, and else at as many as are.
static TensorSample planSample(Machine &machine, const Tensor &tensor) {
  constexpr int64_t mostPicks = 96, mostListed = 1 << 16;
  Inputs &inputs = machine.world.inputs;
  TensorSample plan{tensor.sizes};
  int64_t count = countOf(tensor.sizes).value_or(mostBytes);
  if (count <= 16 || (inputs.hasVariables() && !inputs.isGeneral))
    return plan;

  // The rest are compared in their arrays.
  if (inputs.isCompiled()) {
    plan.indices = {Point(tensor.rank(), coordinate(0)),
                    delinearize(coordinate(count - 1), tensor.sizes)};
    return plan;
  }
  // A call that the solver has found wrong comes with its index.
  Point chosen;
  for (size_t dimension : llvm::seq(tensor.rank()))
    if (Key key = keyOf(keyOf("index"), dimension);
        inputs.isGeneral || inputs.numbers.contains(key))
      chosen.push_back(inputs.draw(key, {Scalar::Integer, 64}));
  if (chosen.size() == tensor.rank() &&
      !isWithin(chosen, tensor.sizes).isFalse())
    plan.indices.push_back(chosen);
  if (inputs.isGeneral)
    return plan;

  Shape shape = machine.tensors.numbersOf(tensor.sizes);
  uint64_t limit = machine.spent +
                   std::min<uint64_t>(machine.options.steps / 4, 250'000),
           cost = 0;
  std::set<Shape> picked;
  for (unsigned turn = 0; turn < mostPicks && machine.spent < limit; ++turn) {
    if (Shape index = pickIndex(inputs, shape, turn);
        picked.insert(index).second) {
      uint64_t before = machine.spent;
      tensor.at(plan.indices.emplace_back(pointOf(index)));
      // The first ones pay for what all of them share.
      cost = (cost + machine.spent - before) / 2;
    }
  }
  if (count <= mostListed && machine.spent + (count * (cost + 1)) < limit)
    plan.indices.clear();
  return plan;
}

/// The elements are loaded when they are asked for, so only for the present.
static const Tensor &viewOfBuffer(const View &view) {
  Machine &machine = view.machine;
  return machine.tensors.view(
      pointOf(view.sizes), view.element->lanes, [view](ArrayRef<Term> index) {
        return view.machine.memory.load(
            view.addressOf(view.machine.tensors.numbersOf(index)),
            *view.element);
      });
}

static void findArray(Machine &machine, const Tensor &tensor, Type held,
                      ArrayRef<Lane> lanes, TensorSample &sample) {
  if (isa<MemRefType>(held)) {
    View view(machine, held, lanes);
    const Buffer *buffer = machine.memory.find(view.aligned.object());
    sample.array = buffer ? buffer->array : nullptr;
    sample.offset = view.offset + (view.aligned.offset / view.element->bytes);
    sample.strides = view.strides;
    return;
  }
  sample.array = tensor.array;
  sample.strides.resize(tensor.rank());
  for (int64_t stride = 1; auto [each, size] : llvm::reverse(
                               llvm::zip(sample.strides, tensor.sizes)))
    each = std::exchange(stride, stride * size.number().getSExtValue());
}

Observation observeTensor(Machine &machine, Type held, ArrayRef<Lane> lanes,
                          const Observation *model) {
  const Tensor &tensor = isa<MemRefType>(held)
                             ? viewOfBuffer(View(machine, held, lanes))
                             : machine.tensors.find(lanes.front(), held);
  if (!machine.isRunning())
    return {};
  ObjectId holder = isa<MemRefType>(held) ? lanes[1].provenance.object : 0;
  TensorSample plan =
      model && model->tensor ? *model->tensor : planSample(machine, tensor);
  Observation seen{.isList = true,
                   .tensor = TensorSample{tensor.sizes, plan.indices},
                   .holder = holder};
  if (machine.world.inputs.isCompiled())
    findArray(machine, tensor, held, lanes, *seen.tensor);
  if (areEqual(plan.sizes, tensor.sizes).isFalse())
    return seen;
  auto look = [&](ArrayRef<Term> index) {
    Term isOutside = machine.isOutput() ? Term() : ~isWithin(index, plan.sizes);
    for (const Lane &lane : tensor.at(index))
      seen.lanes.emplace_back(lane).poison |= isOutside;
    seen.scalars.append(tensor.scalars);
  };
  if (plan.indices.empty())
    machine.tensors.forEach(plan.sizes, look);
  else if (!machine.world.inputs.isGeneral)
    machine.narrow(Narrowing::Elements);
  llvm::for_each(plan.indices, look);
  return seen;
}

} // namespace plumb::semantics
