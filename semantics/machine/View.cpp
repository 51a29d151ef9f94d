#include "semantics/machine/View.h"

namespace plumb::semantics {

View::View(Machine &machine, Type type, ArrayRef<Lane> lanes)
    : machine(machine),
      element(machine.layout.formOf(cast<MemRefType>(type).getElementType())),
      allocated(machine.numberOf(lanes[0])),
      aligned(machine.numberOf(lanes[1])), offset(machine.numberOf(lanes[2])) {
  size_t rank = (lanes.size() - 3) / 2;
  for (size_t dimension = 0; dimension < rank; ++dimension) {
    sizes.push_back(machine.numberOf(lanes[3 + dimension]));
    strides.push_back(machine.numberOf(lanes[3 + rank + dimension]));
  }
}

View::View(Machine &machine, MemRefType type, Shape given)
    : machine(machine), element(machine.layout.formOf(type.getElementType())),
      sizes(std::move(given)) {
  (void)type.getStridesAndOffset(strides, offset);
  if (ShapedType::isDynamic(offset))
    offset = 0;
  uint64_t dense = 1;
  for (auto [size, stride] : llvm::reverse(llvm::zip(sizes, strides))) {
    machine.assume(
        Term::truth(static_cast<uint64_t>(size) < Machine::mostBytes &&
                    dense < Machine::mostBytes));
    if (ShapedType::isDynamic(stride))
      stride = static_cast<int64_t>(dense);
    dense = static_cast<uint64_t>(stride) * size;
  }
}

View &View::allocate(Buffer::Kind kind, Buffer::Contents contents) {
  uint64_t count = offset + 1;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    machine.assume(Term::truth(stride >= 0 && offset >= 0));
    count = llvm::SaturatingMultiplyAdd<uint64_t>(
        std::max<int64_t>(size - 1, 0), stride, count);
  }
  allocated = aligned =
      machine.allocate({kind, llvm::SaturatingMultiply(count, element->bytes),
                        element, std::move(contents)});
  return *this;
}

Lanes View::lanes() const {
  Lanes all{{APInt(pointerWidth, allocated)},
            {APInt(pointerWidth, aligned)},
            machine.index(offset)};
  for (int64_t number : llvm::concat<const int64_t>(sizes, strides))
    all.push_back(machine.index(number));
  return all;
}

bool View::conformsTo(MemRefType type) {
  auto [wantedStrides, wantedOffset] = type.getStridesAndOffset();
  bool conforms = true;
  auto hold = [&](int64_t &actual, int64_t wanted, bool matters) {
    if (ShapedType::isDynamic(wanted))
      return;
    conforms &= std::exchange(actual, wanted) == wanted || !matters;
  };
  hold(offset, wantedOffset, /*matters=*/true);
  for (auto [dimension, size] : llvm::enumerate(sizes)) {
    hold(size, type.getDimSize(dimension), /*matters=*/true);
    hold(strides[dimension], wantedStrides[dimension], size > 1);
  }
  // The identity layout is dense, even where its strides are not static.
  if (type.getLayout().isIdentity()) {
    uint64_t dense = 1;
    for (auto [size, stride] : llvm::reverse(llvm::zip(sizes, strides))) {
      hold(stride, static_cast<int64_t>(dense), size > 1);
      dense *= size;
    }
  }
  return conforms;
}

bool View::contains(ArrayRef<int64_t> index) const {
  return llvm::equal(index, sizes, [](int64_t at, int64_t size) {
    return at >= 0 && at < size;
  });
}

uint64_t View::addressOf(ArrayRef<int64_t> index) const {
  machine.require(Term::truth(contains(index)), "is out of bounds");
  uint64_t position = offset;
  for (auto [at, stride] : llvm::zip(index, strides))
    position += static_cast<uint64_t>(at) * stride;
  // Otherwise a wild view might reach into another buffer.
  machine.require(
      Term::truth(position + Machine::mostBytes < 2 * Machine::mostBytes &&
                  (aligned + (position * element->bytes)) >> 32 ==
                      aligned >> 32),
      "is out of bounds");
  return aligned + (position * element->bytes);
}

uint64_t View::addressOf(ArrayRef<Lane> index) const {
  Shape numbers;
  for (auto [lane, size] : llvm::zip(index, sizes))
    numbers.push_back(machine.indexBelow(lane, size));
  return addressOf(numbers);
}

Lanes View::loadAll() const {
  Lanes all;
  forEachIndex(sizes, [&](ArrayRef<int64_t> index) {
    all.append(machine.load(addressOf(index), *element));
    return machine.spend(1);
  });
  return all;
}

void View::storeAll(ArrayRef<Lane> all) const {
  forEachIndex(sizes, [&](ArrayRef<int64_t> index) {
    if (!machine.spend(1))
      return false;
    machine.store(addressOf(index), *element, all);
    all = all.drop_front(element->lanes.size());
    return true;
  });
}

} // namespace plumb::semantics
