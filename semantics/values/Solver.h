// Asks Z3 whether a condition can hold.
#pragma once

#include "semantics/values/Term.h"

#include <vector>

namespace plumb::semantics {

struct Solution {
  enum Kind : uint8_t { Impossible, Found, Unknown };
  Kind kind;
  /// If one was found: a number for each of the terms that were asked about.
  std::vector<APInt> numbers = {};
};

Solution solve(const Term &condition, llvm::ArrayRef<Term> asked,
               double seconds);

/// The same value, in a form that equal values are more likely to share.
Term simplify(const Term &term);

} // namespace plumb::semantics
