#include "fuzz/supervisor/faults/Triage.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

Symptom crashIn(std::string pass, std::string pattern, std::string frame) {
  return {.property = "crash",
          .kind = "SIGSEGV",
          .culprit = "pattern",
          .pass = std::move(pass),
          .pattern = std::move(pattern),
          .frame = std::move(frame)};
}

TEST(Triage, OrdersWrongResultsFirstAndWarningsLast) {
  std::vector<Impact> impacts;
  for (const char *property :
       {"same-result", "memory", "crash", "valid", "contract"})
    impacts.push_back(Symptom{.property = property}.impact());
  impacts.push_back(
      Symptom{.property = "contract", .severity = Severity::Warning}.impact());
  EXPECT_EQ(std::ranges::adjacent_find(impacts, std::greater_equal()),
            impacts.end());
}

TEST(Triage, GroupsOnePatternAcrossPassesAndInstances) {
  EXPECT_EQ(crashIn("a", "Lower<AddOp>", "getWidth").group(),
            crashIn("b", "Lower<SubOp>", "getWidth").group());
}

TEST(Triage, KeepsPatternsApartThatDieInOneFunction) {
  EXPECT_NE(crashIn("a", "LowerAdd", "getWidth").group(),
            crashIn("a", "LowerSub", "getWidth").group());
}

TEST(Triage, KeepsTwoCrashesOfOnePatternApart) {
  EXPECT_NE(crashIn("a", "LowerAdd", "getWidth").group(),
            crashIn("a", "LowerAdd", "getShape").group());
}

TEST(Triage, GroupsOneComplaintAboutSeveralOps) {
  auto invalid = [](const std::string &op, const std::string &complaint) {
    return Symptom{.property = "valid",
                   .kind = op + complaint,
                   .culprit = "pattern",
                   .pattern = "Lower",
                   .op = op}
        .group();
  };
  EXPECT_EQ(invalid("llvm.add", " operand must be"),
            invalid("llvm.sub", " operand must be"));
  EXPECT_NE(invalid("llvm.add", " operand must be"),
            invalid("llvm.add", " requires the same"));
}

TEST(Triage, GroupsAFaultOfTheDriverAcrossPasses) {
  Symptom first = crashIn("a", "LowerAdd", "lookup"),
          second = crashIn("b", "LowerSub", "lookup");
  first.culprit = second.culprit = "driver";
  EXPECT_EQ(first.group(), second.group());
}

TEST(Triage, GroupsKindsOfWrongResultOnlyWithinAPattern) {
  auto wrong = [](const char *kind, const char *pattern) {
    return Symptom{.property = "same-result",
                   .kind = kind,
                   .pass = "a",
                   .pattern = pattern}
        .group();
  };
  EXPECT_EQ(wrong("wrong-value", "Fold"), wrong("new-poison", "Fold"));
  EXPECT_NE(wrong("wrong-value", ""), wrong("new-poison", ""));
}

TEST(Triage, ShortensThePatternsName) {
  EXPECT_EQ(shortNameOf("(anonymous namespace)::Lower<mlir::arith::AddIOp>"),
            "Lower");
  EXPECT_EQ(shortNameOf("fold of arith.addi"), "fold of arith.addi");
}

} // namespace
} // namespace plumb
