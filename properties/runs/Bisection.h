// Finds the stretch of a run after which a predicate holds, and stays so.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

namespace plumb {

class Bisection {
public:
  /// The predicate is false after the first of these stretches, and true after
  /// the second. -1 stands for the start of the run.
  Bisection(ptrdiff_t good, ptrdiff_t bad) : lastGood(good), bads{bad} {}

  ptrdiff_t good() const { return lastGood; }
  ptrdiff_t bad() const { return *bads.upper_bound(lastGood); }

  /// Up to `count` stretches that are worth asking about, spread evenly.
  std::vector<ptrdiff_t>
  pick(size_t count,
       llvm::function_ref<bool(ptrdiff_t)> isEligible = nullptr) const {
    std::vector<ptrdiff_t> open, picked;
    for (ptrdiff_t index = good() + 1, end = bad(); index < end; ++index)
      if (!undecided.contains(index) && (!isEligible || isEligible(index)))
        open.push_back(index);
    for (size_t part = 1; part <= count && open.size() > count; ++part)
      picked.push_back(open[part * open.size() / (count + 1)]);
    return picked.empty() ? open : picked;
  }

  /// `holds` is unset if there is no telling after that stretch.
  void record(ptrdiff_t index, std::optional<bool> holds) {
    if (holds == false)
      lastGood = std::max(lastGood, index);
    else
      (holds ? bads : undecided).insert(index);
  }

private:
  ptrdiff_t lastGood;
  std::set<ptrdiff_t> bads, undecided;
};

} // namespace plumb
