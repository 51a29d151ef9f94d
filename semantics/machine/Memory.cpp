// Objects, their lives, and loads and stores.
#include "semantics/machine/Memory.h"

namespace plumb::semantics {

Address Memory::allocate(Buffer::Kind kind, int64_t bytes, int64_t alignment) {
  run.assume(bytes >= 0 && bytes < mostBytes, Narrowing::HugeObject);
  own.push_back({kind, Cells(run.layout.isBigEndian), bytes, alignment});
  own.back().maker = run.running;
  if (kind == Buffer::Stack)
    stack.push_back(&own.back());
  return {{static_cast<ObjectId>(2 * own.size())}};
}

Buffer *Memory::find(ObjectId object) {
  if (!isOutside(object))
    return object == 0 ? nullptr : &own[(object / 2) - 1];
  auto known = outside.find(object);
  if (known != outside.end())
    return &known->second;
  const OutsideObject &given = world[object];
  Buffer &buffer =
      outside
          .emplace(object, Buffer{.kind = Buffer::Outside,
                                  .cells = Cells(run.layout.isBigEndian),
                                  .element = given.element})
          .first->second;
  buffer.image = &world.arbitraryImage(given.key, given.element, given.name);
  if (epoch != 0 && isReachable(object, buffer))
    scramble(object, buffer);
  return &buffer;
}

void Memory::free(Address address) {
  Buffer *buffer = find(address.object());
  if (!buffer && address.offset == 0)
    return;
  run.require(!address.provenance.isView, "frees a view");
  run.require(
      buffer && address.offset == 0 &&
          (buffer->kind == Buffer::Heap || (buffer->kind == Buffer::Outside &&
                                            !world[address.object()].isGlobal)),
      "frees what is no allocation on the heap");
  if (!run.isRunning())
    return;
  run.require(buffer->isLive, "frees memory that was freed before");
  // Whether a buffer is live has to be known while bytecode is made.
  run.assume(!run.bytecode || run.bytecode->scope() ==
                                  (buffer->array ? buffer->array->scope : 0),
             Narrowing::Steps);
  hasFreed = true;
  // Each iteration of a parallel loop would free it.
  aliasing.check(address, 1, {0, /*isWrite=*/true});
  willChange(address, byteScalar, nullptr);
  buffer->isLive = false;
}

void Memory::unwind(size_t height) {
  while (stack.size() > height)
    stack.pop_back_val()->isLive = false;
}

Buffer *Memory::access(Address address, unsigned size, Access access) {
  Buffer *buffer = find(address.object());
  // A device may answer at an address that was made up.
  if (!buffer && address.provenance.isForged && !run.isOutput())
    run.assume(false, Narrowing::Addresses);
  if (!buffer) {
    run.stop(Ending::Undefined, "uses a pointer to no object");
    return nullptr;
  }
  if (buffer->kind == Buffer::Outside)
    run.assume(address.offset > -mostBytes && address.offset < mostBytes,
               Narrowing::HugeObject);
  run.require(hasBytes(address.object(), Term(64, address.offset), size),
              "is out of bounds");
  run.require(buffer->isLive, "uses freed memory");
  if (access.alignment > 1)
    run.require(isAligned(address, access.alignment),
                "is not aligned as it says");
  if (isShared(address.object(), *buffer)) {
    world.shared.insert(address.object());
    world.hidShared |= epoch != 0 && !isReachable(address.object(), *buffer);
    if (access.isAtomic)
      run.narrow(Narrowing::Threads);
  }
  return run.spend(2) ? buffer : nullptr;
}

Lane Memory::peek(ObjectId object, const Buffer &buffer, int64_t offset,
                  const Scalar &scalar) {
  if (buffer.array && offset % buffer.bytesOfLane() == 0 &&
      areAlike(scalar, buffer.element->lanes.front()))
    if (size_t position = offset / buffer.bytesOfLane();
        position < buffer.array->words.size())
      return buffer.array->words[position].lane(scalar);
  return buffer.cells.read(offset, scalar, [&](int64_t at, const Scalar &part) {
    if (buffer.image)
      return buffer.image->read(at - buffer.anchor, part);
    return Lane{run.choose(buffer.unwritten, keyOf(object, at), part.width)};
  });
}

void Memory::announce(StringRef name, Address address, const Scalar &scalar,
                      const Lane *lane) {
  Event event{Event::Effect, name.str(), run.running};
  Scalar pointer{Scalar::Pointer, 64}, size{Scalar::Integer, 32};
  // Only a place that the world knows of can be told from another.
  if (Buffer *buffer = find(address.object());
      buffer && (buffer->kind == Buffer::Outside || buffer->escaped))
    event.values.push_back({{pointerTo(address, 64)}, {pointer}});
  event.values.push_back({{Lane{APInt(32, scalar.bytes())}}, {size}});
  if (lane)
    event.values.push_back({{*lane}, {scalar}});
  run.record(std::move(event));
}

Lane Memory::load(Address address, const Scalar &scalar, Access how) {
  Buffer *buffer = access(address, scalar.bytes(), how);
  if (!buffer || buffer->isDormant)
    return Lane::poisonOf(scalar.width);
  if (run.bytecode) {
    std::optional<Bytecode::Place> place =
        placeOf(address, scalar, how, /*isWritten=*/false);
    return place ? run.bytecode->load(*place, scalar).front()
                 : Lane::poisonOf(scalar.width);
  }
  ++reads;
  aliasing.check(address, scalar.bytes(), {0, /*isWrite=*/false, how.isAtomic});
  if (how.isVolatile) {
    announce("a volatile load", address, scalar, nullptr);
    if (buffer->kind == Buffer::Outside)
      return world
          .arbitraryImage(keyOf(keyOf("volatile"), run.events.size()), nullptr,
                          "a volatile load")
          .read(0, scalar);
  }
  Lane lane = peek(address.object(), *buffer, address.offset, scalar);
  if (scalar.kind == Scalar::Pointer)
    return lane.provenance.object == 0 ? fromInteger(std::move(lane)) : lane;
  if (lane.provenance.object == 0)
    return lane;
  // Whether it is a whole pointer or only a part, it shows the address.
  return {toInteger(lane), lane.poison};
}

void Memory::willChange(Address address, const Scalar &scalar,
                        const Lane *lane) {
  if (!isShared(address.object(), *find(address.object())))
    return;
  world.shared.insert(address.object());
  world.wroteShared = true;
  world.promisedNoOverlap |= run.isOutput() && run.parallelDepth != 0;
  if (!run.options.overlapsFreely)
    return;
  announce("a write", address, scalar, lane);
  ++epoch;
  forEachBuffer([&](ObjectId object, Buffer &other) {
    if (object != address.object() && isShared(object, other))
      scramble(object, other);
  });
}

static bool isSame(const Lane &a, const Lane &b) {
  return a.bits.width() == b.bits.width() && eq(a.bits, b.bits).isTrue() &&
         eq(a.poison, b.poison).isTrue() && a.provenance == b.provenance &&
         a.bits.taint() == b.bits.taint();
}

void Memory::checkWritable(const Buffer &buffer, Address address) {
  run.require(!buffer.isDormant, "writes outside of an object's lifetime");
  run.require(buffer.kind != Buffer::Constant &&
                  (buffer.kind != Buffer::Outside ||
                   !world[address.object()].isConstant),
              "writes to a constant");
  if (buffer.mayBeShared) {
    run.narrow(Narrowing::Unspecified);
    run.specifiedIf(run.isOutput());
  }
}

void Memory::write(Buffer &buffer, Address address, const Scalar &scalar,
                   const Lane &lane, Access how) {
  if (run.bytecode) {
    if (std::optional<Bytecode::Place> place =
            placeOf(address, scalar, how, /*isWritten=*/true))
      run.bytecode->store(*place, lane);
    return;
  }
  checkWritable(buffer, address);
  auto old = buffer.cells.byOffset.find(address.offset);
  bool isSilent =
      old != buffer.cells.byOffset.end() && isSame(old->second.lane, lane);
  changes += !isSilent;
  aliasing.check(address, scalar.bytes(),
                 {0, /*isWrite=*/true, how.isAtomic, isSilent});
  if (how.isVolatile)
    announce("a volatile store", address, scalar, &lane);
  willChange(address, scalar, &lane);
  if (old != buffer.cells.byOffset.end() &&
      old->second.scalar.width == scalar.width)
    old->second = {lane, scalar};
  else
    buffer.cells.write(address.offset, scalar, lane);
}

void Memory::store(Address address, const Scalar &scalar, const Lane &lane,
                   Access how) {
  if (Buffer *buffer = access(address, scalar.bytes(), how))
    write(*buffer, address, scalar, lane, how);
}

Lanes Memory::load(Address address, const Form &form, Access how) {
  Lanes lanes;
  for (const Scalar &scalar : form.lanes) {
    lanes.push_back(load(address + scalar.offset, scalar, how));
    how.alignment = 1;
  }
  return lanes;
}

void Memory::store(Address address, const Form &form, ArrayRef<Lane> lanes,
                   Access how) {
  for (auto [scalar, lane] : llvm::zip(form.lanes, lanes)) {
    store(address + scalar.offset, scalar, lane, how);
    how.alignment = 1;
  }
}

void Memory::copy(Address to, Address from, int64_t bytes, Access how) {
  run.assume(!run.bytecode, Narrowing::Steps);
  SmallVector<Cells::Cell, 0> parts;
  for (int64_t done = 0; done < bytes; done += parts.back().scalar.bytes()) {
    Address source = from + done;
    Buffer *buffer = find(source.object());
    // A lane that is copied whole keeps its type, and a pointer its object.
    Scalar scalar = byteScalar;
    if (buffer)
      if (auto cell = buffer->cells.byOffset.find(source.offset);
          cell != buffer->cells.byOffset.end() &&
          cell->second.scalar.bytes() <= bytes - done)
        scalar = cell->second.scalar;
    if (!access(source, scalar.bytes(), {}))
      return;
    ++reads;
    aliasing.check(source, scalar.bytes(), {0, /*isWrite=*/false});
    parts.push_back({buffer->isDormant ? Lane::poisonOf(scalar.width)
                                       : peek(source.object(), *buffer,
                                              source.offset, scalar),
                     scalar});
  }
  if (how.isVolatile && bytes != 0)
    announce("a volatile copy", to,
             {Scalar::Integer, static_cast<unsigned>(8 * bytes)}, nullptr);
  for (const Cells::Cell &part : parts) {
    store(to, part.scalar, part.lane);
    to = to + part.scalar.bytes();
  }
}

} // namespace plumb::semantics
