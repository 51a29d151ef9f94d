// --simplify-pair: a pattern in C++, one in DRR and one in PDL, under the
// greedy or the walk driver.
#include "Pair.h"

#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace pair {
namespace {

#include "Patterns.inc"

struct SplitOfMake : OpRewritePattern<SplitOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(SplitOp op,
                                PatternRewriter &rewriter) const override {
    auto make = op.getInput().getDefiningOp<MakeOp>();
    if (!make)
      return rewriter.notifyMatchFailure(op, "the pair is not made here");
    rewriter.replaceOp(op, make.getOperands());
    return success();
  }
};

constexpr StringLiteral sortOfSort = R"(
  pdl.pattern @SortOfSort : benefit(1) {
    %type = type
    %input = operand
    %inner = operation "pair.sort"(%input : !pdl.value) -> (%type : !pdl.type)
    %sorted = result 0 of %inner
    %outer = operation "pair.sort"(%sorted : !pdl.value) -> (%type : !pdl.type)
    rewrite %outer { replace %outer with (%sorted : !pdl.value) }
  })";

struct SimplifyPair : PassWrapper<SimplifyPair, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyPair)
  SimplifyPair() = default;
  SimplifyPair(const SimplifyPair &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "simplify-pair"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerDialects(registry);
    registry.insert<pdl::PDLDialect, pdl_interp::PDLInterpDialect>();
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    set.add<SplitOfMake, AddToDouble>(context);
    addPdl(sortOfSort, set);
    if (bug == "drr-cycle")
      set.add<DoubleToAdd>(context);
    else if (!bug.empty() && failed(addRewriteBug(bug, set)))
      return emitError(UnknownLoc::get(context), "there is no bug called ")
             << bug.getValue();
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    if (driver == Driver::Walk)
      return walkAndApplyPatterns(getOperation(), patterns);
    if (driver == Driver::Greedy) {
      (void)applyPatternsGreedily(getOperation(), patterns);
      return;
    }
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa_and_present<PairDialect>(op->getDialect()))
        ops.push_back(op);
    });
    (void)applyOpPatternsGreedily(ops, patterns);
  }

  enum class Driver : uint8_t { Greedy, Ops, Walk };
  Option<Driver> driver{
      *this, "driver", llvm::cl::init(Driver::Greedy),
      llvm::cl::values(clEnumValN(Driver::Greedy, "greedy", "on all ops"),
                       clEnumValN(Driver::Ops, "ops", "greedy, on pair's ops"),
                       clEnumValN(Driver::Walk, "walk", "once on each op"))};
  Option<std::string> bug{
      *this, "bug",
      llvm::cl::desc("Plant one of those in RewriteBugs.cpp, or drr-cycle")};
  FrozenRewritePatternSet patterns;
};

} // namespace

void addPdl(StringRef text, RewritePatternSet &patterns) {
  patterns.add(PDLPatternModule(
      parseSourceString<ModuleOp>(text, patterns.getContext())));
}

void registerSimplification() { PassRegistration<SimplifyPair>(); }

} // namespace pair
