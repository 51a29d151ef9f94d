#include "semantics/values/Cells.h"

namespace plumb::semantics {

std::map<int64_t, Cells::Cell>::const_iterator
Cells::firstFrom(int64_t offset) const {
  auto cell = byOffset.upper_bound(offset);
  if (cell != byOffset.begin() &&
      std::prev(cell)->first + std::prev(cell)->second.scalar.bytes() > offset)
    --cell;
  return cell;
}

bool Cells::overlaps(int64_t offset, int64_t size) const {
  auto cell = firstFrom(offset);
  return cell != byOffset.end() && cell->first < offset + size;
}

Lane Cells::byteOf(const Cell &cell, int64_t index) const {
  unsigned size = cell.scalar.bytes();
  Lane byte = cell.lane;
  // A store leaves it unspecified what fills up its last byte.
  if (unsigned spare = (8 * size) - cell.scalar.width)
    byte.bits = concat(Term(APInt(spare, 0)).openUp(taint::undef), byte.bits);
  byte.bits = byte.bits.bits(8 * (isBigEndian ? size - 1 - index : index), 8);
  return byte;
}

Lane Cells::read(int64_t offset, const Scalar &scalar, Gap gap) const {
  unsigned size = scalar.bytes();
  auto cell = firstFrom(offset);
  if (cell == byOffset.end() || cell->first >= offset + size)
    return gap(offset, scalar);
  if (cell->first == offset && cell->second.scalar.width == scalar.width)
    return cell->second.lane;
  Lanes bytes;
  for (int64_t at = offset; at < offset + size; ++at) {
    cell = firstFrom(at);
    bytes.push_back(cell != byOffset.end() && cell->first <= at
                        ? byteOf(cell->second, at - cell->first)
                        : gap(at, byteScalar));
  }
  Lane lane =
      regroup(bytes, Scalar{Scalar::Integer, 8 * size}, isBigEndian).front();
  lane.bits = lane.bits.zext(scalar.width);
  return lane;
}

void Cells::write(int64_t offset, const Scalar &scalar, const Lane &lane) {
  int64_t end = offset + scalar.bytes();
  auto cell = firstFrom(offset);
  // What is left of the cells that it overlaps stays as single bytes.
  SmallVector<std::pair<int64_t, Cell>, 0> rest;
  for (; cell != byOffset.end() && cell->first < end;
       cell = byOffset.erase(cell))
    for (int64_t byte = 0; byte < cell->second.scalar.bytes(); ++byte)
      if (int64_t at = cell->first + byte; at < offset || at >= end)
        rest.push_back({at, {byteOf(cell->second, byte), byteScalar}});
  byOffset.emplace_hint(cell, offset, Cell{lane, scalar});
  byOffset.insert(rest.begin(), rest.end());
}

} // namespace plumb::semantics
