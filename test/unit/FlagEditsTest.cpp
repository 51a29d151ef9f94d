#include "fuzz/supervisor/cases/FlagEdits.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

TEST(FlagEdits, APipelineCanBeCutAfterEachOfItsPasses) {
  std::vector<std::string> cuts;
  for (const Prefix &prefix :
       prefixesOf({"--a=x=1", "--pass-pipeline=m(b{l=1,2},f(c, d),e)"}))
    cuts.push_back(prefix.lastPass + ": " + prefix.flags.back());
  EXPECT_EQ(cuts, (std::vector<std::string>{
                      "a: --a=x=1", "b: --pass-pipeline=m(b{l=1,2})",
                      "c: --pass-pipeline=m(b{l=1,2},f(c))",
                      "d: --pass-pipeline=m(b{l=1,2},f(c, d))",
                      "e: --pass-pipeline=m(b{l=1,2},f(c, d),e)"}));
}

TEST(FlagEdits, EachPassOfAPipelineCanRunAlone) {
  Flags alone;
  for (const Prefix &prefix :
       prefixesOf({"--a=x=1", "--pass-pipeline=m(b{l=1,2}, f(c, d),e)"}))
    alone.push_back(prefix.alone);
  EXPECT_EQ(alone, (Flags{"--a=x=1", "--pass-pipeline=m(b{l=1,2})",
                          "--pass-pipeline=m(f(c))", "--pass-pipeline=m(f(d))",
                          "--pass-pipeline=m(e)"}));
}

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
