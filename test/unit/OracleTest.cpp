// The oracle is shown outputs that no driver made: wrong ones, and lawful ones
// that look much the same.
#include "properties/plan/Oracle.h"
#include "properties/plan/Rules.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {
using oracle::Reuse;

class OracleTest : public ScenarioTest {
protected:
  /// A takes i1 to two values, B takes it to one, and both drop i5.
  void plan(StringRef body, StringRef settings = "") {
    parse(("module attributes {scn.plan = {version = 1, " + settings +
           R"(converters = {
        A = {types = [(i1) -> (i11, i11), (i5) -> ()]},
        B = {types = [(i1) -> (i12), (i5) -> ()], no_target = [i12]}}}} {)" +
           body + "}")
              .str());
    input = std::move(module);
    read = *scn::Plan::read(*input);
  }
  Kinds judge(StringRef output, Reuse reuse = Reuse::All) {
    EXPECT_EQ(brokenRule(), "");
    parse(output);
    return kindsOf(oracle::Oracle(*input, read).checkSuccess(*module, reuse));
  }
  Kinds judgeFailure(StringRef error) {
    return kindsOf(
        oracle::Oracle(*input, read).checkFailure(*input, {{}, error.str()}));
  }
  std::string brokenRule() {
    Remark rule = oracle::findBrokenRule(*input, read).value_or(Remark());
    return StringRef(rule.text).split("scenarios: ").second.str();
  }

  OwningOpRef<ModuleOp> input;
  scn::Plan read;
};

constexpr StringLiteral splitInTwo = R"(
  %a = scn.op() ["replace A"] : () -> i1 loc("a")
  %b = scn.op(%a) ["alias"] : (i1) -> i1 loc("b")
  scn.op(%b) : (i1) -> () loc("use"))";

TEST_F(OracleTest, DataflowWantsTheReplacementsInOrder) {
  plan(splitInTwo);
  auto withCastOf = [&](StringRef inputs) {
    return judge((R"(%a:2 = scn.op() : () -> (i11, i11) loc("a")
      %c = scn.cast "source A"()" +
                  inputs + R"( -> i1
      scn.op(%c) : (i1) -> () loc("use"))")
                     .str());
  };
  EXPECT_EQ(withCastOf("%a#0, %a#1) : (i11, i11)"), Kinds{});
  EXPECT_EQ(withCastOf("%a#1, %a#0) : (i11, i11)"), Kinds{"wrong-value"});
  EXPECT_EQ(withCastOf("%a#0) : (i11)"), Kinds{"wrong-value"});
  EXPECT_EQ(withCastOf(") : ()"), Kinds{"wrong-value"});
}

TEST_F(OracleTest, DataflowWantsThePlannedOpsAndTypes) {
  plan(R"(%a = scn.op() : () -> i1 loc("a")
    scn.op(%a) ["replace A"] : (i1) -> () loc("use"))");
  std::string definition = R"(%a = scn.op() : () -> i1 loc("a"))";
  EXPECT_EQ(judge(definition + R"(
    %c:2 = scn.cast "target A"(%a) : (i1) -> (i11, i11)
    scn.op(%c#0, %c#1) : (i11, i11) -> () loc("use"))"),
            Kinds{});
  EXPECT_EQ(judge(definition + R"(
    %c:2 = scn.cast "target A"(%a) : (i1) -> (i11, i11)
    scn.op(%c#1, %c#0) : (i11, i11) -> () loc("use"))"),
            Kinds{"wrong-value"});
  EXPECT_EQ(judge(definition + R"(
    scn.op(%a) : (i1) -> () loc("use"))"),
            Kinds{"wrong-types"});
  EXPECT_EQ(judge(definition), Kinds{"wrong-ops"});
}

TEST_F(OracleTest, DataflowLetsADroppedValueComeFromNothing) {
  plan(R"(%a = scn.op() ["replace A"] : () -> i5 loc("a")
    scn.op(%a) : (i5) -> () loc("use"))");
  EXPECT_EQ(judge(R"(scn.op() : () -> () loc("a")
    %c = scn.cast "source A"() : () -> i5
    scn.op(%c) : (i5) -> () loc("use"))"),
            Kinds{});
}

TEST_F(OracleTest, CastsMustBeNeededAndFromTheRightConverter) {
  plan(splitInTwo);
  auto withCasts = [&](StringRef casts) {
    return judge((R"(%a:2 = scn.op() : () -> (i11, i11) loc("a")
      )" + casts + R"(
      scn.op(%c) : (i1) -> () loc("use"))")
                     .str());
  };
  EXPECT_EQ(withCasts(R"(%c = scn.cast "source A"(%a#0, %a#1) : (i11, i11) -> i1
    %d = scn.cast "target B"(%c) : (i1) -> i12)"),
            Kinds{"unused"});
  EXPECT_EQ(withCasts(R"(%d = scn.cast "source A"(%a#0, %a#1) : (i11, i11) -> i1
    %e = scn.cast "target B"(%d) : (i1) -> i12
    %c = scn.cast "source A"(%e) : (i12) -> i1)"),
            Kinds{"round-trip"});
  EXPECT_EQ(
      withCasts(R"(%c = scn.cast "source B"(%a#0, %a#1) : (i11, i11) -> i1)"),
      Kinds{"wrong-converter"});
  EXPECT_EQ(
      withCasts("%c = unrealized_conversion_cast %a#0, %a#1 : i11, i11 to i1"),
      Kinds{"unbuilt"});
  EXPECT_EQ(
      withCasts(
          "%c = unrealized_conversion_cast %a#0, %a#1 : i11, i11 to i1 {mine}"),
      Kinds{"marker"});
}

TEST_F(OracleTest, CastsRepeatOnlyWhereThePlacementAllows) {
  plan(R"(%a = scn.op() ["replace A"] : () -> i1 loc("a")
    scn.op(%a, %a) : (i1, i1) -> () loc("use"))");
  StringRef twice = R"(%a:2 = scn.op() : () -> (i11, i11) loc("a")
    %c = scn.cast "source A"(%a#0, %a#1) : (i11, i11) -> i1
    %d = scn.cast "source A"(%a#0, %a#1) : (i11, i11) -> i1
    scn.op(%c, %d) : (i1, i1) -> () loc("use"))";
  for (Reuse reuse : {Reuse::All, Reuse::AsBuilt, Reuse::SameBlock})
    EXPECT_EQ(judge(twice, reuse), (Kinds{"repeated", "repeated"}));
  for (Reuse reuse : {Reuse::None, Reuse::OneToOne})
    EXPECT_EQ(judge(twice, reuse), Kinds{});
}

TEST_F(OracleTest, AStuckOpFailsTheConversionOnlyIfItMustBeVisited) {
  plan(R"(scn.op() ["try decline"] : () -> ())");
  EXPECT_EQ(judge(""), Kinds{"succeeds"});
  EXPECT_EQ(judgeFailure("failed to legalize operation"), Kinds{});

  plan(
      R"(scn.graph() ["erase"] : () -> () { scn.op() ["try decline"] : () -> () })");
  EXPECT_EQ(judge(""), Kinds{});
  EXPECT_EQ(judgeFailure("failed to legalize operation"), Kinds{"fails"});
}

TEST_F(OracleTest, OnlyAForbiddenCastMayFail) {
  plan(splitInTwo);
  std::string error =
      "failed to legalize unresolved materialization from ('i1') to ";
  EXPECT_EQ(judgeFailure(error + "('i12') that"), Kinds{});
  EXPECT_EQ(judgeFailure(error + "('i11', 'i11') that"),
            Kinds{"fails-on-a-cast"});
}

TEST_F(OracleTest, OnlyAnOpAroundMayBringAnotherForward) {
  plan(R"(scn.graph() ["descend"] : () -> () {
      scn.op() ["replace"] : () -> () loc("inner")
    } loc("outer")
    scn.op() ["replace"] : () -> () loc("next"))");
  auto visit = [&](StringRef name) {
    auto at = [&](StringRef label) -> Location {
      return NameLoc::get(StringAttr::get(&context, label));
    };
    return kindsOf(
        oracle::Oracle(*input, read).checkTurns({{at("outer"), at(name)}}));
  };
  EXPECT_EQ(visit("inner"), Kinds{});
  EXPECT_EQ(visit("next"), Kinds{"out-of-turn"});
}

TEST_F(OracleTest, RulesTellABadScenarioFromABadDriver) {
  auto ruleOf = [&](StringRef body, StringRef settings = "") {
    plan(body, settings);
    return brokenRule();
  };
  EXPECT_EQ(ruleOf(R"(%a = scn.op() ["erase"] : () -> i1
    scn.op(%a) ["erase"] : (i1) -> ())"),
            "");
  EXPECT_EQ(ruleOf(R"(%a = scn.op() ["erase"] : () -> i1
    scn.op(%a) ["replace"] : (i1) -> ())"),
            "it is erased, but a user may stay");
  EXPECT_EQ(ruleOf(R"(%a = scn.op(%b) ["alias"] : (i1) -> i1
    %b = scn.op(%a) ["forward"] : (i1) -> i1)"),
            "it would be replaced by itself");
  EXPECT_EQ(ruleOf(R"(scn.op() ["try tap", "erase"] : () -> ())"), "");
  EXPECT_EQ(ruleOf(R"(scn.op() ["try tap", "erase"] : () -> ())",
                   "rollback = false, "),
            "it needs rollback, which is off");
  EXPECT_EQ(ruleOf(R"(scn.op() ["split"] : () -> ())"),
            "it would split a graph region");
}

} // namespace
} // namespace plumb::test
