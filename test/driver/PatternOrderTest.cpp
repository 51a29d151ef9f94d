#include "test/driver/DriverTest.h"

namespace plumb::test {
namespace {

class PatternOrderTest : public DriverTest {
protected:
  Log attempts() {
    parse(R"("bad.a"() : () -> ())");
    EXPECT_FALSE(convert());
    return log;
  }
};

TEST_F(PatternOrderTest, GoesByBenefitAndThenNewestFirst) {
  on("bad.a", declineAs("old"));
  on("bad.a", declineAs("best"), 5);
  on("bad.a", declineAs("new"));
  EXPECT_EQ(attempts(), (Log{"best", "new", "old"}));
}

TEST_F(PatternOrderTest, TiesGoOldestFirstOnceAnyPatternIsRootless) {
  on("bad.a", declineAs("old"));
  on("bad.a", declineAs("new"));
  on("", declineAs("any"));
  EXPECT_EQ(attempts(), (Log{"old", "new", "any"}));
}

TEST_F(PatternOrderTest, RootlessPatternsMergeInByBenefit) {
  on("bad.a", declineAs("third"), 1);
  on("bad.a", declineAs("first"), 3);
  on("", declineAs("second"), 2);
  EXPECT_EQ(attempts(), (Log{"first", "second", "third"}));
}

TEST_F(PatternOrderTest, AShorterWayToLegalityBeatsBenefit) {
  on("bad.a", declineAs("long"), 9, {"bad.b"});
  on("bad.a", declineAs("short"), 1, {"ok.c"});
  on("bad.b", renameTo("ok.c"), 1, {"ok.c"});
  EXPECT_EQ(attempts(), (Log{"short", "long"}));
}

TEST_F(PatternOrderTest, PatternsThatCannotReachLegalityAreNotTriedAlone) {
  on("bad.a", declineAs("dead end"), 1, {"bad.b"});
  on("bad.a", declineAs("ring"), 1, {"bad.c"});
  on("bad.c", renameTo("bad.a"), 1, {"bad.a"});
  EXPECT_EQ(attempts(), Log{});
}

TEST_F(PatternOrderTest, BesideOneThatCanTheyAreTriedFirst) {
  on("bad.a", declineAs("fine"), 9, {"ok.c"});
  on("bad.a", declineAs("dead end"), 1, {"bad.b"});
  EXPECT_EQ(attempts(), (Log{"dead end", "fine"}));
}

TEST_F(PatternOrderTest,
       APatternMeetsItsOwnProductOnlyIfItsRecursionIsBounded) {
  unsigned depth = 0;
  LambdaPattern &pattern = on("bad.a", [&](Operation *op, Rewriter &rewriter) {
    return renameTo(++depth < 3 ? "bad.a" : "ok.a")(op, rewriter);
  });
  attempts();
  EXPECT_EQ(std::exchange(depth, 0), 1U);
  pattern.setHasBoundedRewriteRecursion();
  EXPECT_TRUE(convert());
  EXPECT_EQ(depth, 3U);
}

} // namespace
} // namespace plumb::test
