#include "fuzz/supervisor/cases/FlagEdits.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

TEST(FlagEdits, DropFlagsFromTheEndAndThenTheirOptions) {
  EXPECT_EQ(shorterFlags({"--a", "--b=x=1"}),
            (std::vector<Flags>{{"--a"}, {"--a", "--b"}, {"--b=x=1"}}));
}

TEST(FlagEdits, DropEachPartOfAPipeline) {
  EXPECT_EQ(shorterFlags({"-p=m(f(a{x=1,2}),b)"}),
            (std::vector<Flags>{{},
                                {"-p=m(f(a{x=1,2}))"},
                                {"-p=m(f(a),b)"},
                                {"-p=m(f(),b)"},
                                {"-p=m(b)"}}));
}

} // namespace
} // namespace plumb
