#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/IR/Action.h"
#include "test/driver/DriverTest.h"

namespace plumb::test {
namespace {

class ConfigTest : public BothModesTest {
protected:
  /// A pattern widens "bad.a", whose user stays.
  void setUpWidening() {
    parse(R"(%a = "bad.a"() : () -> i1  "ok.use"(%a) : (i1) -> ())");
    on("bad.a", [](Operation *op, Rewriter &rewriter) {
      rewriter.replaceOp(op, rewriter.create(op->getLoc(),
                                             rewriter.getStringAttr("ok.a"), {},
                                             rewriter.getI8Type()));
      return success();
    });
  }
};
INSTANTIATE_TEST_SUITE_P(Rollback, ConfigTest, testing::Bool());

TEST_P(ConfigTest, TheFoldingModeDecidesWhetherAPatternComesFirst) {
  using Folding = DialectConversionFoldingMode;
  target.addIllegalOp<UnrealizedConversionCastOp>();
  on(UnrealizedConversionCastOp::getOperationName(), declineAs("tried"));
  for (Folding mode :
       {Folding::BeforePatterns, Folding::AfterPatterns, Folding::Never}) {
    parse(R"(%a = "ok.a"() : () -> i1
      %b = unrealized_conversion_cast %a : i1 to i1)");
    log.clear();
    config.foldingMode = mode;
    EXPECT_EQ(convert(), mode != Folding::Never);
    EXPECT_EQ(log.size(), mode == Folding::BeforePatterns ? 0U : 1U);
  }
}

TEST_P(ConfigTest, CastsCanStayUnrealizedAndSayTheirKind) {
  setUpWidening();
  config.buildMaterializations = false;
  config.attachDebugMaterializationKind = true;
  EXPECT_TRUE(convert());
  EXPECT_TRUE(StringRef(print()).contains(R"(i8 to i1 {__kind__ = "source"})"));
}

TEST_P(ConfigTest, ACastThatNobodyCanBuildIsAnError) {
  setUpWidening();
  EXPECT_FALSE(convert());
  EXPECT_EQ(errors,
            Log{"failed to legalize unresolved materialization from ('i8') "
                "to ('i1') that remained live after conversion"});
}

TEST_P(ConfigTest, AListenerHearsEditsAfterThePatternsOnlyWithRollback) {
  struct Listener : RewriterBase::Listener {
    Log log;
    void notifyOperationInserted(Operation *, OpBuilder::InsertPoint) override {
      log.emplace_back("inserted");
    }
    void notifyOperationModified(Operation *) override {
      log.emplace_back("modified");
    }
    void notifyOperationErased(Operation *) override {
      log.emplace_back("erased");
    }
    void notifyPatternEnd(const Pattern &, LogicalResult status) override {
      log.emplace_back(succeeded(status) ? "applied" : "declined");
    }
  } listener;
  parse(R"(%a = "bad.a"() : () -> i1  "ok.use"(%a) : (i1) -> ())");
  on("bad.a", declineAs(""), 2);
  on("bad.a", renameTo("ok.a"));
  config.listener = &listener;
  EXPECT_TRUE(convert());
  EXPECT_EQ(
      listener.log,
      GetParam()
          ? (Log{"declined", "applied", "inserted", "modified", "erased"})
          : (Log{"declined", "inserted", "modified", "erased", "applied"}));
}

TEST_P(ConfigTest, AListenerHearsNothingOfAnOpAfterItsErasure) {
  struct Listener : RewriterBase::Listener {
    Operation *erased = nullptr;
    bool heardLater = false;
    void notifyOperationErased(Operation *op) override {
      if (op->getName().getStringRef() == "bad.a")
        erased = op;
    }
    void notifyOperationInserted(Operation *op,
                                 OpBuilder::InsertPoint) override {
      heardLater |= op == erased;
    }
  } listener;
  parse(R"("ok.holder"() ({ "bad.a"() : () -> () }) : () -> ())");
  on("bad.a", renameTo("bad.b"));
  on("bad.b", [](Operation *op, Rewriter &rewriter) {
    rewriter.splitBlock(op->getBlock(), op->getIterator());
    rewriter.eraseOp(op);
    return success();
  });
  config.listener = &listener;
  EXPECT_TRUE(convert());
  EXPECT_TRUE(listener.erased);
  // With rollback off, stock may give the address to a new op.
  if (GetParam() || onEngine())
    EXPECT_EQ(listener.heardLater, !onEngine());
}

TEST_P(ConfigTest, AnOpThatALaterPatternErasesIsNotListedAsUnlegalized) {
  parse(R"("other.a"() : () -> ()  "bad.b"() : () -> ())");
  on("bad.b", [&](Operation *op, Rewriter &rewriter) {
    rewriter.eraseOp(find("other.a"));
    rewriter.eraseOp(op);
    return success();
  });
  DenseSet<Operation *> left;
  config.unlegalizedOps = &left;
  EXPECT_TRUE(convert());
  EXPECT_TRUE(left.empty());
}

TEST_P(ConfigTest, TheCallbackHearsWhyAPatternDidNotMatch) {
  ENGINE_ONLY();
  parse(R"("bad.a"() : () -> ())");
  on("bad.a", [](Operation *op, Rewriter &rewriter) {
    return rewriter.notifyMatchFailure(op, "not today");
  });
  auto callback = [&](Diagnostic &reason) { log.push_back(reason.str()); };
  config.notifyCallback = callback;
  EXPECT_FALSE(convert());
  EXPECT_EQ(log, Log{"not today"});
}

TEST_P(ConfigTest, ActionsNestAsLegalizationDoes) {
  parse(R"("bad.a"() : () -> ())");
  on("bad.a", renameTo("bad.b"));
  on("bad.b", renameTo("ok.c"));
  context.registerActionHandler(
      [&](function_ref<void()> body, const tracing::Action &action) {
        log.push_back(action.getTag().str());
        body();
        log.emplace_back("end");
      });
  EXPECT_TRUE(convert());
  EXPECT_EQ(log, (Log{"apply-conversion", "apply-pattern", "apply-pattern",
                      "end", "end", "end"}));
}

TEST_P(ConfigTest, APdlPatternConvertsValuesAndTypes) {
  context.loadDialect<pdl::PDLDialect, pdl_interp::PDLInterpDialect>();
  parse(R"(pdl.pattern : benefit(1) {
    %input = operand
    %type = type
    %root = operation "bad.a"(%input : !pdl.value) -> (%type : !pdl.type)
    rewrite %root {
      %value = apply_native_rewrite "convertValue"(%input : !pdl.value) : !pdl.value
      %wide = apply_native_rewrite "convertType"(%type : !pdl.type) : !pdl.type
      %new = operation "ok.a"(%value : !pdl.value) -> (%wide : !pdl.type)
      replace %root with %new
    }
  })");
  TypeConverter converter;
  converter.addConversion([&](Type) { return IntegerType::get(&context, 8); });
  patterns.add(
      PDLPatternModule(std::move(module), PDLConversionConfig(&converter)));
  registerConversionPDLFunctions(patterns);
  on("bad.b", renameTo("ok.b"));
  parse(R"(%b = "bad.b"() : () -> i1  %a = "bad.a"(%b) : (i1) -> i1)");
  config.buildMaterializations = false;
  EXPECT_TRUE(convert());
  EXPECT_TRUE(StringRef(print()).contains(R"("ok.a"(%1) : (i8) -> i8)"))
      << print();
}

} // namespace
} // namespace plumb::test
