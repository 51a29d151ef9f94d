#include "fuzz/supervisor/sources/Turns.h"

#include <gtest/gtest.h>
#include <set>

using namespace plumb;

TEST(TurnsTest, EachHasATurnBeforeAnyHasASecond) {
  Turns turns(3, /*seconds=*/100, /*cases=*/60);
  std::set<std::optional<size_t>> served;
  for (int left = 60; left > 0; --left)
    served.insert(
        turns.next([](size_t index) { return index == 0 ? 1e9 : 1; }));
  EXPECT_EQ(served.size(), 3U);
}

TEST(TurnsTest, TheHeavyOneGetsTheLaterTurns) {
  Turns turns(2, /*seconds=*/100, /*cases=*/40);
  int heavy = 0;
  for (int left = 200; left > 0; --left)
    heavy +=
        turns.next([](size_t index) { return index == 1 ? 1e12 : 1; }) == 1U;
  EXPECT_EQ(heavy, 180);
}

TEST(TurnsTest, AnExhaustedOneHasNone) {
  Turns turns(2, /*seconds=*/100, /*cases=*/40);
  EXPECT_EQ(turns.next([](size_t index) { return static_cast<double>(index); }),
            1U);
  EXPECT_FALSE(turns.next([](size_t) { return 0.0; }));
}
