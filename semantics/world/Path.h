// The ways that a run takes where it could take several. Run after run,
// `advance` goes through all of them.
#pragma once

#include "semantics/values/Lane.h"
#include "llvm/ADT/DenseMap.h"

namespace plumb::semantics {

class Path {
public:
  /// The way at the next fork: false on the first path that gets there, and
  /// true on a later one. Unset if the path has too many forks.
  std::optional<bool> fork();
  /// The way for a condition on variables.
  std::optional<bool> decide(const Term &condition);
  /// Records that a term is this number on the rest of the path.
  void pin(const Term &term, const Term &number);
  /// The term, with the numbers that are pinned in it.
  Term evaluate(const Term &term) const;

  /// Moves on to the next path. Returns false after the last.
  bool advance();

  /// When a run on variables takes this path.
  Term condition = Term::truth(true);

private:
  SmallVector<bool> ways;
  size_t next = 0;
  DenseMap<Z3_ast, bool> decided;
  SmallVector<Term> pinned, numbers;
};

} // namespace plumb::semantics
