#include "test/driver/DriverTest.h"

namespace plumb::test {
namespace {

using LegalityTest = BothModesTest;
INSTANTIATE_TEST_SUITE_P(Rollback, LegalityTest, testing::Bool());

TEST_P(LegalityTest, OnlyTheEngineVisitsUnreachableBlocksInAFullConversion) {
  // This also shows that the program runs on the driver that it is meant to.
  parse(R"("ok.holder"() ({ "ok.end"() : () -> ()
    ^unreachable: "bad.end"() : () -> () }) : () -> ())");
  EXPECT_TRUE(convert());
  EXPECT_EQ(failed(applyFullConversion(*module, target, frozen(), config)),
            onEngine());
}

TEST_P(LegalityTest, AnUnknownOpFailsOnlyAFullConversion) {
  parse(R"("other.a"() : () -> ())");
  DenseSet<Operation *> left;
  config.unlegalizedOps = &left;
  EXPECT_TRUE(convert());
  EXPECT_EQ(left, DenseSet<Operation *>{find("other.a")});
  EXPECT_TRUE(failed(applyFullConversion(*module, target, frozen(), config)));
  EXPECT_EQ(errors, Log{"failed to legalize operation 'other.a'"});
}

TEST_P(LegalityTest, TheNewestCallbackWithAnOpinionDecides) {
  parse(R"("x.a"() : () -> ()  "x.b"() : () -> ()  "x.c"() : () -> ())");
  auto say = [](StringRef name, bool legal) {
    return [=](Operation *op) {
      return op->getName().getStringRef() == name ? std::optional(legal)
                                                  : std::nullopt;
    };
  };
  target.addDynamicallyLegalDialect(say("x.a", true), "x");
  target.addDynamicallyLegalDialect(say("x.b", true), "x");
  target.addDynamicallyLegalDialect(say("x.b", false), "x");
  EXPECT_TRUE(target.isLegal(find("x.a")));
  EXPECT_TRUE(target.isIllegal(find("x.b")));
  EXPECT_FALSE(target.isLegal(find("x.c")) || target.isIllegal(find("x.c")));
}

TEST_P(LegalityTest, AnOpThatBecomesRecursivelyLegalCoversItsContents) {
  parse(R"("x.holder"() ({ "bad.a"() : () -> () }) : () -> ())");
  OperationName holder("x.holder", &context);
  target.addDynamicallyLegalOp(
      holder, [](Operation *op) { return op->hasAttr("done"); });
  target.markOpRecursivelyLegal(holder, {});
  on("x.holder", [](Operation *op, Rewriter &rewriter) {
    rewriter.modifyOpInPlace(
        op, [&] { op->setAttr("done", rewriter.getUnitAttr()); });
    return success();
  });
  EXPECT_TRUE(convert());
  EXPECT_TRUE(find("bad.a"));
}

TEST_P(LegalityTest, AnAnalysisListsWhatWouldConvertAndChangesNothing) {
  parse(R"("ok.holder"() ({
      %a = "bad.fine"() : () -> i1
      "bad.stuck"(%a) : (i1) -> ()
      "bad.outer"() ({ "bad.inner"() : () -> () }) : () -> ()
    }) : () -> ())");
  on("bad.fine", renameTo("ok.fine"));
  on("bad.outer", renameTo("ok.outer"));
  std::string before = print();
  DenseSet<Operation *> legalizable;
  config.legalizableOps = &legalizable;
  EXPECT_TRUE(succeeded(
      applyAnalysisConversion(find("ok.holder"), target, frozen(), config)));
  EXPECT_EQ(legalizable,
            (DenseSet<Operation *>{find("ok.holder"), find("bad.fine"),
                                   find("bad.outer"), find("bad.inner")}));
  EXPECT_EQ(print(), before);
  EXPECT_EQ(errors, Log{});
}

TEST_P(LegalityTest, AnAnalysisOfSeveralOpsLeavesTheirNeighboursOut) {
  parse(
      R"(%a = "bad.a"() : () -> i1  "bad.b"(%a) : (i1) -> ()  "bad.c"() : () -> ())");
  on("", renameTo("ok.any"));
  DenseSet<Operation *> legalizable;
  config.legalizableOps = &legalizable;
  EXPECT_TRUE(succeeded(applyAnalysisConversion({find("bad.a"), find("bad.b")},
                                                target, frozen(), config)));
  EXPECT_EQ(legalizable, (DenseSet<Operation *>{find("bad.a"), find("bad.b")}));
  EXPECT_FALSE(find("ok.any"));
}

} // namespace
} // namespace plumb::test
