// Memory in bytecode. A buffer is an array of lanes that all have one type.
#include "semantics/machine/Memory.h"

namespace plumb::semantics {

static bool fitsArray(const Form *element) {
  return element && !element->lanes.empty() &&
         llvm::all_of(llvm::enumerate(element->lanes), [&](auto entry) {
           const Scalar &lane = entry.value();
           return lane.kind != Scalar::Pointer && lane.width <= 64 &&
                  areAlike(lane, element->lanes.front()) &&
                  lane.offset * element->lanes.size() ==
                      entry.index() * element->bytes;
         });
}

void Memory::allocateArray(Address address, const Term &elements) {
  Buffer &buffer = *find(address.object());
  run.assume(fitsArray(buffer.element), Narrowing::Steps);
  if (!run.isRunning())
    return;
  buffer.array = &run.bytecode->allocate(
      elements * Term(64, std::ssize(buffer.element->lanes)),
      Word::of(RunState::garbageForBytecode(buffer.element->lanes.front())));
  buffer.array->isShared = true;
}

Array *Memory::arrayOf(Address address, ArrayRef<Scalar> scalars,
                       bool isWritten) {
  ObjectId object = address.object();
  Buffer *buffer = find(object);
  run.assume(buffer && fitsArray(buffer->element) &&
                 areAlike(scalars.front(), buffer->element->lanes.front()) &&
                 (!isOutside(object) || world[object].low == 0) &&
                 address.provenance.restriction == 0,
             Narrowing::Steps);
  if (!run.isRunning())
    return nullptr;
  run.require(buffer->isLive, "uses freed memory");
  if (isWritten)
    checkWritable(*buffer, address);
  if (!buffer->array) {
    int64_t size = buffer->bytesOfLane();
    buffer->array = &run.bytecode->preset(
        (isOutside(object) ? world[object].high : buffer->bytes) / size,
        [size, first = *buffer](int64_t lane) {
          const Scalar &scalar = first.element->lanes.front();
          return Word::of(first.image
                              ? first.image->readOnce(lane * size, scalar, lane)
                              : RunState::garbageForBytecode(scalar));
        });
    run.assume(buffer->cells.byOffset.empty() && buffer->anchor == 0,
               Narrowing::Steps);
    buffer->array->isShared = true;
  }
  return run.isRunning() ? buffer->array : nullptr;
}

std::optional<Bytecode::Place> Memory::placeOf(Address address,
                                               const Scalar &scalar,
                                               Access access, bool isWritten) {
  Array *array = arrayOf(address, scalar, isWritten);
  int64_t size = array ? find(address.object())->bytesOfLane() : 1;
  run.assume(!access.isAtomic && !access.isVolatile &&
                 address.offset % size == 0,
             Narrowing::Steps);
  if (!run.isRunning())
    return std::nullopt;
  return Bytecode::Place{*array, Term(64, address.offset / size),       {}, {},
                         {},     run.undefinedLater("is out of bounds")};
}

} // namespace plumb::semantics
