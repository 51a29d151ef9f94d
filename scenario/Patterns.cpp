#include "scenario/Patterns.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "scenario/Actions.h"
#include "scenario/PdlPatterns.h"
#include "llvm/ADT/SetVector.h"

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
  using RewritePattern::MatchAnyOpTypeTag;

  /// With no action, it matches any.
  template <typename... PatternArgs>
  StepMatcher(const Converters &converters, bool tries,
              std::optional<Action> action, PatternArgs &&...args)
      : RewritePattern(std::forward<PatternArgs>(args)...),
        converters(converters), tries(tries), action(action) {
    setDebugName(action ? nameOf(*action) : tries ? "try" : "step");
    setHasBoundedRewriteRecursion();
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    for (ArrayRef<Attribute> steps = stepsOf(op); !steps.empty();) {
      std::optional<PlanStep> step = parseStep(steps.consume_front());
      if (step && step->isTry && !tries)
        continue;
      if (!step || step->isTry != tries ||
          step->action != action.value_or(step->action))
        break;
      const TypeConverter *converter =
          step->converter.empty() ? nullptr : &converters.at(step->converter);
      StepPattern pattern(getContext(), converter, step->action, steps);
      return success(succeeded(pattern.matchAndRewrite(op, rewriter)) &&
                     !step->isTry);
    }
    return failure();
  }

private:
  const Converters &converters;
  bool tries;
  std::optional<Action> action;
};

} // namespace

static void addCasts(TypeConverter &converter, StringRef name,
                     const TypeRules &rules) {
  converter.addSourceMaterialization([name, &rules](OpBuilder &builder,
                                                    Type type,
                                                    ValueRange inputs,
                                                    Location loc) -> Value {
    if (llvm::is_contained(rules.noSource, type))
      return nullptr;
    return CastOp::create(builder, loc, type, inputs, ("source " + name).str())
        .getResult(0);
  });
  converter.addTargetMaterialization(
      [name, &rules](OpBuilder &builder, TypeRange types, ValueRange inputs,
                     Location loc) -> SmallVector<Value> {
        if (llvm::is_contained(rules.noTarget, types.front()))
          return {};
        return CastOp::create(builder, loc, types, inputs,
                              ("target " + name).str())
            .getResults();
      });
}

Converters makeConverters(const Plan &plan) {
  Converters converters;
  for (const auto &[name, rules] : plan.converters) {
    auto convert = [&rules](Type type, SmallVectorImpl<Type> &results) {
      if (llvm::is_contained(rules.refuses, type))
        return failure();
      results.append(rules.convert(type));
      return success();
    };
    TypeConverter &converter = converters[name];
    converter.addConversion(convert);
    if (rules.byValue)
      compat::addConversionOfValues(converter, convert);
    addCasts(converter, name, rules);
  }
  return converters;
}

RewritePatternSet makePatterns(Operation *root, const Plan &plan,
                               const Converters &converters) {
  MLIRContext *context = root->getContext();
  std::array<bool, actionNames.size()> used{};
  bool anyTries = false;
  // `expand` hands steps on to plain ops.
  llvm::SmallSetVector<StringRef, 8> kinds;
  kinds.insert(PlainOp::getOperationName());
  root->walk([&](Operation *op) {
    for (Attribute text : stepsOf(op))
      if (std::optional<PlanStep> step = parseStep(text)) {
        used[static_cast<size_t>(step->action)] = true;
        anyTries |= step->isTry;
        kinds.insert(op->getName().getStringRef());
      }
  });

  RewritePatternSet patterns(context);
  auto add = [&](bool tries, std::optional<Action> action) {
    PatternBenefit benefit = tries ? 2 : 1;
    if (!plan.rooted)
      patterns.add<StepMatcher>(converters, tries, action,
                                StepMatcher::MatchAnyOpTypeTag(), benefit,
                                context);
    else
      for (StringRef kind : kinds)
        patterns.add<StepMatcher>(converters, tries, action, kind, benefit,
                                  context, ArrayRef(kind));
  };
  if (anyTries)
    add(/*tries=*/true, std::nullopt);
  if (plan.onePattern)
    add(/*tries=*/false, std::nullopt);
  for (auto [index, isUsed] : llvm::enumerate(used))
    if (isUsed && !plan.onePattern)
      add(/*tries=*/false, static_cast<Action>(index));
  if (converters.empty())
    return patterns;
  const auto &[name, first] = *converters.begin();
  if (plan.pdl)
    addPdlPatterns(patterns, name, first);
  if (root->getRegion(0).getOps<func::FuncOp>().empty())
    return patterns;
  if (plan.rooted)
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                   first);
  else
    populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, first);
  return patterns;
}

/// A function is converted once, even if its new types would convert again.
static void addFunctions(ConversionTarget &target, Operation *root,
                         const Converters &converters) {
  DenseMap<StringAttr, Type> unconverted;
  for (func::FuncOp function : root->getRegion(0).getOps<func::FuncOp>())
    if (!converters.empty() && !converters.begin()->second.isSignatureLegal(
                                   function.getFunctionType()))
      unconverted[function.getNameAttr()] = function.getFunctionType();
  target.addDynamicallyLegalOp<func::FuncOp>([=](func::FuncOp function) {
    return unconverted.lookup(function.getNameAttr()) !=
           function.getFunctionType();
  });
}

ConversionTarget makeTarget(Operation *root, const Plan &plan,
                            const Converters &converters) {
  ConversionTarget target(*root->getContext());
  addFunctions(target, root, converters);
  auto isDone = [](Operation *op) { return stepsOf(op).empty(); };
  if (plan.legality == Plan::Legality::Unknown) {
    target.markUnknownOpDynamicallyLegal(isDone);
    return target;
  }
  target.addLegalDialect("builtin");
  if (plan.legality == Plan::Legality::Dialect) {
    target.addDynamicallyLegalDialect<ScnDialect>(isDone);
    return target;
  }
  target.addLegalOp<CastOp, ConstantOp>();
  target.addDynamicallyLegalOp<PlainOp, IsolatedOp, GraphOp, IsolatedGraphOp,
                               BranchOp, YieldOp>(isDone);
  // A newer callback that has no opinion leaves the answer to the older one.
  target.addDynamicallyLegalOp<PlainOp>(
      [](Operation *) { return std::optional<bool>(); });
  target.markOpRecursivelyLegal<PlainOp, IsolatedOp, GraphOp, IsolatedGraphOp>(
      isSealed);
  return target;
}

} // namespace plumb::scn
