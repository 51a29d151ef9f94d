#include "semantics/machine/Boundary.h"

#include "mlir/IR/TypeUtilities.h"

namespace plumb::semantics {

bool canStandFor(Layout &layout, TypeRange before, TypeRange after) {
  if (before.size() == after.size())
    for (auto [one, other] : llvm::zip(before, after))
      if (auto old = dyn_cast<MemRefType>(one),
          now = dyn_cast<MemRefType>(other);
          old && now && old != now) {
        const Form *element = layout.formOf(old.getElementType()),
                   *newElement = layout.formOf(now.getElementType());
        if (!element || !newElement ||
            !layout.fits(old.getElementType(), now.getElementType()) ||
            element->bytes != newElement->bytes ||
            failed(verifyCompatibleShape(old.getShape(), now.getShape())))
          return false;
      }
  return layout.fits(before, after);
}

/// Leaves gaps between rows, and now and then between elements too.
static void spreadOut(View &view, ArrayRef<int64_t> fixed, Key key) {
  const Inputs &inputs = view.machine.world.inputs;
  int64_t span = 1;
  for (auto [size, stride, given] :
       llvm::reverse(llvm::zip(view.sizes, view.strides, fixed))) {
    if (ShapedType::isDynamic(given))
      stride = span + (inputs.below(keyOf(key, span), 3) == 1);
    span = std::max(span, multiplyAdd(view.machine, stride, size));
  }
}

static Lanes makeMemRef(Machine &machine, MemRefType type,
                        const Source &source) {
  const Inputs &inputs = machine.world.inputs;
  Shape sizes(type.getShape());
  bool mayBeHuge = machine.layout.indexWidth == 64 && !source.isTensor;
  for (auto [dimension, size] : llvm::enumerate(sizes))
    if (ShapedType::isDynamic(size))
      size =
          inputs.size(source.key, dimension, std::exchange(mayBeHuge, false));
  // The lowering of tensors does not check that the shapes of empty ones agree.
  if (source.isTensor)
    for (auto [size, given] : llvm::zip(sizes, type.getShape()))
      size += ShapedType::isDynamic(given) && size == 0;
  View view(machine, type, sizes);
  auto [strides, offset] = type.getStridesAndOffset();
  if (!type.getLayout().isIdentity())
    spreadOut(view, strides, source.key);
  if (ShapedType::isDynamic(offset))
    view.offset = std::max<int64_t>(
        inputs.size(source.key, sizes.size(), mayBeHuge) - 1, 0);
  if (!type.hasStaticShape() || ShapedType::isDynamic(offset) ||
      llvm::any_of(strides, ShapedType::isDynamic))
    machine.narrow(Narrowing::Sizes);
  int64_t first = view.offset;
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    first = multiplyAdd(machine, std::max<int64_t>(size - 1, 0),
                        std::min<int64_t>(stride, 0), first);
  return view
      .placeAt(machine.world.place(
          {.name = source.name,
           .key = source.key,
           .element = view.element,
           .low = multiplyAdd(machine, std::min<int64_t>(first, 0),
                              view.element->bytes),
           .high = view.bytes(),
           .alignment = {view.element->preferredAlignment},
           .isTensor = source.isTensor,
           .isExclusive = source.isExclusive || source.isTensor,
           .isPublished = source.isPublished && !source.isTensor}))
      .lanes();
}

Lanes makeValue(Machine &machine, Type type, const Source &source) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return makeMemRef(machine, memref, source);
  World &world = machine.world;
  Lanes lanes;
  for (const Scalar &scalar : machine.layout.formOf(type)->lanes) {
    Key key = source.key + lanes.size();
    if (scalar.kind != Scalar::Pointer) {
      lanes.push_back({world.inputs.draw(key, scalar)});
      continue;
    }
    lanes.push_back(world.makePointer({.name = source.name,
                                       .key = key,
                                       .isExclusive = source.isExclusive,
                                       .isPublished = source.isPublished},
                                      scalar.width));
  }
  return lanes;
}

static Observation observe(Machine &machine, Type type, ArrayRef<Lane> lanes) {
  const Form &form = *machine.layout.formOf(type);
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return {Lanes(lanes), SmallVector<Scalar, 4>(ArrayRef(form.lanes)),
            form.lanes.size() != 1 || isa<VectorType>(type)};
  // To hand on a memref that is poison is no use of it.
  Term poison;
  for (const Lane &lane : lanes.drop_front())
    poison |= lane.poison;
  if (machine.branch(poison))
    return {{Lane::poisonOf(machine.layout.indexWidth)}, {form.lanes[2]}};
  View view(machine, type, lanes);
  Observation seen{.isList = true, .memref = view.strided()};
  const Lane &base = view.allocated;
  seen.isFreeable = base.provenance.object == view.aligned.object() &&
                    !base.provenance.isView && base.poison.isFalse() &&
                    machine.memory.offsetOf(base).isFalse();
  return seen;
}

std::vector<Observation> observe(Machine &machine, TypeRange types,
                                 ArrayRef<Lane> given,
                                 function_ref<bool(unsigned)> isByValue) {
  SmallVector<Scalar> scalars = *machine.layout.lanesOf(types);
  if (bitsIn(given) != bitsIn(scalars))
    machine.stop(Ending::NoSemantics, "results of another type");
  if (!machine.isRunning())
    return {};
  Lanes all = regroup(given, scalars);
  std::vector<Observation> seen;
  ArrayRef<Lane> rest = all;
  for (auto [index, type] : llvm::enumerate(types)) {
    size_t count = machine.layout.formOf(type)->lanes.size();
    seen.push_back(observe(machine, type, rest.take_front(count)));
    seen.back().isByValue = isByValue && isByValue(index);
    rest = rest.drop_front(count);
  }
  return seen;
}

std::string nameOfPrint(Operation *op) {
  std::string name;
  llvm::raw_string_ostream(name)
      << op->getName() << op->getPropertiesAsAttribute()
      << TypeRange(op->getOperandTypes());
  return name;
}

} // namespace plumb::semantics
