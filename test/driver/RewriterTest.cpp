#include "test/driver/DriverTest.h"

namespace plumb::test {
namespace {

constexpr StringLiteral usedOp = R"(
  %a = "bad.a"() : () -> i1
  "ok.use"(%a) : (i1) -> ())";

using RewriterTest = BothModesTest;
INSTANTIATE_TEST_SUITE_P(Rollback, RewriterTest, testing::Bool());

TEST_P(RewriterTest, APatternCanHaveItsRegionLegalizedFirst) {
  parse(R"("bad.outer"() ({ "bad.inner"() : () -> () }) : () -> ())");
  on("bad.inner", renameTo("ok.inner"));
  on("bad.outer", [&](Operation *op, Rewriter &rewriter) {
    if (failed(rewriter.legalize(&op->getRegion(0))))
      return failure();
    EXPECT_TRUE(find("ok.inner"));
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_TRUE(convert());
  EXPECT_TRUE(module->getBody()->empty());
}

TEST_P(RewriterTest, LegalizingOneOpFailsOnlyIfItIsIllegal) {
  parse(
      R"("bad.a"() : () -> ()  "other.b"() : () -> ()  "bad.c"() : () -> ())");
  on("bad.a", [&](Operation *, Rewriter &rewriter) {
    for (StringRef name : {"other.b", "bad.c"})
      log.emplace_back(succeeded(rewriter.legalize(find(name))) ? "yes" : "no");
    return failure();
  });
  EXPECT_FALSE(convert());
  EXPECT_EQ(log, (Log{"yes", "no"}));
}

TEST_P(RewriterTest, ReplacingUsesSparesTheOpThatWrapsTheValue) {
  parse(R"(%a = "ok.a"() : () -> i1
    %b = "bad.wrap"(%a) : (i1) -> i1
    "ok.use"(%a) : (i1) -> ())");
  on("bad.wrap", [](Operation *op, Rewriter &rewriter) {
    Operation *wrap = create(rewriter, "ok.wrap", op);
    rewriter.replaceAllUsesWith(op->getOperand(0), wrap->getResult(0));
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_TRUE(convert());
  EXPECT_EQ(find("ok.wrap")->getOperand(0).getDefiningOp(), find("ok.a"));
  EXPECT_EQ(find("ok.use")->getOperand(0).getDefiningOp(), find("ok.wrap"));
}

TEST_P(RewriterTest, ArgumentsPastASignatureConversionAreCarriedOver) {
  ENGINE_ONLY();
  parse(R"("ok.holder"() ({
    ^entry(%a: i1, %extra: f32):
      "bad.a"() : () -> ()
      "ok.use"(%extra) : (f32) -> ()
    }) : () -> ())");
  on("bad.a", [](Operation *op, Rewriter &rewriter) {
    TypeConverter::SignatureConversion conversion(1);
    conversion.addInputs(0, {rewriter.getI8Type(), rewriter.getI8Type()});
    rewriter.applySignatureConversion(op->getBlock(), conversion);
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_TRUE(convert());
  EXPECT_TRUE(StringRef(print()).contains("%arg1: i8, %arg2: f32):"))
      << print();
  EXPECT_TRUE(StringRef(print()).contains(R"("ok.use"(%arg2))"));
}

TEST_P(RewriterTest, TheWrongNumberOfReplacementsIsAnError) {
  ENGINE_ONLY();
  parse(usedOp);
  on("bad.a", [](Operation *op, Rewriter &rewriter) {
    rewriter.replaceOp(op, ValueRange());
    return success();
  });
  EXPECT_FALSE(convert());
  EXPECT_EQ(errors,
            Log{"pattern 'Lambda' replaced 'bad.a', which has 1 results, by "
                "0 values"});
  EXPECT_EQ(find("ok.use")->getOperand(0).getDefiningOp(), find("bad.a"));
}

TEST_P(RewriterTest, ErasingAnOpThatStaysInUseIsAnError) {
  ENGINE_ONLY();
  parse(usedOp);
  on("bad.a", [](Operation *op, Rewriter &rewriter) {
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_FALSE(convert());
  EXPECT_TRUE(
      hasError("pattern 'Lambda' erased 'bad.a', which is still in use"));
  EXPECT_TRUE(find("ok.use")->getOperand(0));
}

TEST_P(RewriterTest, ReplacingAnOpByAValueInsideItIsAnError) {
  ENGINE_ONLY();
  parse(R"(%a = "bad.a"() ({ %b = "ok.b"() : () -> i1 }) : () -> i1
    "ok.use"(%a) : (i1) -> ())");
  on("bad.a", [&](Operation *op, Rewriter &rewriter) {
    rewriter.replaceOp(op, find("ok.b"));
    return success();
  });
  EXPECT_FALSE(convert());
  EXPECT_TRUE(
      hasError("pattern 'Lambda' erased 'ok.b', which is still in use"));
  EXPECT_TRUE(find("ok.use")->getOperand(0));
}

TEST_P(RewriterTest, ErasingABlockThatStaysASuccessorIsAnError) {
  ENGINE_ONLY();
  parse(R"("ok.holder"() ({
      "bad.a"() : () -> ()
      "ok.br"()[^next] : () -> ()
    ^next:
      "ok.end"() : () -> ()
    }) : () -> ())");
  on("bad.a", [&](Operation *op, Rewriter &rewriter) {
    rewriter.eraseBlock(find("ok.end")->getBlock());
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_FALSE(convert());
  EXPECT_TRUE(hasError(
      "pattern 'Lambda' erased a block that 'ok.br' still branches to"));
  EXPECT_EQ(find("ok.br")->getSuccessor(0)->getParentOp(), find("ok.holder"));
}

TEST_P(RewriterTest, AProductThatIsStuckNeedsRollback) {
  if (!GetParam())
    ENGINE_ONLY();
  parse(usedOp);
  on("bad.a", renameTo("bad.stuck"), 2);
  on("bad.a", renameTo("ok.a"));
  EXPECT_EQ(convert(), GetParam());
  EXPECT_EQ(hasError("pattern 'Lambda' produced IR that could not be legalized "
                     "('bad.stuck') while converting 'bad.a'"),
            !GetParam());
}

TEST_P(RewriterTest, FailingAfterAChangeNeedsRollback) {
  if (!GetParam())
    ENGINE_ONLY();
  parse(usedOp);
  std::string before = print();
  on("bad.a", [](Operation *op, Rewriter &rewriter) {
    rewriter.modifyOpInPlace(op,
                             [&] { op->setAttr("x", rewriter.getUnitAttr()); });
    create(rewriter, "ok.extra", op);
    return failure();
  });
  EXPECT_FALSE(convert());
  EXPECT_EQ(print() == before, GetParam());
  EXPECT_EQ(hasError("pattern 'Lambda' failed after it changed the IR"),
            !GetParam());
}

TEST_P(RewriterTest, ReplacingSomeUsesNeedsRollbackOff) {
  if (GetParam())
    ENGINE_ONLY();
  parse(R"(%a = "ok.a"() : () -> i1  %b = "bad.b"() : () -> i1
    "ok.first"(%a) : (i1) -> ()  "ok.second"(%a) : (i1) -> ())");
  on("bad.b", [&](Operation *op, Rewriter &rewriter) {
    rewriter.replaceUsesWithIf(
        find("ok.a")->getResult(0), create(rewriter, "ok.b", op)->getResult(0),
        [&](OpOperand &use) { return use.getOwner() == find("ok.second"); });
    rewriter.eraseOp(op);
    return success();
  });
  EXPECT_EQ(convert(), !GetParam());
  EXPECT_EQ(find("ok.first")->getOperand(0).getDefiningOp(), find("ok.a"));
  EXPECT_EQ(find("ok.second")->getOperand(0).getDefiningOp(),
            find(GetParam() ? "ok.a" : "ok.b"));
}

} // namespace
} // namespace plumb::test
