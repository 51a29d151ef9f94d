#include "semantics/world/World.h"

#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {

Lane Image::read(int64_t offset, const Scalar &scalar) {
  auto fill = [&](int64_t at, const Scalar &part, std::optional<int64_t> lane) {
    Lane made = make(at, part, lane);
    cells.write(at, part, made);
    return made;
  };
  int64_t end = offset + scalar.bytes();
  for (int64_t index = element ? llvm::divideFloorSigned(offset, element->bytes)
                               : 0;
       element && index * element->bytes < end; ++index) {
    int64_t start = index * element->bytes;
    ArrayRef<Scalar> lanes = element->lanes;
    for (const Scalar *lane = llvm::partition_point(
             lanes,
             [&](const Scalar &each) {
               return start + each.offset + each.bytes() <= offset;
             });
         lane != lanes.end() && start + lane->offset < end; ++lane)
      if (!cells.overlaps(start + lane->offset, lane->bytes()))
        fill(start + lane->offset, *lane,
             (index * std::ssize(lanes)) + (lane - lanes.begin()));
  }
  return cells.read(offset, scalar, [&](int64_t at, const Scalar &part) {
    return fill(at, part, std::nullopt);
  });
}

/// Objects lie so far apart that an address tells which one it is in.
static unsigned bitsOfOffset(unsigned width) {
  return width - (width * 5 / 16);
}

APInt World::baseOf(ObjectId object, unsigned width) {
  return APInt(width, object).shl(bitsOfOffset(width));
}

std::pair<ObjectId, int64_t> World::locate(const APInt &address) {
  unsigned width = address.getBitWidth(), bits = bitsOfOffset(width);
  auto object =
      static_cast<ObjectId>((address + APInt::getOneBitSet(width, bits - 1))
                                .lshr(bits)
                                .getZExtValue());
  return {object, (address - baseOf(object, width)).getSExtValue()};
}

Address World::place(OutsideObject wanted) {
  auto [known, isNew] = places.try_emplace(wanted.key);
  Address &address = known->second;
  if (!isNew)
    return address;
  SmallVector<ObjectId> hosts;
  if (inputs.overlaps() && !wanted.isExclusive && !wanted.isConstant)
    for (auto [index, other] : llvm::enumerate(objects))
      if (!other.isExclusive && !other.isGlobal && !other.isConstant &&
          (other.element == wanted.element || !other.element ||
           !wanted.element))
        hosts.push_back((2 * index) + 1);
  if (hosts.empty() || inputs.below(keyOf(wanted.key, 1), 4) == 3) {
    address.provenance.object = (2 * objects.size()) + 1;
    objects.push_back(std::move(wanted));
    return address;
  }

  address.provenance.object =
      hosts[inputs.below(keyOf(wanted.key, 2), hosts.size())];
  OutsideObject &host = (*this)[address.object()];
  int64_t step = wanted.element ? wanted.element->bytes : 4;
  if (!wanted.isGlobal)
    address.offset =
        step * std::array{0, 1, 0, -1}[inputs.below(keyOf(wanted.key, 3), 4)];
  host.low = std::min(host.low, address.offset + wanted.low);
  host.high = std::max(host.high, address.offset + wanted.high);
  host.isPublished |= wanted.isPublished;
  if (wanted.alignment.modulus > host.alignment.modulus)
    host.alignment = {wanted.alignment.modulus,
                      -address.offset & (wanted.alignment.modulus - 1)};
  overlap += llvm::formatv(
      "{0}{1} starts {2} {3}", overlap.empty() ? "" : " and ", wanted.name,
      address.offset == 0
          ? "at"
          : llvm::formatv("{0} bytes {1}", step,
                          address.offset > 0 ? "into" : "before")
                .str(),
      host.name);
  return address;
}

Lane World::makePointer(OutsideObject wanted, unsigned width) {
  if (inputs.below(keyOf(wanted.key, 0), 12) == 1)
    return {APInt(width, 0)};
  wanted.mayBeNull = true;
  Address address = place(std::move(wanted));
  return {Term(baseOf(address.object(), width)) + Term(width, address.offset),
          {},
          address.provenance};
}

Image &World::arbitraryImage(Key key, const Form *element, StringRef name) {
  if (auto known = images.find(key); known != images.end())
    return known->second;
  auto make = [this, key, name = name.str()](int64_t offset,
                                             const Scalar &scalar,
                                             std::optional<int64_t>) {
    Key part = keyOf(keyOf(key, offset), scalar.width);
    if (scalar.kind != Scalar::Pointer)
      return Lane{inputs.isCompiled() ? inputs.sample(part, scalar)
                                      : inputs.draw(part, scalar)};
    return makePointer(
        {.name = llvm::formatv("what byte {0} of {1} points to", offset, name),
         .key = part,
         .isPublished = true},
        scalar.width);
  };
  Image &image = images.try_emplace(key, layout, element, make).first->second;
  image.name = name;
  return image;
}

Image &World::constantImage(const void *identity, const Form *element,
                            Image::Maker &&make) {
  Key key = keyOf(reinterpret_cast<uintptr_t>(identity), element->bytes);
  return images.try_emplace(key, layout, element, std::move(make))
      .first->second;
}

bool World::dependsOnOverlap() {
  return hidShared || (wroteShared && shared.size() > 1 &&
                       llvm::any_of(shared, [&](ObjectId object) {
                         return isOutside(object) && !(*this)[object].isGlobal;
                       }));
}

} // namespace plumb::semantics
