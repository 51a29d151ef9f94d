// Asks Z3 whether a condition can hold.
//
// The limit is a count of Z3's own steps, and each question has a context to
// itself. So an answer depends neither on the machine's load nor on what was
// asked before.
#pragma once

#include "semantics/values/Term.h"

#include <vector>

namespace plumb::semantics {

struct Solution {
  enum Kind : uint8_t { Impossible, Found, OutOfSteps, Error };
  Kind kind;
  /// If one was found: a number for each of the terms that were asked about.
  std::vector<APInt> numbers = {};
  std::string error = {};
};

/// An error while the condition was built is an error of the solution too.
Solution solve(const Term &condition, llvm::ArrayRef<Term> asked,
               uint64_t steps);

/// The term's value, in a form that equal values are more likely to share.
Term simplify(const Term &term);
/// The term, with each of `from` replaced by its partner in `to`.
Term substitute(const Term &term, llvm::ArrayRef<Term> from,
                llvm::ArrayRef<Term> to);

} // namespace plumb::semantics
