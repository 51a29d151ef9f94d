// Arithmetic on the indices and the sizes of tensors.
#include "semantics/machine/Tensor.h"

namespace plumb::semantics {

Point pointOf(ArrayRef<int64_t> numbers) {
  return llvm::map_to_vector<4>(numbers, coordinate);
}

std::optional<int64_t> countOf(ArrayRef<Term> sizes) {
  uint64_t count = 1;
  for (const Term &size : sizes) {
    if (!size.isKnown())
      return std::nullopt;
    count = llvm::SaturatingMultiply(count, size.number().getZExtValue());
  }
  return std::min<uint64_t>(count, mostBytes);
}

Term isWithin(ArrayRef<Term> index, ArrayRef<Term> sizes) {
  Term isInside = Term::truth(true);
  for (auto [at, size] : llvm::zip(index, sizes))
    isInside = isInside & ult(at, size);
  return isInside;
}

Term areEqual(ArrayRef<Term> one, ArrayRef<Term> other) {
  Term isSame = Term::truth(one.size() == other.size());
  for (auto [a, b] : llvm::zip(one, other))
    isSame = isSame & eq(a, b);
  return isSame;
}

Term linearize(ArrayRef<Term> index, ArrayRef<Term> sizes) {
  Term position = index.empty() ? coordinate(0) : index.front();
  for (size_t dimension = 1; dimension < index.size(); ++dimension)
    position = (position * sizes[dimension]) + index[dimension];
  return position;
}

Point delinearize(Term position, ArrayRef<Term> sizes) {
  Point index(sizes.size());
  for (size_t dimension = sizes.size(); dimension-- > 1;) {
    index[dimension] = urem(position, sizes[dimension]);
    position = udiv(position, sizes[dimension]);
  }
  if (!index.empty())
    index.front() = position;
  return index;
}

static bool isOne(const Term &term) {
  return term.isKnown() && term.number().isOne();
}

Term Box::contains(ArrayRef<Term> outer) const {
  Term isInside = Term::truth(true);
  for (auto [at, offset, size, stride] :
       llvm::zip(outer, offsets, sizes, strides)) {
    Term distance = at - offset;
    isInside =
        isInside & (isOne(stride) ? ult(distance, size)
                                  : isZero(srem(distance, stride)) &
                                        ult(sdiv(distance, stride), size));
    if (isInside.isFalse())
      break;
  }
  return isInside;
}

Term Box::mayOverlap(const Box &other) const {
  Term meets = Term::truth(true);
  for (size_t dimension = 0; dimension < sizes.size() && !meets.isFalse();
       ++dimension) {
    auto endsOf = [&](const Box &box) {
      Term first = box.offsets[dimension],
           isBackwards = box.strides[dimension].isNegative(),
           last = first + ((box.sizes[dimension] - coordinate(1)) *
                           box.strides[dimension]);
      meets = meets & ~isZero(box.sizes[dimension]);
      return std::pair(select(isBackwards, last, first),
                       select(isBackwards, first, last));
    };
    auto [low, high] = endsOf(*this);
    auto [otherLow, otherHigh] = endsOf(other);
    meets = meets & ~slt(high, otherLow) & ~slt(otherHigh, low);
    // Like strides may interleave.
    if (const Term &stride = strides[dimension];
        eq(stride, other.strides[dimension]).isTrue())
      meets = meets & isZero(srem(low - otherLow, stride));
  }
  return meets;
}

Point Box::toOuter(ArrayRef<Term> inner) const {
  Point outer;
  for (auto [at, offset, stride] : llvm::zip(inner, offsets, strides))
    outer.push_back(offset + (isOne(stride) ? at : at * stride));
  return outer;
}

Point Box::toInner(ArrayRef<Term> outer) const {
  Point inner;
  for (auto [at, offset, stride] : llvm::zip(outer, offsets, strides))
    inner.push_back(isOne(stride) ? at - offset : sdiv(at - offset, stride));
  return inner;
}

Term Tensors::coordinateOf(const Lane &lane) {
  return lane.bits.isKnown() ? coordinate(run.numberOf(lane))
                             : run.defined(lane).sext(64);
}

Point Tensors::coordinatesOf(ArrayRef<Lane> lanes) {
  return llvm::map_to_vector<4>(
      lanes, [&](const Lane &lane) { return coordinateOf(lane); });
}

Lanes Tensors::lanesOf(ArrayRef<Term> coordinates) const {
  return llvm::map_to_vector<4>(coordinates, [&](const Term &term) {
    return Lane{term.sext(run.layout.indexWidth)};
  });
}

Shape Tensors::numbersOf(ArrayRef<Term> coordinates) {
  return llvm::map_to_vector<4>(
      coordinates, [&](const Term &term) { return run.numberOf({term}); });
}

void Tensors::forEach(ArrayRef<Term> sizes,
                      function_ref<void(ArrayRef<Term>)> visit) {
  Shape shape = numbersOf(sizes);
  // A loop that is bound to run past the limit need not begin.
  if (!run.spend(*countOf(pointOf(shape))))
    return;
  forEachIndex(shape, [&](ArrayRef<int64_t> index) {
    visit(pointOf(index));
    return run.isRunning();
  });
}

} // namespace plumb::semantics
