#include "properties/ir/Legality.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class LegalityTest : public ScenarioTest {
protected:
  /// What is found if a conversion of `body` changes nothing, and succeeds.
  Kinds leaving(StringRef body, bool isFull) {
    parse(body);
    ConversionTarget target(context);
    target.addLegalDialect("builtin", "scn");
    target.addIllegalOp(OperationName("x.bad", &context));
    target.addLegalOp<scn::GraphOp>();
    target.markOpRecursivelyLegal<scn::GraphOp>();
    return kindsOf(
        LegalityChecker(module->getOperation(), target, isFull).check(*module));
  }
};

TEST_F(LegalityTest, AnIllegalOpMustGo) {
  EXPECT_EQ(leaving(R"("x.bad"() : () -> ())", /*isFull=*/false),
            Kinds{"illegal-op"});
  EXPECT_EQ(leaving(R"(scn.graph() : () -> () { "x.bad"() : () -> () })",
                    /*isFull=*/true),
            Kinds{});
}

TEST_F(LegalityTest,
       OnlyAFullConversionAnswersForUnknownOpsAndUnreachableBlocks) {
  StringRef unknown = R"("x.unknown"() : () -> ())";
  StringRef unreachable = R"(scn.op() : () -> () {
      scn.yield()
    ^unreachable:
      "x.bad"() : () -> ()
    })";
  EXPECT_EQ(leaving(unknown, /*isFull=*/false), Kinds{});
  EXPECT_EQ(leaving(unknown, /*isFull=*/true), Kinds{"illegal-op"});
  EXPECT_EQ(leaving(unreachable, /*isFull=*/false), Kinds{});
  EXPECT_EQ(leaving(unreachable, /*isFull=*/true),
            Kinds{"illegal-op-in-unreachable-block"});
}

} // namespace
} // namespace plumb::test
