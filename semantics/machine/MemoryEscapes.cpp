// What memory the world can reach, and what it does there.
#include "semantics/machine/Memory.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {

void Memory::forEachBuffer(function_ref<void(ObjectId, Buffer &)> visit) {
  for (auto &[object, buffer] : outside)
    visit(object, buffer);
  for (ObjectId object : escaped)
    visit(object, *find(object));
}

/// Whether another pointer from outside may lead to the same bytes.
bool Memory::isShared(ObjectId object, const Buffer &buffer) {
  if (!isOutside(object))
    return buffer.escaped.has_value();
  return !world[object].isExclusive && !world[object].isConstant;
}

/// Whether a declaration can write to it.
bool Memory::isReachable(ObjectId object, const Buffer &buffer) {
  if (!isOutside(object) || world[object].isConstant)
    return !isOutside(object) && buffer.escaped;
  // The caller may have left a pointer to its argument in a global.
  bool mayBeKnown = !world[object].isExclusive &&
                    (run.options.overlapsFreely || world.inputs.overlaps());
  return buffer.escaped || world[object].isPublished || mayBeKnown;
}

void Memory::scramble(ObjectId object, Buffer &buffer) {
  buffer.cells.byOffset.clear();
  buffer.image = &world.arbitraryImage(
      keyOf(isOutside(object) ? world[object].key : *buffer.escaped,
            keyOf(keyOf("epoch"), epoch)),
      buffer.element,
      llvm::formatv("{0}, after call #{1},",
                    isOutside(object) ? world[object].name : "its buffer",
                    epoch)
          .str());
}

void Memory::scramble() {
  ++epoch;
  ++changes;
  forEachBuffer([&](ObjectId object, Buffer &buffer) {
    if (isReachable(object, buffer))
      scramble(object, buffer);
    else
      world.hidShared |= world.shared.contains(object);
  });
}

const Buffer *Memory::findLeak(const Event &last) const {
  for (auto [index, buffer] : llvm::enumerate(own)) {
    auto object = static_cast<ObjectId>(2 * (index + 1));
    auto returns = [&](const Observation &value) {
      return value.holder == object ||
             (value.memref && value.memref->start.object() == object) ||
             llvm::any_of(value.lanes, [&](const Lane &lane) {
               return lane.provenance.object == object;
             });
    };
    // Deallocation passes take it that a declaration keeps no pointer.
    bool isKept = !buffer.escaped && last.memory.contains(object);
    if (buffer.kind == Buffer::Heap && buffer.isLive && !isKept &&
        llvm::none_of(last.values, returns) &&
        buffer.maker->getName().stripDialect() != "to_buffer" &&
        !buffer.maker->hasAttr("bufferization.manual_deallocation"))
      return &buffer;
  }
  return nullptr;
}

void Memory::show(Event &event) {
  bool isCall = event.kind == Event::Call;
  SmallVector<ObjectId> pending;
  auto add = [&](ObjectId object) {
    if (object != 0 && !event.memory.contains(object)) {
      event.memory.emplace(object, *find(object));
      pending.push_back(object);
    }
  };
  auto escape = [&](ObjectId object, const Term &offset) {
    add(object);
    Buffer *buffer = find(object);
    if (!isCall || !buffer || buffer->escaped ||
        buffer->kind == Buffer::Constant)
      return;
    buffer->escaped = keyOf(keyOf("escaped"), escaped.size());
    if (isOutside(object))
      return;
    escaped.push_back(object);
    // The two runs may pad their allocations differently.
    buffer->anchor = run.numberOf({offset});
  };
  auto follow = [&](const Lane &lane) {
    if (lane.provenance.object != 0)
      escape(lane.provenance.object,
             lane.bits.width() < 32 ? Term(64, int64_t{0}) : offsetOf(lane));
  };

  for (const Observation &value : event.values) {
    llvm::for_each(value.lanes, follow);
    if (value.memref && value.isByValue)
      add(value.memref->start.object());
    else if (value.memref)
      escape(value.memref->start.object(),
             Term(64, value.memref->start.offset));
  }
  if (event.kind != Event::Effect)
    forEachBuffer([&](ObjectId object, Buffer &buffer) {
      if (!isCall || isReachable(object, buffer))
        add(object);
    });
  // The list grows as pointers in memory come into view.
  for (size_t next = 0; next < pending.size(); ++next)
    for (const Cells::Cell &cell :
         llvm::make_second_range(event.memory.at(pending[next]).cells.byOffset))
      follow(cell.lane);
}

} // namespace plumb::semantics
