#include "semantics/machine/Parameters.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

namespace plumb::semantics {

static bool isNull(const Lane &pointer) {
  return pointer.provenance.object == 0 && pointer.bits.isFalse();
}

static void requireBytes(Machine &machine, const Lane &pointer, int64_t bytes) {
  Address address = machine.memory.resolve(pointer);
  Buffer *buffer = machine.memory.find(address.object());
  if (!buffer && !isNull(pointer))
    machine.assume(false, Narrowing::Addresses);
  machine.require(buffer && buffer->isLive
                      ? machine.memory.hasBytes(address.object(),
                                                Term(64, address.offset), bytes)
                      : Term::truth(false),
                  "gets a pointer that is not dereferenceable");
}

static void copyByValue(Machine &machine, DictionaryAttr attributes, Type type,
                        Lane &pointer) {
  std::optional<Layout::Size> size = machine.layout.sizeOf(type);
  if (!size)
    return machine.stop(Ending::NoSemantics, "llvm.byval of such a type");
  auto alignment = attributes.getAs<IntegerAttr>("llvm.align");
  Address copy =
      machine.memory.allocate(Buffer::Stack, size->bytes,
                              alignment ? alignment.getInt() : size->alignment);
  machine.memory.copy(copy, machine.memory.resolve(pointer), size->bytes);
  pointer = machine.memory.pointerTo(copy, pointer.bits.width());
}

static void applyToPointer(Machine &machine, StringRef name, Attribute value,
                           Lane &pointer) {
  auto number = dyn_cast<IntegerAttr>(value);
  ObjectId object = pointer.provenance.object;
  // Runs on variables never make a pointer from outside null.
  bool mayBeNull = isOutside(object) && machine.world[object].mayBeNull;
  if (name == "llvm.nonnull") {
    if (object == 0)
      pointer.poison |= isZero(pointer.bits);
    else if (mayBeNull && machine.isOutput())
      machine.narrow(Narrowing::Addresses);
  } else if (name == "llvm.align" && !pointer.poison.isTrue()) {
    pointer.poison |= ~machine.memory.isAligned(
        machine.memory.resolve({pointer.bits, {}, pointer.provenance}),
        number.getInt());
  } else if (name == "llvm.dereferenceable" ||
             (name == "llvm.dereferenceable_or_null" && !isNull(pointer))) {
    if (mayBeNull && name.ends_with("null"))
      machine.narrow(Narrowing::Addresses);
    requireBytes(machine, pointer, number.getInt());
  }
}

static void applyRange(LLVM::ConstantRangeAttr range,
                       MutableArrayRef<Lane> lanes) {
  for (Lane &lane : lanes)
    lane.poison |= ~ult(lane.bits - range.getLower(),
                        APInt(range.getUpper() - range.getLower()));
}

void applyParameter(Machine &machine, DictionaryAttr attributes, Type type,
                    MutableArrayRef<Lane> lanes) {
  const Form *form = machine.layout.formOf(type);
  if (attributes.empty() || !form || lanes.empty() || !machine.isRunning())
    return;
  Aliasing &aliasing = machine.memory.aliasing;
  Lane *pointer = form->lanes[0].kind != Scalar::Pointer
                      ? nullptr
                      : &lanes[isa<MemRefType>(type) ? 1 : 0];
  if (auto copied = attributes.getAs<TypeAttr>("llvm.byval"); copied && pointer)
    copyByValue(machine, attributes, copied.getValue(), *pointer);
  for (NamedAttribute attribute : attributes) {
    StringRef name = attribute.getName();
    if (auto range = dyn_cast<LLVM::ConstantRangeAttr>(attribute.getValue());
        range && name == "llvm.range")
      applyRange(range, lanes);
    else if (name == "llvm.noalias")
      aliasing.promiseNoAlias(lanes);
    else if (name == "llvm.readonly" || name == "llvm.writeonly" ||
             name == "llvm.readnone")
      aliasing.restrict(lanes, name == "llvm.readonly",
                        name == "llvm.writeonly");
    else if (pointer)
      applyToPointer(machine, name, attribute.getValue(), *pointer);
  }
  if (attributes.contains("llvm.noundef"))
    for (const Lane &lane : lanes)
      machine.require(!machine.defined(lane).isFree(),
                      "passes undef as noundef");
}

static void applyAll(Machine &machine, Operation *owner, StringRef name,
                     TypeRange types, MutableArrayRef<Lane> lanes) {
  auto lists = dyn_cast_if_present<ArrayAttr>(
      owner->getInherentAttr(name).value_or(nullptr));
  if (!lists)
    return;
  for (auto [list, type] :
       llvm::zip(lists.getAsRange<DictionaryAttr>(), types)) {
    const Form *form = machine.layout.formOf(type);
    if (!form || form->lanes.size() > lanes.size())
      return;
    // On a result, these speak of all that the caller does later.
    if (name == "res_attrs" && list.contains("llvm.noalias"))
      machine.narrow(Narrowing::TrustedAttribute);
    applyParameter(machine, list, type, lanes.take_front(form->lanes.size()));
    lanes = lanes.drop_front(form->lanes.size());
  }
}

Lanes withParameters(Machine &machine, Operation *owner, TypeRange arguments,
                     TypeRange results, Lanes lanes,
                     function_ref<Lanes(ArrayRef<Lane>)> body) {
  Memory &memory = machine.memory;
  size_t height = memory.stackHeight(), mark = memory.aliasing.mark();
  machine.running = owner;
  applyAll(machine, owner, "arg_attrs", arguments, lanes);
  lanes = body(lanes);
  if (machine.isRunning())
    machine.running = owner;
  applyAll(machine, owner, "res_attrs", results, lanes);
  memory.aliasing.release(mark);
  memory.unwind(height);
  return lanes;
}

Lanes callFunction(Machine &machine, const Function &function, Lanes arguments,
                   Operation *caller) {
  machine.callers.push_back(caller);
  Lanes results =
      withParameters(machine, function.op, function.arguments, function.results,
                     std::move(arguments), [&](ArrayRef<Lane> lanes) {
                       return machine.call(function.op, lanes);
                     });
  machine.callers.pop_back();
  return results;
}

} // namespace plumb::semantics
