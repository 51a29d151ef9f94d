// The numbers that a call gets: its arguments, their memory, what declarations
// give back, and the choices that its ops make.
#pragma once

#include "mlir/IR/Operation.h"
#include "semantics/values/Lane.h"
#include "semantics/world/Stimulus.h"

namespace plumb::semantics {

/// The constants and the static sizes of a function. Faults lie at and near
/// them.
struct Landmarks {
  void addFrom(Operation *function);

  SmallVector<APInt> integers;
  SmallVector<APFloat> reals;
  SmallVector<int64_t> sizes;
  /// The most elements that the static sizes give to a tensor, or to an operand
  /// of linalg.
  int64_t mostElements = 0;
  bool hasDynamicTensor = false;
};

/// Names a number by its role, and so alike in each run and each process.
using Key = uint64_t;
Key keyOf(Key whole, uint64_t part);
Key keyOf(StringRef name);

/// Each number is made when it is first asked for, and is then the same for
/// both runs.
class Inputs {
public:
  struct Number {
    Term term;
    Scalar scalar;
  };

  /// With this seed, all that is sampled takes its first way: no pointer is
  /// null, and no choice is made.
  static constexpr uint64_t plainSeed = 6;
  /// The seeds for calls as bytecode, the most telling first. Through a deep
  /// network, the bounds of errors stay tight only if the weights are small, as
  /// with
  /// the first, or mostly 0, as with the second.
  static constexpr std::array<uint64_t, 4> compiledSeeds{33, 21, 9, 10};

  /// Numbers are drawn at random, unless one of the next two is called.
  Inputs(const Landmarks &landmarks, const Stimulus &stimulus);
  Stimulus stimulus() const;
  /// From now on each number is one of the solver's variables.
  void useVariables() { areVariables = true; }
  /// From now on numbers take these bits, the lowest first.
  void spellOut(uint64_t bits) { spelling = bits; }
  /// How many bits the numbers have that were made so far.
  uint64_t bitsDrawn() const { return drawn; }

  bool hasVariables() const { return areVariables; }
  bool overlaps() const { return isOverlapping; }
  bool isCompiled() const { return compiles; }
  /// See `Stimulus`.
  unsigned cycles;
  /// Whether the trial has only small numbers.
  bool isTame() const;
  /// Whether the trial's sizes and indices are so large that a loop over them
  /// never ends.
  bool isFar() const;

  Term draw(Key key, const Scalar &scalar);
  /// As `draw`, for an element of a large tensor. It is not kept, and it is
  /// small enough for long sums.
  Term sample(Key key, const Scalar &scalar) const;
  /// For a choice that an op makes.
  Term garbage(Key key, unsigned width);

  /// The rest is always sampled, and never a variable.
  uint64_t below(Key key, uint64_t bound) const;
  /// Unlike `below`, this is random under every seed.
  uint64_t hash(Key key) const { return keyOf(seed, key); }
  /// For a dimension that is not static.
  int64_t size(Key memref, unsigned dimension, bool mayBeHuge) const;
  int64_t vscale() const;

  std::map<Key, Number> numbers;
  /// The numbers that are not made yet are to be 0.
  bool isComplete = false;
  /// On variables: so are the sizes of tensors, and the one index at which each
  /// is seen.
  bool isGeneral = false;
  /// On variables: the choices of ops are numbers all the same.
  bool samplesGarbage = false;

private:
  const Landmarks *landmarks;
  uint64_t seed;
  bool isOverlapping, compiles, areVariables = false;
  std::optional<uint64_t> spelling;
  uint64_t drawn = 0;
};

/// Numbers that are easier to read than this one, the easiest first.
SmallVector<APInt> simplerThan(const APInt &number, const Scalar &scalar);

} // namespace plumb::semantics
