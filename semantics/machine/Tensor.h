// A tensor is its sizes, and a function from an index to an element.
//
// So one element can be computed without the rest, and sizes and indices may be
// the solver's variables. In a frame, a tensor is one lane: its *handle*.
#pragma once

#include "semantics/machine/RunState.h"

namespace plumb::semantics {

class Tensors;

inline Term coordinate(int64_t number) { return {64, number}; }
Point pointOf(ArrayRef<int64_t> numbers);
/// Unset unless all the sizes are known. It saturates at `mostBytes`.
std::optional<int64_t> countOf(ArrayRef<Term> sizes);
Term isWithin(ArrayRef<Term> index, ArrayRef<Term> sizes);
Term areEqual(ArrayRef<Term> one, ArrayRef<Term> other);
/// Both go by row-major order.
Term linearize(ArrayRef<Term> index, ArrayRef<Term> sizes);
Point delinearize(Term position, ArrayRef<Term> sizes);

/// The elements that a slice has of a tensor. No stride is 0.
struct Box {
  Point offsets, sizes, strides;

  Term contains(ArrayRef<Term> outer) const;
  /// It goes by the first and the last element in each dimension.
  Term mayOverlap(const Box &other) const;
  Point toOuter(ArrayRef<Term> inner) const;
  Point toInner(ArrayRef<Term> outer) const;
};

struct Tensor {
  /// It must have no undefined behaviour and no effect, since nothing says when
  /// it is called, or whether. On variables, the index may be out of bounds.
  using Compute = std::function<Lanes(ArrayRef<Term> index)>;

  /// Poison if the index is out of bounds.
  Lanes at(ArrayRef<Term> index) const;
  size_t rank() const { return sizes.size(); }

  Tensors &owner;
  Lane handle;
  Point sizes;
  /// Of one element.
  SmallVector<Scalar, 2> scalars;
  Compute compute;
  /// If these are set, `compute` is for the box, and the rest lies under it.
  const Tensor *under = nullptr;
  std::unique_ptr<Box> box = nullptr;

  /// The elements that have been computed, by position or else by their terms.
  struct Memo {
    DenseMap<int64_t, size_t> byPosition;
    std::map<std::vector<Z3_ast>, size_t> byTerms;
    std::vector<Lane> lanes;
  };
  std::unique_ptr<Memo> memo = nullptr;
  /// In a run as bytecode: its elements, in row-major order.
  Array *array = nullptr;
};

/// The tensors of one run. None of them ever changes.
class Tensors {
public:
  using Compute = Tensor::Compute;
  using Scalars = ArrayRef<Scalar>;

  explicit Tensors(RunState &run) : run(run) {}

  /// For a tensor whose elements cost nothing to find again.
  Tensor &view(Point sizes, Scalars scalars, Compute compute);
  /// Each element is computed at most once. Unless `isTotal`, that may be
  /// undefined or have an effect, and so happens now, for all.
  const Tensor &computed(Point sizes, Scalars scalars, Compute compute,
                         bool isTotal = true);
  /// `read` takes a position. If there are many, the solver sees an unknown
  /// function of this name, or gives up if there is no name.
  const Tensor &table(const Point &sizes, Scalars scalars, std::string name,
                      std::function<Lanes(int64_t)> read);
  const Tensor &listed(const Point &sizes, Scalars scalars,
                       ArrayRef<Lane> elements);
  const Tensor &unwritten(const Point &sizes, Scalars scalars);
  /// `compute` gets an index of `under` that lies in the box.
  const Tensor &patched(const Tensor &under, Box box, Compute compute);
  /// With other elements at these positions.
  const Tensor &patched(const Tensor &under, std::map<int64_t, Lanes> elements);

  /// A handle whose use is undefined behaviour, for this reason.
  Lane undefined(std::string reason);

  const Tensor &find(const Lane &handle, Type type);
  /// A tensor that does not have the sizes of its type is undefined behaviour.
  Lane handleOf(const Tensor &tensor, Type type);
  /// The lanes of one element of a tensor of this type.
  Scalars scalarsOf(Type type) const;

  /// Poison is undefined behaviour.
  Term coordinateOf(const Lane &lane);
  Point coordinatesOf(ArrayRef<Lane> lanes);
  Lanes lanesOf(ArrayRef<Term> coordinates) const;
  Shape numbersOf(ArrayRef<Term> coordinates);
  /// Visits each index in row-major order, for as long as the run goes on.
  void forEach(ArrayRef<Term> sizes, function_ref<void(ArrayRef<Term>)> visit);
  Lanes elementsOf(const Tensor &tensor);

  /// On numbers, only one of the two is computed.
  Lanes either(const Term &condition, function_ref<Lanes()> yes,
               function_ref<Lanes()> no);
  /// Hands `total` through `step`, for each index in row-major order. `step`
  /// has to be as total as a `Compute`.
  using Step = function_ref<Lanes(ArrayRef<Term> index, ArrayRef<Lane> total)>;
  Lanes fold(ArrayRef<Term> sizes, Lanes total, Step step);

  /// As `forEach`, but in bytecode `visit` is called once, for the body of a
  /// loop.
  void repeat(ArrayRef<Term> sizes, function_ref<void(ArrayRef<Term>)> visit);

  /// The rest is for bytecode. These two give a tensor with an array of its
  /// own.
  const Tensor &stored(const Point &sizes, Scalars scalars,
                       const Compute &compute);
  const Tensor &stored(const Tensor &tensor);
  /// The next two change arrays, for a tensor that is still being made or that
  /// a loop carries.
  void write(const Tensor &target, ArrayRef<Term> index, ArrayRef<Lane> lanes);
  void update(ArrayRef<const Tensor *> targets,
              ArrayRef<const Tensor *> contents);

  RunState &run;
  /// The most elements that any tensor has had.
  int64_t largest = 0;

private:
  friend Tensor;
  Lanes foldAbstractly(ArrayRef<Term> sizes, Lanes total, Step step);
  Lanes foldInLoops(ArrayRef<Term> sizes, Point index, ArrayRef<Lane> total,
                    Step step);
  const Tensor &inArray(const Point &sizes, Scalars scalars, Array &array);
  const Tensor &tableInArray(const Point &sizes, Scalars scalars,
                             bool isConstant,
                             std::function<Lanes(int64_t)> read);
  const Tensor &allPoison(Type type);

  std::deque<Tensor> all;
  /// By the numbers of their handles, less one.
  std::map<uint64_t, std::string> faults;
  /// How many elements, and how many abstract folds, are under way.
  unsigned depth = 0, foldDepth = 0;
  unsigned unwrittenCount = 0;
};

Lanes poisonOf(ArrayRef<Scalar> scalars);
/// An element of which the solver knows only that it depends on the index.
Lanes unknownElement(const Twine &name, ArrayRef<Term> index,
                     ArrayRef<Scalar> scalars);

} // namespace plumb::semantics
