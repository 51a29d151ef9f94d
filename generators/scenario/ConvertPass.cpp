// --scn-convert: runs a scenario's plan through ordinary conversion patterns.
#include "generators/scenario/Rewrites.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace plumb::scn {
namespace {

/// Performs one step. The driver gives it the operands as its converter wants.
struct StepPattern : ConversionPattern {
  StepPattern(MLIRContext *context, const TypeConverter *converter,
              Action action, ArrayRef<Attribute> rest)
      : ConversionPattern(MatchAnyOpTypeTag(), /*benefit=*/1, context),
        action(action), rest(rest) {
    typeConverter = converter;
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &rewriter) const override {
    return performAction(action, op, operands, rest, typeConverter, rewriter);
  }

  Action action;
  ArrayRef<Attribute> rest;
};

/// Matches the ops whose next step is of one kind. It is no conversion pattern
/// itself, so that no op gets casts from a converter that its plan never names.
class StepMatcher : public RewritePattern {
public:
  /// With no action, it matches the steps that only try.
  StepMatcher(MLIRContext *context, const Plan &plan,
              std::optional<Action> action)
      : RewritePattern(MatchAnyOpTypeTag(), action ? 1 : 2, context),
        plan(plan), action(action) {
    setDebugName(action ? nameOf(*action) : "try");
    setHasBoundedRewriteRecursion();
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    for (ArrayRef<Attribute> steps = stepsOf(op); !steps.empty();) {
      std::optional<Step> step = parseStep(steps.consume_front());
      if (step && step->isTry && action)
        continue;
      if (!step || (action ? step->action != action : !step->isTry))
        break;
      const TypeConverter *converter =
          step->converter.empty() ? nullptr
                                  : &plan.converters.at(step->converter);
      StepPattern pattern(getContext(), converter, step->action, steps);
      return success(succeeded(pattern.matchAndRewrite(op, rewriter)) &&
                     !step->isTry);
    }
    return failure();
  }

private:
  const Plan &plan;
  std::optional<Action> action;
};

struct ConvertPass : PassWrapper<ConvertPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertPass)

  StringRef getArgument() const override { return "scn-convert"; }
  StringRef getDescription() const override {
    return "Convert a scenario as its plan says";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ScnDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    std::optional<Plan> plan = Plan::read(module);
    if (!plan)
      return signalPassFailure();

    std::array<bool, actionNames.size()> used{};
    module.walk([&](Operation *op) {
      for (Attribute text : stepsOf(op))
        if (std::optional<Step> step = parseStep(text))
          used[static_cast<size_t>(step->action)] = true;
    });
    RewritePatternSet patterns(&getContext());
    patterns.add<StepMatcher>(&getContext(), *plan, std::nullopt);
    for (auto [index, isUsed] : llvm::enumerate(used))
      if (isUsed)
        patterns.add<StepMatcher>(&getContext(), *plan,
                                  static_cast<Action>(index));

    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal(
        [](Operation *op) { return stepsOf(op).empty(); });
    ConversionConfig config;
    config.allowPatternRollback = plan->rollback;
    FrozenRewritePatternSet frozen(std::move(patterns));
    if (failed(plan->full
                   ? applyFullConversion(module, target, frozen, config)
                   : applyPartialConversion(module, target, frozen, config)))
      signalPassFailure();
  }
};

} // namespace

void registerScenarios(DialectRegistry &registry) {
  registry.insert<ScnDialect>();
  PassRegistration<ConvertPass>();
  registerPass(createExpandPass);
}

} // namespace plumb::scn
