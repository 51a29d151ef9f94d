#include "semantics/machine/View.h"

namespace plumb::semantics {

int64_t multiplyAdd(Machine &machine, int64_t a, int64_t b, int64_t c) {
  int64_t result = 0;
  machine.assume(!llvm::MulOverflow(a, b, result) &&
                     !llvm::AddOverflow(result, c, result),
                 Narrowing::HugeObject);
  return machine.isRunning() ? result : 0;
}

View::View(Machine &machine, Type type, ArrayRef<Lane> lanes)
    : machine(machine),
      element(machine.layout.formOf(cast<MemRefType>(type).getElementType())),
      allocated(lanes[0]), aligned(machine.memory.resolve(lanes[1])),
      offset(machine.numberOf(lanes[2])) {
  size_t rank = (lanes.size() - 3) / 2;
  for (size_t dimension = 0; dimension < rank; ++dimension) {
    sizes.push_back(machine.numberOf(lanes[3 + dimension]));
    strides.push_back(machine.numberOf(lanes[3 + rank + dimension]));
  }
}

View::View(Machine &machine, MemRefType type, Shape given)
    : machine(machine), element(machine.layout.formOf(type.getElementType())),
      allocated{APInt(machine.layout.formOf(type)->lanes[0].width, 0)},
      sizes(std::move(given)) {
  Layout::Strides wanted = machine.layout.stridesOf(type);
  strides = std::move(wanted.strides);
  offset = ShapedType::isDynamic(wanted.offset) ? 0 : wanted.offset;
  int64_t dense = 1;
  for (auto [size, stride] : llvm::reverse(llvm::zip(sizes, strides))) {
    machine.specifiedIf(size >= 0);
    if (ShapedType::isDynamic(stride))
      stride = dense;
    dense = multiplyAdd(machine, stride, size);
  }
}

int64_t View::bytes() const {
  int64_t last = offset;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    last = multiplyAdd(machine, std::max<int64_t>(size - 1, 0),
                       std::max<int64_t>(stride, 0), last);
  int64_t count = llvm::is_contained(sizes, 0) ? offset : last + 1;
  machine.assume(llvm::isIntN(machine.layout.indexWidth, count) &&
                     count < mostBytes,
                 Narrowing::HugeObject);
  return multiplyAdd(machine, count, element->bytes);
}

View &View::placeAt(Address address) {
  aligned = address;
  allocated = machine.memory.pointerTo(address, allocated.bits.width());
  return *this;
}

View &View::allocate(Buffer::Kind kind, int64_t alignment) {
  machine.specifiedIf(offset >= 0 && llvm::all_of(strides, [](int64_t stride) {
                        return stride >= 0;
                      }));
  placeAt(machine.memory.allocate(
      kind, bytes(), std::max(alignment, element->preferredAlignment)));
  Buffer &buffer = *machine.memory.find(aligned.object());
  buffer.element = element;
  buffer.unwritten = taint::unwritten;
  if (machine.bytecode && kind != Buffer::Global)
    machine.memory.allocateArray(aligned,
                                 Term(64, buffer.bytes / element->bytes));
  return *this;
}

Lanes View::lanes() const {
  Lanes all{allocated,
            machine.memory.pointerTo(aligned, allocated.bits.width()),
            machine.index(offset)};
  for (int64_t number : llvm::concat<const int64_t>(sizes, strides))
    all.push_back(machine.index(number));
  return all;
}

Strided View::strided() const {
  return {aligned + multiplyAdd(machine, offset, element->bytes), element,
          sizes, strides};
}

bool View::conformsTo(MemRefType type) {
  auto [wantedStrides, wantedOffset] = machine.layout.stridesOf(type);
  bool conforms = true;
  auto hold = [&](int64_t &actual, int64_t wanted, bool matters) {
    if (ShapedType::isDynamic(wanted))
      return;
    conforms &= std::exchange(actual, wanted) == wanted || !matters;
  };
  bool isEmpty = llvm::is_contained(sizes, 0);
  hold(offset, wantedOffset, !isEmpty);
  for (auto [dimension, size] : llvm::enumerate(sizes)) {
    hold(size, type.getDimSize(dimension), /*matters=*/true);
    hold(strides[dimension], wantedStrides[dimension], size > 1 && !isEmpty);
  }
  // The identity layout is dense, even where its strides are not static.
  if (type.getLayout().isIdentity()) {
    uint64_t dense = 1;
    for (auto [size, stride] : llvm::reverse(llvm::zip(sizes, strides))) {
      hold(stride, static_cast<int64_t>(dense), size > 1 && !isEmpty);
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

Address View::addressOf(ArrayRef<int64_t> index) const {
  machine.require(contains(index), "is out of bounds");
  int64_t position = offset;
  for (auto [at, stride] : llvm::zip(index, strides))
    position = multiplyAdd(machine, at, stride, position);
  Address address = aligned + multiplyAdd(machine, position, element->bytes);
  machine.memory.relyOnAlignment(address, element->preferredAlignment);
  return address;
}

Address View::addressOf(ArrayRef<Lane> index) const {
  Shape numbers;
  for (auto [lane, size] : llvm::zip(index, sizes))
    numbers.push_back(machine.indexBelow(lane, size));
  return addressOf(numbers);
}

Lanes View::loadAll() const {
  Lanes all;
  forEachIndex(sizes, [&](ArrayRef<int64_t> index) {
    all.append(machine.memory.load(addressOf(index), *element));
    return machine.spend(1);
  });
  return all;
}

void View::storeAll(ArrayRef<Lane> all) const {
  forEachIndex(sizes, [&](ArrayRef<int64_t> index) {
    if (!machine.spend(1))
      return false;
    machine.memory.store(addressOf(index), *element, all);
    all = all.drop_front(element->lanes.size());
    return true;
  });
}

} // namespace plumb::semantics
