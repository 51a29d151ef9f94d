#include "mlir/Parser/Parser.h"
#include "properties/findings/Wording.h"
#include "properties/results/SameResult.h"
#include "test/support/ProgramTest.h"

namespace plumb::test {
namespace {
using testing::IsSubstring;

class Refinement : public ProgramTest {
protected:
  /// "proved", "tested", a finding's message, or the reason for a skip.
  std::string judgeModules(const std::string &input, const std::string &output,
                           double solverSeconds = 20) {
    auto before = parseSourceString<ModuleOp>(input, &context),
         after = parseSourceString<ModuleOp>(output, &context);
    if (!before || !after)
      return "does not parse";
    ResultVerdict result =
        checkSameResult(*before, *after, {{256, 150'000, solverSeconds}});
    if (result.verdict->isViolated())
      return wordingOf(result.verdict->violations.front()).message.text;
    if (result.verdict->skip)
      return reasonOf(*result.verdict->skip).str();
    return result.counts.tested != 0 ? "tested" : "proved";
  }

  /// Each body makes %r.
  std::string judge(const std::string &arguments, const std::string &type,
                    const std::string &input, const std::string &output,
                    double solverSeconds = 20) {
    auto wrap = [&](const std::string &body) {
      return "func.func private @out(i8) -> i8\nfunc.func @f(" + arguments +
             ") -> " + type + " {\n" + body + "\nreturn %r : " + type + " }";
    };
    return judgeModules(wrap(input), wrap(output), solverSeconds);
  }
};

TEST_F(Refinement, TheSolverFindsWhatTestsCannot) {
  std::string input = R"(%six = arith.constant 6 : i64
    %k = arith.constant 74070 : i64
    %p = arith.muli %x, %six : i64
    %r = arith.cmpi eq, %p, %k : i64)",
              output = R"(%k = arith.constant 12345 : i64
    %r = arith.cmpi eq, %x, %k : i64)";
  EXPECT_EQ(judge("%x: i64", "i1", input, output, /*solverSeconds=*/0),
            "tested");
  EXPECT_EQ(judge("%x: i64", "i1", input, output),
            "@f(-9223372036854763463) returned 1, and now returns 0");
}

TEST_F(Refinement, ShowsTheLaneThatDiffersInALongVector) {
  std::string zeros = "arith.constant dense<0> : vector<40xi8>\n";
  EXPECT_EQ(
      judge("%x: i8", "vector<40xi8>", "%r = " + zeros,
            "%z = " + zeros +
                "%r = vector.insert %x, %z[38] : i8 into vector<40xi8>"),
      "@f(1) returned [..., #38 = 0, 0], and now returns [..., #38 = 1, 0]");
}

TEST_F(Refinement, DoesNotJudgeAnInputThatCastsToOtherSizes) {
  EXPECT_EQ(judge("%x: vector<2x3xi8>", "vector<3x2xi8>",
                  "%r = builtin.unrealized_conversion_cast %x : vector<2x3xi8> "
                  "to vector<3x2xi8>",
                  "%r = vector.transpose %x, [1, 0] : vector<2x3xi8> to "
                  "vector<3x2xi8>"),
            reasonOf(Skip::NoDefinedResult));
}

TEST_F(Refinement, ProvesAcrossBranches) {
  std::string input = R"(%c = arith.cmpi slt, %x, %y : i32
    %r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 })";
  EXPECT_EQ(
      judge("%x: i32, %y: i32", "i32", input, "%r = arith.minsi %x, %y : i32"),
      "proved");
  EXPECT_PRED_FORMAT2(
      IsSubstring, "now returns",
      judge("%x: i32, %y: i32", "i32", input, "%r = arith.minui %x, %y : i32"));
}

TEST_F(Refinement, PoisonAndUndefinedBehaviourMayOnlyGo) {
  std::string plain = "%r = arith.addi %x, %x : i8",
              flagged = "%r = arith.addi %x, %x overflow<nsw> : i8",
              one = "%r = arith.constant 1 : i8",
              divided = "%r = arith.divui %x, %x : i8";
  EXPECT_EQ(judge("%x: i8", "i8", flagged, plain), "proved");
  EXPECT_EQ(judge("%x: i8", "i8", plain, flagged),
            "@f(64) returned -128, and now returns poison");
  EXPECT_EQ(judge("%x: i8", "i8", divided, one), "proved");
  EXPECT_EQ(judge("%x: i8", "i8", one, divided),
            "@f(0) returned 1, and now has undefined behaviour: 'arith.divui' "
            "divides by zero");
}

TEST_F(Refinement, ZerosDifferAndNaNsDoNot) {
  std::string same = "%r = arith.maximumf %x, %x : f32",
              zero = "%z = arith.constant 0.0 : f32\n";
  EXPECT_EQ(
      judge("%x: f32", "f32", zero + "%r = arith.addf %x, %z : f32", same),
      "@f(-0) returned 0, and now returns -0");
  EXPECT_EQ(judge("%x: f32", "f32",
                  zero + "%r = arith.addf %x, %z fastmath<nsz> : f32", same),
            reasonOf(Skip::SeveralResults));
  EXPECT_EQ(judge("", "f32", "%r = arith.constant 0x7fc00000 : f32",
                  "%r = arith.constant 0xffc00001 : f32"),
            "proved");
}

TEST_F(Refinement, FastMathExcusesOnlyRounding) {
  std::string arguments = "%x: f32, %y: f32, %z: f32",
              input = "%s = arith.addf %x, %y fastmath<reassoc> : f32\n%r = "
                      "arith.addf %s, %z fastmath<reassoc> : f32";
  EXPECT_EQ(judge(arguments, "f32", input,
                  "%s = arith.addf %y, %z : f32\n%r = arith.addf %x, %s : f32"),
            reasonOf(Skip::SeveralResults));
  EXPECT_PRED_FORMAT2(
      IsSubstring, "now returns",
      judge(arguments, "f32", input, "%r = arith.addf %x, %y : f32"));
}

TEST_F(Refinement, MemoryAndCallsAreCompared) {
  std::string start =
                  "%i = arith.constant 1 : index\n%r = arith.constant 7 : i8\n",
              store = "memref.store %r, %m[%i] : memref<2xi8>\n",
              call = "%a = func.call @out(%r) : (i8) -> i8\n";
  EXPECT_EQ(
      judge("%m: memref<2xi8>", "i8", start + store + store, start + store),
      "proved");
  EXPECT_EQ(judge("%m: memref<2xi8>", "i8", start + store, start),
            "@f([0, 0]) left 7 in element 1 of argument #0, and now leaves 0");
  EXPECT_EQ(judge("", "i8", start + call, start),
            "@f() had @out(7) as its call #1, and now has nothing");
}

TEST_F(Refinement, FollowsASignatureThroughALowering) {
  std::string input =
      R"(func.func @f(%m: memref<?xi32>, %i: index) -> (i32, index) {
      %v = memref.load %m[%i] : memref<?xi32>
      return %v, %i : i32, index })";
  auto lowered = [](const std::string &element) {
    return R"(llvm.func @f(%a: !llvm.ptr, %p: !llvm.ptr, %o: i64, %n: i64, %s: i64, %i: i64) -> !llvm.struct<(i32, i64)> {
      %at = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, )" +
           element + R"(
      %v = llvm.load %at : !llvm.ptr -> i32
      %0 = llvm.mlir.poison : !llvm.struct<(i32, i64)>
      %1 = llvm.insertvalue %v, %0[0] : !llvm.struct<(i32, i64)>
      %2 = llvm.insertvalue %i, %1[1] : !llvm.struct<(i32, i64)>
      llvm.return %2 : !llvm.struct<(i32, i64)> })";
  };
  EXPECT_EQ(judgeModules(input, lowered("i32")), "tested");
  EXPECT_PRED_FORMAT2(IsSubstring, "now returns",
                      judgeModules(input, lowered("i16")));
  EXPECT_EQ(judgeModules(input, "func.func @f() { return }"),
            reasonOf(Skip::SignatureChanged));
}

TEST_F(Refinement, WhatCannotBeJudgedIsSkipped) {
  std::string one = "%r = arith.constant 1 : i8";
  EXPECT_EQ(judge("%x: f32", "f32", "%r = math.sin %x : f32",
                  "%r = math.cos %x : f32"),
            reasonOf(Skip::NoSemantics));
  EXPECT_EQ(judge("%x: i8", "i8",
                  "%z = arith.constant 0 : i8\n%r = arith.divui %x, %z : i8",
                  one),
            reasonOf(Skip::NoDefinedResult));
  EXPECT_EQ(
      judge("", "i8", one, "cf.br ^loop\n^loop:\ncf.br ^loop\n^end:\n" + one),
      reasonOf(Skip::OutOfSteps));
  auto racing = [](const std::string &last) {
    return R"(%0 = arith.constant 0 : index
      %1 = arith.constant 1 : index
      %2 = arith.constant )" +
           last + R"( : index
      scf.parallel (%i) = (%0) to (%2) step (%1) { memref.store %i, %m[] : memref<index> }
      %r = memref.load %m[] : memref<index>)";
  };
  EXPECT_EQ(judge("%m: memref<index>", "index", racing("2"), racing("1")),
            reasonOf(Skip::SeveralResults));
}

} // namespace
} // namespace plumb::test
