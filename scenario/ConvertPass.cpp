// --scn-convert: runs a scenario's plan through ordinary conversion patterns.
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "scenario/EraseCopy.h"
#include "scenario/Patterns.h"
#include "scenario/Versions.h"

namespace plumb::scn {
namespace {

LogicalResult convert(Operation *root, const Plan &plan) {
  Converters converters = makeConverters(plan);
  FrozenRewritePatternSet patterns(makePatterns(root, plan, converters));
  ConversionTarget target = makeTarget(root, plan, converters);
  DenseSet<Operation *> legalizable, unlegalized;
  ConversionConfig config;
  config.allowPatternRollback = plan.rollback;
  auto ignore = [](Diagnostic &) {};
  if (plan.rooted)
    config.notifyCallback = ignore;
  configure(config, plan);
  config.buildMaterializations = plan.buildCasts;
  switch (plan.mode) {
  case Plan::Mode::Partial:
    config.unlegalizedOps = &unlegalized;
    return applyPartialConversion(root, target, patterns, config);
  case Plan::Mode::Full:
    return applyFullConversion(root, target, patterns, config);
  case Plan::Mode::Analysis:
    config.legalizableOps = &legalizable;
    break;
  }
  LogicalResult result =
      applyAnalysisConversion(root, target, patterns, config);
  root->walk([&](Operation *op) {
    if (legalizable.contains(op) && !stepsOf(op).empty())
      op->setAttr(legalizableAttrName, UnitAttr::get(op->getContext()));
  });
  return result;
}

struct ConvertPass : PassWrapper<ConvertPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertPass)

  StringRef getArgument() const override { return convertPassName; }
  StringRef getDescription() const override {
    return "Convert a scenario as its plan says";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ScnDialect, func::FuncDialect, pdl::PDLDialect,
                    pdl_interp::PDLInterpDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    std::optional<Plan> plan = Plan::read(module);
    if (!plan)
      return signalPassFailure();
    if (!plan->fitsThisMlir(module)) {
      module.emitError("this scenario needs MLIR 22");
      return signalPassFailure();
    }
    eraseCopy(module, plan->eraseCopy);
    if (failed(convert(module, *plan)))
      return signalPassFailure();
    // As the pipeline of such a conversion would.
    if (!plan->buildCasts && plan->mode == Plan::Mode::Full) {
      SmallVector<UnrealizedConversionCastOp> casts, remaining;
      module.walk(
          [&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
      reconcileUnrealizedCasts(casts, &remaining);
    }
  }
};

} // namespace

std::unique_ptr<Pass> createConvertPass() {
  return std::make_unique<ConvertPass>();
}

} // namespace plumb::scn
