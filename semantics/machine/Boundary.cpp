#include "semantics/machine/Boundary.h"

#include "mlir/IR/TypeUtilities.h"

namespace plumb::semantics {

SmallVector<Type> holdersOf(TypeRange seen, TypeRange own) {
  constexpr auto isContainer = llvm::IsaPred<TensorType, BaseMemRefType>;
  auto containers = llvm::filter_to_vector(own, isContainer);
  bool areInStep =
      std::cmp_equal(llvm::count_if(seen, isContainer), containers.size());
  SmallVector<Type> holders(seen);
  size_t next = 0;
  for (Type &type : holders) {
    next += isContainer(type);
    if (isa<TensorType>(type) && areInStep)
      type = containers[next - 1];
    // A lowering has gone on to take the memref apart.
    else if (auto tensor = dyn_cast<RankedTensorType>(type);
             tensor && MemRefType::isValidElementType(tensor.getElementType()))
      type = MemRefType::get(tensor.getShape(), tensor.getElementType());
  }
  return holders;
}

bool canStandFor(Layout &layout, TypeRange before, TypeRange after) {
  SmallVector<Type> holders = holdersOf(before, after);
  for (auto [type, holder] : llvm::zip(before, holders)) {
    if (!isa<TensorType>(type))
      continue;
    const Form *element = layout.formOf(getElementTypeOrSelf(type)),
               *newElement = layout.formOf(getElementTypeOrSelf(holder));
    if (!element || !newElement ||
        !areAlike(element->lanes, newElement->lanes) ||
        failed(verifyCompatibleShape(type, holder)))
      return false;
  }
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
  return layout.fits(holders, after);
}

static Lanes makeMemRef(Machine &machine, MemRefType type,
                        const Source &source) {
  const Inputs &inputs = machine.world.inputs;
  Shape sizes(type.getShape());
  bool mayBeHuge = machine.layout.indexWidth == 64;
  for (auto [dimension, size] : llvm::enumerate(sizes))
    if (ShapedType::isDynamic(size))
      size =
          inputs.size(source.key, dimension, std::exchange(mayBeHuge, false));
  View view = layOutFromOutside(machine, type, sizes, source.key, mayBeHuge);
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
           .isHandedOver = source.isPublished,
           .isExclusive = source.isExclusive,
           .isPublished = source.isPublished}))
      .lanes();
}

Lanes makeValue(Machine &machine, Type type, Type holder,
                const Source &source) {
  if (auto tensor = dyn_cast<TensorType>(type))
    return makeTensor(machine, tensor, holder, source);
  if (auto memref = dyn_cast<MemRefType>(type))
    return makeMemRef(machine, memref, source);
  World &world = machine.world;
  Lanes lanes;
  for (const Scalar &scalar : machine.layout.formOf(type)->lanes) {
    Key key = source.key + lanes.size();
    if (scalar.kind == Scalar::Token)
      return {machine.program.pairing.foreign->drawToken(machine, type, key)};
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

static Observation observe(Machine &machine, Type type, Type holder,
                           ArrayRef<Lane> lanes, const Observation *model) {
  const Form &form = *machine.layout.formOf(holder);
  if (!isa<MemRefType, TensorType>(type)) {
    if (llvm::is_contained(
            llvm::map_range(form.lanes, std::mem_fn(&Scalar::kind)),
            Scalar::Handle))
      machine.stop(Ending::NoSemantics, "a shape that leaves its function");
    return {Lanes(lanes), SmallVector<Scalar, 4>(ArrayRef(form.lanes)),
            form.lanes.size() != 1 || isa<VectorType>(type)};
  }
  // To hand on a memref that is poison is no use of it.
  Term poison;
  for (const Lane &lane : lanes.drop_front())
    poison |= lane.poison;
  if (machine.branch(poison))
    return {{Lane::poisonOf(machine.layout.indexWidth)}, {form.lanes[2]}};
  if (isa<TensorType>(type))
    return observeTensor(machine, holder, lanes, model);
  View view(machine, type, lanes);
  Observation seen{.isList = true, .memref = view.strided()};
  const Lane &base = view.allocated;
  seen.isFreeable = base.provenance.object == view.aligned.object() &&
                    !base.provenance.isView && base.poison.isFalse() &&
                    machine.memory.offsetOf(base).isFalse();
  const Buffer *buffer = machine.memory.find(view.aligned.object());
  seen.isByValue = model ? model->isByValue : buffer && buffer->mayBeNoCopy;
  if (seen.isByValue)
    machine.narrow(Narrowing::CopyForBuffer);
  return seen;
}

std::vector<Observation> observe(Machine &machine, TypeRange seen,
                                 TypeRange own, ArrayRef<Lane> given,
                                 const Event *model) {
  SmallVector<Type> holders = holdersOf(seen, own);
  SmallVector<Scalar> scalars = *machine.layout.lanesOf(holders);
  if (bitsIn(given) != bitsIn(scalars))
    machine.stop(Ending::NoSemantics, "results of another type");
  if (!machine.isRunning())
    return {};
  Lanes all = regroup(given, scalars);
  std::vector<Observation> values;
  ArrayRef<Lane> rest = all;
  for (auto [index, type, holder] : llvm::enumerate(seen, holders)) {
    size_t count = machine.layout.formOf(holder)->lanes.size();
    values.push_back(observe(machine, type, holder, rest.take_front(count),
                             model && index < model->values.size()
                                 ? &model->values[index]
                                 : nullptr));
    rest = rest.drop_front(count);
  }
  return values;
}

std::string nameOfPrint(Operation *op) {
  std::string name;
  llvm::raw_string_ostream(name)
      << op->getName() << op->getPropertiesAsAttribute()
      << TypeRange(op->getOperandTypes());
  return name;
}

} // namespace plumb::semantics
