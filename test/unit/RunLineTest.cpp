#include "fuzz/supervisor/cases/RunLine.h"

#include "fuzz/supervisor/cases/Shell.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>
#include <random>

namespace plumb {
namespace {

/// Each run as "FILE: stage | stage", or as its problem.
std::vector<std::string> runsOf(llvm::StringRef text) {
  std::vector<std::string> spelled;
  for (const OptRun &run :
       parseRunLines(text, "a b/t.mlir", {"tool", {"asserts"}})) {
    std::vector<std::string> stages;
    llvm::append_range(stages, llvm::map_range(run.stages, joinQuoted));
    spelled.push_back(run.problem.empty()
                          ? run.file + ": " + llvm::join(stages, " | ")
                          : run.problem);
  }
  return spelled;
}
using Runs = std::vector<std::string>;

TEST(RunLine, OperatorsNeedNoSpacesAndQuotesHideThem) {
  EXPECT_EQ(runsOf("// RUN: mlir-opt -a %s -o -| FileCheck %s"), Runs{": -a"});
  EXPECT_EQ(runsOf("//RUN: mlir-opt<%s '-a=x|y' -b=\"p q\">%t 2>&1\r"),
            Runs{": '-a=x|y' '-b=p q'"});
}

TEST(RunLine, FollowsPipesAndTemporaryFiles) {
  EXPECT_EQ(runsOf("// RUN: tool %s -a | tee %t | tool - -b\n"
                   "// RUN: not tool %t -c; FileCheck %s < %t"),
            (Runs{": -a", ": -a | -b", ": -a | -c"}));
}

TEST(RunLine, AFileFromAnotherProgramIsNoInput) {
  EXPECT_EQ(runsOf("// RUN: tool %s -o %t && cc %t -o %t && tool %t"),
            (Runs{": ", "its input comes from 'cc'"}));
}

TEST(RunLine, TellsAnInputInTheFolderFromTheValueOfAFlag) {
  EXPECT_EQ(runsOf("// RUN: tool %S/x.mlirbc -a"), Runs{"a b/x.mlirbc: -a"});
  EXPECT_EQ(runsOf("// RUN: tool -lib %p/x.mlir %s"),
            Runs{": -lib 'a b/x.mlir'"});
}

TEST(RunLine, SaysWhyALineCannotBeUsed) {
  EXPECT_EQ(
      runsOf("// RUN: tool %s -log=%t\n// RUN: tool %s 'a\n"
             "// RUN: env A=1 tool %s\n// RUN: echo\n// RUN: tool \\"),
      (Runs{"'-log=%t' needs a substitution of lit's", "a quote is not closed",
            "it sets the environment", "it runs no opt tool, but 'echo'",
            "it is continued, but nothing follows"}));
}

TEST(RunLine, DefinitionsInACircleEnd) {
  EXPECT_EQ(runsOf("// DEFINE: %{a} = %{a} %{a}\n// RUN: tool %s %{a}"),
            Runs{"'%{a}' needs a substitution of lit's"});
}

TEST(RunLine, HonoursFeatures) {
  auto runs = [](const std::string &line) {
    return runsOf("// RUN: tool %s\n" + line) == Runs{": "};
  };
  EXPECT_TRUE(runs("// REQUIRES: asserts, system-linux"));
  EXPECT_TRUE(runs("// REQUIRES: gpu || (asserts && !asan)"));
  EXPECT_TRUE(runs("// REQUIRES: target={{.*}}-linux-{{gnu|musl}}"));
  EXPECT_TRUE(runs("// UNSUPPORTED: system-windows, assert"));
  EXPECT_TRUE(runs("// END.\n// REQUIRES: gpu"));
  EXPECT_FALSE(runs("// REQUIRES: asserts, \\\n// REQUIRES: gpu"));
  EXPECT_FALSE(runs("// UNSUPPORTED: gpu, asserts"));
  EXPECT_FALSE(runs("! XFAIL: *"));
  EXPECT_EQ(runsOf("// RUN: tool %s\n// REQUIRES: (asserts"),
            Runs{"its REQUIRES line is malformed"});
}

TEST(RunLine, ResolvesConditions) {
  EXPECT_EQ(runsOf("// RUN: tool %s %if asserts %{ -a %if gpu %{ -b %} %else "
                   "%{ -c %} %} %else %{ -d %}"),
            Runs{": -a -c"});
  EXPECT_EQ(runsOf("// RUN: %if gpu %{ tool %s %}\n// RUN: %if gpu"),
            (Runs{"it needs a feature that --features does not name",
                  "its %if is malformed"}));
}

TEST(RunLine, TakesEachSpellingOfAPathAndOfTheTool) {
  EXPECT_EQ(runsOf("! RUN: /bin/tool-22 %/s -a -o %/t && %tool %t -b"),
            (Runs{": -a", ": -a | -b"}));
}

TEST(RunLine, ARedefinitionHoldsFromThereOn) {
  EXPECT_EQ(
      runsOf(
          "// DEFINE: %{flag} = -a\n// DEFINE: %{run} = tool %s \\\n// DEFINE: "
          "%{flag}\n// RUN: %{run}\n// REDEFINE: %{flag} =\n// RUN: %{run} -b"),
      (Runs{": -a", ": -b"}));
}

TEST(RunLine, ReadsFlagsThatEchoWrote) {
  EXPECT_EQ(runsOf("// RUN: echo '-a %s' > %t; echo -b >> %t; tool @%t\n// "
                   "RUN: tool %s @%S/none"),
            (Runs{": -a -b", "a b/none: no such file of flags"}));
}

TEST(Shell, QuotedWordsComeBackTheSame) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::minstd_rand random(1);
  llvm::StringRef letters = "a2 \t'\"\\|&;<>$(`%\xc3\xa9";
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> words(1 + (random() % 3));
    for (std::string &word : words)
      while (random() % 5 != 0)
        word += letters[random() % letters.size()];
    ASSERT_EQ(llvm::cantFail(parseShell(joinQuoted(words))).front().words,
              words);
  }
}

} // namespace
} // namespace plumb
