#include "scenario/EraseCopy.h"

#include "mlir/IR/OwningOpRef.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace plumb::scn {
namespace {

/// Erases the ops whose last step is to erase them, once nothing uses them.
struct EraseUnused : RewritePattern {
  explicit EraseUnused(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {
    setDebugName("erase");
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ArrayRef<Attribute> steps = stepsOf(op);
    if (steps.empty() || parseStep(steps.back())->action != Action::Erase ||
        !op->use_empty())
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};

/// MLIR erases some definitions ahead of their users, which then write to freed
/// memory. Cutting those uses at the last moment leaves the order to be seen.
struct UseCutter : RewriterBase::Listener {
  void notifyOperationErased(Operation *op) override { op->dropAllUses(); }
  void notifyBlockErased(Block *block) override {
    block->dropAllDefinedValueUses();
  }
};

} // namespace

void eraseCopy(Operation *root, Plan::CopyErasure how) {
  if (how == Plan::CopyErasure::None)
    return;
  OwningOpRef<Operation *> copy = root->clone();
  MLIRContext *context = root->getContext();
  UseCutter cutter;
  if (how == Plan::CopyErasure::Greedy) {
    RewritePatternSet patterns(context);
    patterns.add<EraseUnused>(context);
    // Whether it converges does not matter.
    (void)applyPatternsGreedily(*copy, std::move(patterns),
                                GreedyRewriteConfig().setListener(&cutter));
    return;
  }
  IRRewriter rewriter(context, &cutter);
  for (Operation &op :
       llvm::make_early_inc_range(copy.get()->getRegion(0).getOps())) {
    if (how == Plan::CopyErasure::Op && op.use_empty())
      rewriter.eraseOp(&op);
    else if (how == Plan::CopyErasure::Block)
      for (Region &region : op.getRegions())
        if (region.hasOneBlock())
          rewriter.eraseBlock(&region.front());
  }
}

} // namespace plumb::scn
