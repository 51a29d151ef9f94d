// --faulty=fault=NAME: a pass with one planted fault, for each property to
// find.
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/DialectConversion.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;

namespace {

/// Converts "x.bad", and commits the fault on the way.
struct FaultyPattern : ConversionPattern {
  FaultyPattern(MLIRContext *context, StringRef fault)
      : ConversionPattern("x.bad", /*benefit=*/1, context), fault(fault) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value>,
                  ConversionPatternRewriter &rewriter) const override {
    if (fault == "crash")
      raise(SIGSEGV);
    if (fault == "sleep")
      pause();
    for (volatile bool spin = fault == "hang"; spin;)
      continue;
    if (fault == "late")
      rewriter.setInsertionPoint(op->getBlock()->getTerminator());
    Operation *replacement =
        rewriter.create(op->getLoc(), rewriter.getStringAttr("x.good"), {},
                        op->getResultTypes());
    rewriter.replaceOp(op, replacement);
    return success();
  }

  StringRef fault;
};

struct FaultyPass : PassWrapper<FaultyPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPass)
  FaultyPass() = default;
  FaultyPass(const FaultyPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "faulty"; }

  void runOnOperation() override {
    if (fault == "destroy" || fault == "retype") {
      getOperation().walk([&](Operation *op) {
        if (op->getName().getStringRef() != "x.bad")
          return;
        if (fault == "destroy")
          op->erase();
        else
          op->getResult(0).setType(NoneType::get(&getContext()));
      });
      return;
    }
    RewritePatternSet patterns(&getContext());
    patterns.add<FaultyPattern>(&getContext(), fault);
    ConversionTarget target(getContext());
    if (fault != "stuck")
      target.addLegalOp(OperationName("x.good", &getContext()));
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }

  Option<std::string> fault{*this, "fault"};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty", "1",
          [] { PassRegistration<FaultyPass>(); }};
}
