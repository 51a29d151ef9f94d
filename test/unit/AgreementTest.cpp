#include "mlir/Dialect/Arith/IR/Arith.h"
#include "properties/ir/Digest.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class AgreementTest : public ScenarioTest {
protected:
  AgreementTest() { context.loadDialect<arith::ArithDialect>(); }

  Digest digest(StringRef body) {
    parse(
        ("scn.op() : () -> () {\n^entry(%a: i8, %b: i8):" + body + "}").str());
    return digestOf(*module);
  }
  /// The line of the first difference from the reference, or 0.
  unsigned differs(StringRef body) {
    Verdict verdict = checkDigestsAgree(digest(body), digest(R"(
      %sum = arith.subi %a, %b : i8
      scn.op(%a) : (i8) -> ()
      scn.yield(%sum) : i8)"),
                                        OutputsDiffer::Drivers);
    return verdict.isViolated()
               ? std::get<OutputsDiffer>(verdict.violations[0]).op.position.line
               : 0;
  }
};

TEST_F(AgreementTest, CastsDeadOpsAndUnreachableBlocksDoNotCount) {
  EXPECT_EQ(differs(R"(
    %c = builtin.unrealized_conversion_cast %a : i8 to i1
    %d = scn.cast "source A"(%c) : (i1) -> i8
    scn.op(%d) : (i8) -> ()
    %dead = arith.muli %a, %b : i8
    %sum = arith.subi %d, %b : i8
    scn.yield(%sum) : i8
  ^unreachable:
    scn.yield())"),
            0U);
}

TEST_F(AgreementTest, OperandsAttributesAndOrderCount) {
  EXPECT_EQ(differs(R"(
    %sum = arith.subi %b, %a : i8
    scn.op(%a) : (i8) -> ()
    scn.yield(%sum) : i8)"),
            5U);
  EXPECT_EQ(differs(R"(
    %sum = arith.subi %a, %b overflow<nsw> : i8
    scn.op(%a) : (i8) -> ()
    scn.yield(%sum) : i8)"),
            5U);
  EXPECT_EQ(differs(R"(
    %sum = arith.subi %a, %b : i8
    scn.op(%b) : (i8) -> ()
    scn.yield(%sum) : i8)"),
            4U);
  EXPECT_EQ(differs(R"(
    %sum = arith.subi %a, %b : i8
    scn.yield(%sum) : i8)"),
            4U);
}

TEST_F(AgreementTest, OnlyCastsAreLeftOutOfTheStrictHash) {
  auto hash = [&](StringRef body) {
    digest(body);
    return hashWithoutCasts(*module);
  };
  uint64_t plain = hash("scn.yield(%a) : i8");
  EXPECT_EQ(plain, hash(R"(%c = builtin.unrealized_conversion_cast %a : i8 to i8
                           scn.yield(%c) : i8)"));
  EXPECT_NE(plain, hash(R"(%dead = arith.muli %a, %b : i8
                           scn.yield(%a) : i8)"));
}

TEST(Variation, BeginsWhereTheRunsPartForGood) {
  // The hashes after three steps and the pass, and after the next pass.
  auto run = [](std::array<uint64_t, 5> hashes) {
    std::vector<Checkpoint> list;
    for (auto [index, hash] : llvm::enumerate(hashes))
      list.push_back({Origin{Origin::Step, {std::to_string(index)}},
                      index < 4 ? "first" : "second",
                      {},
                      hash,
                      index >= 3});
    return list;
  };
  auto origin = [&](std::array<uint64_t, 5> hashes) -> std::string {
    std::optional<Checkpoint> found =
        findFirstVariation(run({1, 1, 1, 1, 1}), run(hashes));
    return found ? found->pass + found->stretch->step.pattern : "none";
  };
  EXPECT_EQ(origin({1, 2, 2, 2, 2}), "first1");
  EXPECT_EQ(origin({2, 1, 2, 2, 2}), "first2");
  EXPECT_EQ(origin({2, 2, 1, 1, 2}), "second4");
  EXPECT_EQ(origin({2, 1, 1, 1, 1}), "none");
}

} // namespace
} // namespace plumb::test
