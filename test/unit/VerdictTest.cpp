#include "properties/findings/Verdict.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

constexpr auto budget = static_cast<size_t>(Skip::Budget);

/// The counts for one case, whose conversions had these verdicts.
VerdictCounts::Row countCase(std::initializer_list<Verdict> parts) {
  Verdicts verdicts;
  for (const Verdict &part : parts)
    verdicts.add(Property::Rollback, part);
  VerdictCounts counts;
  counts.add(verdicts);
  return counts[Property::Rollback];
}

TEST(Verdicts, ACaseHoldsOnlyIfEveryPartDoes) {
  EXPECT_EQ(countCase({}).held, 0U);
  EXPECT_EQ(countCase({Verdict(), Verdict()}).held, 1U);
  VerdictCounts::Row row =
      countCase({Verdict(), Verdict::skipped(Skip::Budget)});
  EXPECT_EQ(row.held, 0U);
  EXPECT_EQ(row.skipped[budget], 1U);
}

TEST(Verdicts, AViolationCountsOnceAndHidesNoGap) {
  Verdict violated{{NotUndone(), NotUndone()}};
  VerdictCounts::Row row =
      countCase({Verdict(), violated, Verdict::skipped(Skip::Budget)});
  EXPECT_EQ(row.violated, 1U);
  EXPECT_EQ(row.held + row.skipped[budget], 0U);
  EXPECT_EQ(row.gaps[budget], 1U);
}

} // namespace
} // namespace plumb
