#include "properties/runs/Bisection.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

/// Returns how many rounds it took.
unsigned bisectAll(Bisection &bisection, size_t width,
                   llvm::function_ref<std::optional<bool>(ptrdiff_t)> holds) {
  unsigned rounds = 0;
  for (; !bisection.pick(width).empty(); ++rounds)
    for (ptrdiff_t index : bisection.pick(width))
      bisection.record(index, holds(index));
  return rounds;
}

TEST(Bisection, FindsTheFirstStretchInFewRounds) {
  for (auto [width, mostRounds] : {std::pair(1U, 8U), {15U, 2U}})
    for (ptrdiff_t first = 0; first < 200; ++first) {
      Bisection bisection(-1, 199);
      EXPECT_LE(bisectAll(bisection, width,
                          [&](ptrdiff_t index) { return index >= first; }),
                mostRounds);
      EXPECT_EQ(bisection.good(), first - 1);
      EXPECT_EQ(bisection.bad(), first);
    }
}

TEST(Bisection, LeavesOpenWhatItCannotTell) {
  Bisection bisection(-1, 20);
  bisectAll(bisection, 1, [](ptrdiff_t index) {
    return index >= 5 && index < 12 ? std::nullopt : std::optional(index >= 8);
  });
  EXPECT_EQ(bisection.good(), 4);
  EXPECT_EQ(bisection.bad(), 12);
}

} // namespace
} // namespace plumb
