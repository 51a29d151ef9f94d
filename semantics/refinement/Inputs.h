// The numbers that a call gets: its arguments, their memory, and what
// declarations return.
#pragma once

#include "semantics/refinement/Witness.h"
#include "semantics/values/Layout.h"

namespace plumb::semantics {

/// The constants and the static sizes of a function. Faults lie at and near
/// them.
struct Landmarks {
  void addFrom(Operation *function);

  SmallVector<APInt> integers;
  SmallVector<APFloat> reals;
  SmallVector<int64_t> sizes;
};

/// Each number is made when it is first asked for, and is then the same for
/// both runs.
class Inputs {
public:
  struct Number {
    Term term;
    Scalar scalar;
  };

  Inputs(const Landmarks &landmarks, uint64_t seed, bool areVariables = false)
      : landmarks(&landmarks), seed(seed), areVariables(areVariables) {}
  Inputs(const Landmarks &landmarks, const Stimulus &stimulus);
  Stimulus stimulus() const;

  /// `source` is a value from outside, and `lane` counts through it or its
  /// memory.
  Term draw(uint64_t source, uint64_t lane, const Scalar &scalar);
  Term garbage(uint64_t count, unsigned width) const;
  /// For a dimension, or an offset, that is not static.
  int64_t size(uint64_t source, unsigned dimension) const;

  static uint64_t keyOf(uint64_t source, uint64_t lane) {
    return (source << 40) + lane;
  }
  std::map<uint64_t, Number> numbers;
  /// The numbers that are not made yet are to be 0.
  bool isComplete = false;

private:
  const Landmarks *landmarks;
  uint64_t seed;
  bool areVariables = false;
};

/// Numbers that are easier to read than this one, the easiest first.
SmallVector<APInt> simplerThan(const APInt &number, const Scalar &scalar);

} // namespace plumb::semantics
