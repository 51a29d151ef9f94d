// Tensors in bytecode. One that is computed lies in an array, and a view reads
// from those.
#include "semantics/machine/Tensor.h"

namespace plumb::semantics {

static Point denseStrides(ArrayRef<Term> sizes) {
  Point strides(sizes.size(), coordinate(1));
  for (size_t dimension = sizes.size(); dimension-- > 1;)
    strides[dimension - 1] = strides[dimension] * sizes[dimension];
  return strides;
}

const Tensor &Tensors::inArray(const Point &sizes, Scalars scalars,
                               Array &array) {
  Tensor &made = view(sizes, scalars, nullptr);
  made.array = &array;
  made.compute = [this, &made,
                  strides = denseStrides(sizes)](ArrayRef<Term> index) {
    return run.bytecode->load(
        {*made.array, coordinate(0), index, made.sizes, strides}, made.scalars);
  };
  return made;
}

const Tensor &Tensors::tableInArray(const Point &sizes, Scalars scalars,
                                    bool isConstant,
                                    std::function<Lanes(int64_t)> read) {
  int64_t count = *countOf(pointOf(numbersOf(sizes))),
          lanes = std::ssize(scalars);
  Array &array = isConstant
                     ? run.bytecode->preset(
                           count * lanes,
                           [read, lanes](int64_t lane) {
                             return Word::of(read(lane / lanes)[lane % lanes]);
                           })
                     : run.bytecode->allocate(coordinate(count * lanes));
  for (int64_t position = 0; !isConstant && position < count && run.spend(1);
       ++position)
    run.bytecode->store({array, coordinate(position), {}, {}, {}},
                        read(position));
  const Tensor &whole = inArray(sizes, scalars, array);
  // A shape or an index that is known has to stay so.
  return view(
      sizes, scalars, [&whole, read = std::move(read)](ArrayRef<Term> index) {
        Term position = linearize(index, whole.sizes);
        return position.isKnown() ? read(position.number().getSExtValue())
                                  : whole.at(index);
      });
}

void Tensors::write(const Tensor &target, ArrayRef<Term> index,
                    ArrayRef<Lane> lanes) {
  if (run.isRunning())
    run.bytecode->store({*target.array, coordinate(0), index, target.sizes,
                         denseStrides(target.sizes)},
                        lanes);
}

const Tensor &Tensors::stored(const Point &sizes, Scalars scalars,
                              const Compute &compute) {
  Term count = coordinate(std::ssize(scalars));
  for (const Term &size : sizes) {
    // This keeps the product from wrapping round to a small number.
    run.assume(ult(size | count, coordinate(INT32_MAX)), Narrowing::Steps);
    count = count * size;
  }
  const Tensor &made = inArray(sizes, scalars, run.bytecode->allocate(count));
  repeat(sizes,
         [&](ArrayRef<Term> index) { write(made, index, compute(index)); });
  return made;
}

const Tensor &Tensors::stored(const Tensor &tensor) {
  return stored(tensor.sizes, tensor.scalars,
                [&](ArrayRef<Term> index) { return tensor.at(index); });
}

Lanes Tensors::foldInLoops(ArrayRef<Term> sizes, Point index,
                           ArrayRef<Lane> total, Step step) {
  if (!run.isRunning())
    return Lanes(total);
  if (index.size() == sizes.size())
    return step(index, total);
  const Term &size = sizes[index.size()];
  index.push_back(coordinate(0));
  if (eq(size, coordinate(1)).isTrue())
    return foldInLoops(sizes, index, total, step);
  return run.bytecode->loop(coordinate(0), size, coordinate(1), total,
                            [&](const Term &counter, ArrayRef<Lane> carried) {
                              index.back() = counter;
                              return foldInLoops(sizes, index, carried, step);
                            });
}

void Tensors::repeat(ArrayRef<Term> sizes,
                     function_ref<void(ArrayRef<Term>)> visit) {
  if (!run.bytecode)
    return forEach(sizes, visit);
  foldInLoops(sizes, {}, {}, [&](ArrayRef<Term> index, ArrayRef<Lane>) {
    visit(index);
    return Lanes();
  });
}

void Tensors::update(ArrayRef<const Tensor *> targets,
                     ArrayRef<const Tensor *> contents) {
  struct Patch {
    const Tensor &target;
    Box box;
    const Tensor &elements;
  };
  // The new elements may be read from any of the targets.
  std::vector<Patch> patches;
  for (auto [target, whole] : llvm::zip(targets, contents)) {
    run.assume(areEqual(target->sizes, whole->sizes), Narrowing::Steps);
    const Tensor *bottom = whole;
    while (bottom->under)
      bottom = bottom->under;
    for (const Tensor *top = whole; top && top->array != target->array;
         top = top->under) {
      bool isPatch = bottom->array == target->array;
      Box box = isPatch ? *top->box
                        : Box{Point(top->rank(), coordinate(0)), top->sizes,
                              Point(top->rank(), coordinate(1))};
      patches.push_back(
          {*target, box,
           stored(box.sizes, top->scalars, [&](ArrayRef<Term> inner) {
             return isPatch ? top->compute(box.toOuter(inner)) : top->at(inner);
           })});
      if (!isPatch)
        break;
    }
  }
  for (const Patch &patch : llvm::reverse(patches))
    repeat(patch.box.sizes, [&](ArrayRef<Term> inner) {
      write(patch.target, patch.box.toOuter(inner), patch.elements.at(inner));
    });
}

} // namespace plumb::semantics
