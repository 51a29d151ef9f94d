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
            "it sets the environment", "it runs no opt tool",
            "it is continued, but nothing follows"}));
}

TEST(RunLine, DefinitionsInACircleEnd) {
  EXPECT_EQ(runsOf("// DEFINE: %{a} = %{a} %{a}\n// RUN: tool %s %{a}"),
            Runs{"'%{a}' needs a substitution of lit's"});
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
