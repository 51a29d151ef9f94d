// --faulty-rewrite=fault=NAME: a pass on the greedy driver, with faults whose
// origin is not where they show.
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"

#include <csignal>

using namespace mlir;

namespace {

/// As Flang's builder, it listens to itself.
struct SelfListeningBuilder : OpBuilder, OpBuilder::Listener {
  explicit SelfListeningBuilder(Operation *op) : OpBuilder(op, this) {}
};

Operation *createNear(Operation *op, StringRef name, OpBuilder &builder) {
  return builder.create({op->getLoc(), name, {}, op->getResultTypes()});
}

/// The verifier refuses a module with an attribute that has no dialect.
constexpr StringLiteral invalidAttribute = "invalid";

struct First : RewritePattern {
  First(MLIRContext *context, StringRef fault)
      : RewritePattern("x.first", 1, context), fault(fault) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (fault == "cycle" || fault == "long-chain")
      return countRound(op->getParentOp(), rewriter);
    if (auto litter = op->getAttrOfType<StringAttr>("litter")) {
      createNear(op, litter, rewriter);
      rewriter.replaceOp(op, rewriter.clone(*op));
      return success();
    }
    if (fault == "exit") {
      op->emitError("not yet implemented: x.first");
      exit(EXIT_FAILURE);
    }
    if (Operation *module = op->getParentOp(); fault.starts_with("invalid"))
      rewriter.modifyOpInPlace(module, [&] {
        module->setAttr(invalidAttribute, rewriter.getUnitAttr());
      });
    if (SelfListeningBuilder builder(op); fault.starts_with("builder"))
      createNear(op, "x.extra", builder);
    if (op->hasAttr("erase")) {
      op->erase();
      return success();
    }
    if (fault == "far")
      op->getBlock()->back().setAttr("changed", rewriter.getUnitAttr());
    rewriter.replaceOp(op, createNear(op, "x.second", rewriter));
    return success();
  }

  /// The driver comes back to the pattern's op only in its next round.
  LogicalResult countRound(Operation *module, PatternRewriter &rewriter) const {
    auto last = module->getAttrOfType<IntegerAttr>("x.round");
    int64_t round = last ? last.getInt() + 1 : 1;
    if (fault == "long-chain" && round > 15)
      return failure();
    rewriter.modifyOpInPlace(module, [&] {
      module->setAttr("x.round", rewriter.getIndexAttr(round));
    });
    return success();
  }

  StringRef fault;
};

struct Second : RewritePattern {
  Second(MLIRContext *context, StringRef fault)
      : RewritePattern("x.second", 1, context), fault(fault) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (Operation *module = op->getParentOp(); fault == "invalid-for-a-while")
      rewriter.modifyOpInPlace(module,
                               [&] { module->removeAttr(invalidAttribute); });
    if (SelfListeningBuilder builder(op); fault.starts_with("builder"))
      createNear(op, "x.extra", builder);
    Operation *third = createNear(op, "x.third", rewriter);
    if (fault == "address")
      third->setAttr("stamp",
                     rewriter.getIndexAttr(reinterpret_cast<intptr_t>(op)));
    rewriter.replaceOp(op, third);
    return success();
  }

  StringRef fault;
};

struct Third : RewritePattern {
  Third(MLIRContext *context, StringRef fault)
      : RewritePattern("x.third", 1, context), fault(fault) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (fault != "builder-and-erase")
      return rewriter.notifyMatchFailure(op, "three are enough");
    op->erase();
    return success();
  }

  StringRef fault;
};

struct FaultyRewrite : PassWrapper<FaultyRewrite, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyRewrite)
  FaultyRewrite() = default;
  FaultyRewrite(const FaultyRewrite &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "faulty-rewrite"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<First, Second, Third>(&getContext(), fault);
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
    OpPassManager inner(ModuleOp::getOperationName());
    inner.addPass(createCSEPass());
    if (fault == "after-inner-pass" &&
        succeeded(runPipeline(inner, getOperation())))
      raise(SIGSEGV);
  }

  Option<std::string> fault{*this, "fault"};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-rewrite", "1",
          [] { PassRegistration<FaultyRewrite>(); }};
}
