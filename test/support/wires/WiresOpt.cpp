// An opt tool for the wire dialect. --simplify-wires=bug=NAME plants a bug.
#include "Wires.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

namespace wire {

[[gnu::noinline]] static unsigned widthOfSource(Value value) {
  return widthOf(value.getDefiningOp()->getOperand(0));
}

[[gnu::noinline]] static void takeSlice(SliceOp op, Value from, unsigned lowest,
                                        PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<SliceOp>(op, op.getType(), from, lowest);
}

namespace {

template <typename Op>
struct Simplify : OpRewritePattern<Op> {
  Simplify(MLIRContext *context, StringRef bug)
      : OpRewritePattern<Op>(context), bug(bug) {}
  StringRef bug;
};

struct SimplifySlice : Simplify<SliceOp> {
  using Simplify::Simplify;
  LogicalResult matchAndRewrite(SliceOp op,
                                PatternRewriter &rewriter) const override {
    unsigned lowest = op.getLowest();
    if (bug == "crash" && widthOfSource(op.getInput()) == 0)
      return failure();
    if (bug == "hang" && lowest == 5) {
      takeSlice(op, op.getInput(), lowest, rewriter);
      return success();
    }
    auto join = op.getInput().getDefiningOp<JoinOp>();
    if (!join)
      return failure();
    unsigned border = widthOf(join.getLow());
    if (lowest + widthOf(op) <= border)
      takeSlice(op, join.getLow(), lowest, rewriter);
    else if (lowest >= border && bug == "slice-of-join")
      takeSlice(op, join.getHigh(), 0, rewriter);
    else if (lowest >= border)
      takeSlice(op, join.getHigh(), lowest - border, rewriter);
    else
      return rewriter.notifyMatchFailure(op, "it takes bits of both");
    return success();
  }
};

/// (x ^ c) ^ c is x. The bug takes (x + c) ^ c for that too.
struct SimplifyXor : Simplify<XorOp> {
  using Simplify::Simplify;
  LogicalResult matchAndRewrite(XorOp op,
                                PatternRewriter &rewriter) const override {
    Operation *inner = op.getLhs().getDefiningOp();
    if (bug == "zero-width" && widthOf(op) == 0)
      abort();
    if (!isa_and_present<XorOp, AddOp>(inner) ||
        (isa<AddOp>(inner) && bug != "xor-of-add") ||
        inner->getOperand(1) != op.getRhs() ||
        !matchPattern(op.getRhs(), m_Constant()) || inner->getOperand(0) == op)
      return failure();
    rewriter.replaceOp(op, inner->getOperand(0));
    return success();
  }
};

struct LowerCompress : Simplify<CompressOp> {
  using Simplify::Simplify;
  LogicalResult matchAndRewrite(CompressOp op,
                                PatternRewriter &rewriter) const override {
    if (llvm::is_contained(op->getUsers(), op))
      return failure();
    Value sum = AddOp::create(rewriter, op.getLoc(), op.getA().getType(),
                              op.getA(), op.getB());
    rewriter.replaceOp(op, {sum, bug == "summand" ? op.getA() : op.getC()});
    return success();
  }
};

/// A register that is always given 0 holds 0. The bug takes any constant.
struct SimplifyDelay : Simplify<DelayOp> {
  using Simplify::Simplify;
  LogicalResult matchAndRewrite(DelayOp op,
                                PatternRewriter &rewriter) const override {
    if (!(bug == "delay" ? matchPattern(op.getInput(), m_Constant())
                         : matchPattern(op.getInput(), m_Zero())))
      return failure();
    rewriter.replaceOp(op, op.getInput());
    return success();
  }
};

struct SimplifyWires : PassWrapper<SimplifyWires, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyWires)
  SimplifyWires() = default;
  SimplifyWires(const SimplifyWires &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "simplify-wires"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<WireDialect>();
  }

  void runOnOperation() override {
    RewritePatternSet set(&getContext());
    set.add<SimplifySlice, SimplifyXor, LowerCompress, SimplifyDelay>(
        &getContext(), bug);
    (void)applyPatternsGreedily(getOperation(), std::move(set));
    getOperation()->walk([&](ProbeOp probe) {
      if (bug == "label")
        probe.setLabel("two words");
      else if (bug == "weight")
        probe.setWeight(3);
    });
  }

  Option<std::string> bug{*this, "bug"};
};

} // namespace
} // namespace wire

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<wire::WireDialect, ub::UBDialect>();
  PassRegistration<wire::SimplifyWires>();
  registerCanonicalizerPass();
  return asMainReturnCode(MlirOptMain(argc, argv, "wires-opt", registry));
}
