#include "scenario/Conversion.h"

#include "scenario/EraseCopy.h"
#include "scenario/Patterns.h"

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
  compat::configure(config, plan.folding, /*marksCasts=*/!plan.buildCasts);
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

} // namespace

LogicalResult convertByPlan(ModuleOp module) {
  std::optional<Plan> plan = Plan::read(module);
  if (!plan)
    return failure();
  if (!plan->fitsThisMlir(module))
    return module.emitError("this scenario needs MLIR 22");
  eraseCopy(module, plan->eraseCopy);
  if (failed(convert(module, *plan)))
    return failure();
  // As the pipeline of such a conversion would.
  if (!plan->buildCasts && plan->mode == Plan::Mode::Full) {
    SmallVector<UnrealizedConversionCastOp> casts, remaining;
    module.walk(
        [&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
    reconcileUnrealizedCasts(casts, &remaining);
  }
  return success();
}

} // namespace plumb::scn
