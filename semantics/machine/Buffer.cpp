#include "semantics/machine/Buffer.h"

namespace plumb::semantics {

static Lane byteOf(const Lane &lane, unsigned size, unsigned index) {
  return {lane.bits.zext(8 * size).bits(8 * index, 8), lane.poison};
}

std::optional<std::pair<uint64_t, Buffer::Cell>>
Buffer::find(uint64_t offset) const {
  if (auto after = cells.upper_bound(offset); after != cells.begin())
    if (auto cell = std::prev(after); offset < cell->first + cell->second.size)
      return *cell;
  if (!contents)
    return std::nullopt;
  uint64_t index = offset / element->bytes, within = offset % element->bytes;
  const Scalar *lane =
      std::ranges::upper_bound(element->lanes, within, {}, &Scalar::offset) - 1;
  if (within >= lane->offset + lane->bytes())
    return std::nullopt;
  return {{offset - within + lane->offset,
           {contents((index * element->lanes.size()) +
                     (lane - element->lanes.begin())),
            lane->bytes()}}};
}

Lane Buffer::read(uint64_t offset, const Scalar &scalar,
                  Uninitialised uninitialised) const {
  unsigned size = scalar.bytes();
  auto whole = find(offset);
  auto next = cells.upper_bound(offset);
  bool isOverwritten = next != cells.end() && next->first < offset + size;
  if (whole && whole->first == offset && whole->second.size == size &&
      !isOverwritten)
    return {whole->second.lane.bits.zext(scalar.width),
            whole->second.lane.poison};
  Lanes parts;
  for (uint64_t byte = offset; byte < offset + size; ++byte) {
    auto found = find(byte);
    parts.push_back(found ? byteOf(found->second.lane, found->second.size,
                                   byte - found->first)
                          : uninitialised(8));
  }
  return regroup(parts, scalar).front();
}

void Buffer::write(uint64_t offset, const Lane &lane, unsigned size) {
  auto cell = cells.upper_bound(offset);
  if (cell != cells.begin() &&
      std::prev(cell)->first + std::prev(cell)->second.size > offset)
    --cell;
  // What is left of the cells that it overlaps stays as single bytes.
  SmallVector<std::pair<uint64_t, Cell>, 0> rest;
  for (; cell != cells.end() && cell->first < offset + size;
       cell = cells.erase(cell))
    for (unsigned byte = 0; byte < cell->second.size; ++byte)
      if (uint64_t place = cell->first + byte;
          place < offset || place >= offset + size)
        rest.push_back(
            {place, {byteOf(cell->second.lane, cell->second.size, byte), 1}});
  cells.emplace_hint(cell, offset, Cell{lane, size});
  cells.insert(rest.begin(), rest.end());
}

void Buffer::addWritten(uint64_t size,
                        SmallVectorImpl<uint64_t> &elements) const {
  for (const auto &[offset, cell] : cells)
    for (uint64_t index = offset / size; index * size < offset + cell.size;
         ++index)
      elements.push_back(index);
}

} // namespace plumb::semantics
