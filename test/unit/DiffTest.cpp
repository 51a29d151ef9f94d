#include "properties/findings/Diff.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

TEST(Diff, LeavesOutWhatIsOnlyRenumbered) {
  EXPECT_EQ(diffOf("%0 = a\n%1 = b %0\n", "%0 = new\n%1 = a\n%2 = b %1\n"),
            "+ %0 = new\n");
}

TEST(Diff, ShowsAChangedOperand) {
  EXPECT_EQ(diffOf("a\nuse %0\nb\n", "a\nuse %1\nb\n"), "- use %0\n+ use %1\n");
}

TEST(Diff, ShowsLinesThatMoved) {
  EXPECT_EQ(diffOf("a\nb\nc\n", "b\na\nc\n"), "- a\n- b\n+ b\n+ a\n");
}

TEST(Diff, StaysShort) {
  EXPECT_EQ(diffOf("z\n", "a\nb\nc\nd\ne\nf\ng\nh\nz\n"),
            "+ a\n+ b\n+ c\n+ d\n+ e\n+ f\n+ (2 more)\n");
  EXPECT_EQ(diffOf("a\n", "a\n"), "");
}

} // namespace
} // namespace plumb
