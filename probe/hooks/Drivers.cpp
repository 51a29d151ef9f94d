// The hooks on drivers, on folding and on erasing.
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include "compat/Engine.h"
#include "probe/hooks/Hooks.h"
#include "probe/hooks/Interpose.h"
#include "probe/memory/Stack.h"

namespace plumb {
using Patterns = FrozenRewritePatternSet;

static std::optional<bool> rollbackOverride;
void overrideRollback(std::optional<bool> rollback) {
  rollbackOverride = rollback;
}

/// Unset if the target does not say.
static std::optional<bool> legalityOf(Operation *op,
                                      const ConversionTarget &target) {
  for (Operation *around = op; around; around = around->getParentOp())
    if (auto legal = target.isLegal(around);
        legal && (around == op || legal->isRecursivelyLegal))
      return true;
  return target.isIllegal(op) ? std::optional(false) : std::nullopt;
}

template <typename Target>
static LogicalResult
convert(DriverCall::Kind kind,
        LogicalResult (*next)(ArrayRef<Operation *>, Target &, const Patterns &,
                              ConversionConfig),
        ArrayRef<Operation *> ops, Target &target, const Patterns &patterns,
        ConversionConfig config) {
  config.allowPatternRollback =
      rollbackOverride.value_or(config.allowPatternRollback);
  HookTarget *hooked = HookTarget::current();
  auto driver = [&](ConversionConfig used) {
    Cut *cut = hooked ? hooked->cut() : nullptr;
    if (!cut || !std::exchange(cut->isInNextConversion, false))
      return next(ops, target, patterns, used);
    ConversionTarget untilCut(*ops.front()->getContext());
    untilCut.markUnknownOpDynamicallyLegal([&](Operation *op) {
      return cut->isPassed ? true : legalityOf(op, target);
    });
    used.buildMaterializations = false;
    return next(ops, untilCut, patterns, used);
  };
  return hooked ? hooked->runConversion({kind, ops, &target, patterns,
                                         config.allowPatternRollback},
                                        config, driver)
                : driver(config);
}

// With nothing to add, a call on one op stays one, so that a drill reaches the
// driver's own overload.
#define PLUMB_INTERPOSE_CONVERSION(kind, symbol, Target)                       \
  PLUMB_INTERPOSE(LogicalResult, apply##kind, symbol,                          \
                  ArrayRef<Operation *> ops, Target target,                    \
                  const Patterns &patterns, ConversionConfig config) {         \
    return convert(DriverCall::Kind::kind, apply##kind##Next(), ops, target,   \
                   patterns, config);                                          \
  }                                                                            \
  PLUMB_INTERPOSE(LogicalResult, apply##kind##ToOp, symbol##_ON_OP,            \
                  Operation *op, Target target, const Patterns &patterns,      \
                  ConversionConfig config) {                                   \
    if (!HookTarget::current() && !rollbackOverride)                           \
      return apply##kind##ToOpNext()(op, target, patterns, config);            \
    return convert(DriverCall::Kind::kind, apply##kind##Next(), op, target,    \
                   patterns, config);                                          \
  }
PLUMB_INTERPOSE_CONVERSION(Partial, PLUMB_PARTIAL, const ConversionTarget &)
PLUMB_INTERPOSE_CONVERSION(Full, PLUMB_FULL, const ConversionTarget &)
PLUMB_INTERPOSE_CONVERSION(Analysis, PLUMB_ANALYSIS, ConversionTarget &)

bool isEngineLoaded() {
  bool isLoaded = &plumbEngineIsLinked;
  locateCalls(reinterpret_cast<uintptr_t>(applyPartialNext()),
              [&](StringRef file, uint64_t) {
                isLoaded |= file.contains("libplumb-engine");
              });
  return isLoaded;
}

static LogicalResult
rewriteGreedily(DriverCall call, GreedyRewriteConfig config,
                function_ref<LogicalResult(const GreedyRewriteConfig &)> next) {
  HookTarget *hooked = HookTarget::current();
  if (!hooked || call.ops.empty() || !call.ops.front())
    return next(config);
  // A pass that lowers a limit does not mean the driver to finish.
  int64_t rounds = config.getMaxIterations();
  if (call.kind == DriverCall::Kind::Greedy &&
      rounds >= GreedyRewriteConfig().getMaxIterations() &&
      config.getMaxNumRewrites() == GreedyRewriteConfig::kNoLimit)
    call.rounds = rounds;
  return hooked->runRewriting(
      call, config.getListener(),
      [&](RewriterBase::Listener *listener, bool extendsIterations) {
        if (extendsIterations && call.rounds != 0)
          config.setMaxIterations(20 * rounds);
        return next(config.setListener(listener));
      });
}

PLUMB_INTERPOSE(LogicalResult, applyGreedily, PLUMB_GREEDY, Region &region,
                const Patterns &patterns, GreedyRewriteConfig config,
                bool *changed) {
  Operation *op = region.getParentOp();
  return rewriteGreedily({DriverCall::Kind::Greedy, op, nullptr, patterns},
                         config, [&](const GreedyRewriteConfig &used) {
                           return applyGreedilyNext()(region, patterns, used,
                                                      changed);
                         });
}

PLUMB_INTERPOSE(LogicalResult, applyGreedilyToOps, PLUMB_GREEDY_ON_OPS,
                ArrayRef<Operation *> ops, const Patterns &patterns,
                GreedyRewriteConfig config, bool *changed, bool *allErased) {
  return rewriteGreedily(
      {DriverCall::Kind::GreedyOnOps, ops, nullptr, patterns}, config,
      [&](const GreedyRewriteConfig &used) {
        return applyGreedilyToOpsNext()(ops, patterns, used, changed,
                                        allErased);
      });
}

PLUMB_INTERPOSE(void, walkAndApply, PLUMB_WALK, Operation *op,
                const Patterns &patterns, RewriterBase::Listener *listener) {
  auto driver = [&](RewriterBase::Listener *used, bool) {
    walkAndApplyNext()(op, patterns, used);
    return success();
  };
  if (HookTarget *hooked = HookTarget::current())
    (void)hooked->runRewriting({DriverCall::Kind::Walk, op, nullptr, patterns},
                               listener, driver);
  else
    walkAndApplyNext()(op, patterns, listener);
}

PLUMB_INTERPOSE(LogicalResult, applyPatterns, PLUMB_APPLICATOR,
                PatternApplicator *self, Operation *op,
                PatternRewriter &rewriter,
                function_ref<bool(const Pattern &)> canApply,
                function_ref<void(const Pattern &)> onFailure,
                function_ref<LogicalResult(const Pattern &)> onSuccess) {
  auto apply = [&](const HookTarget::Callbacks &used) {
    return applyPatternsNext()(self, op, rewriter, used.canApply,
                               used.onFailure, used.onSuccess);
  };
  HookTarget::Callbacks given{canApply, onFailure, onSuccess};
  HookTarget *hooked = HookTarget::current();
  return hooked ? hooked->runApplicator(rewriter, given, apply) : apply(given);
}

PLUMB_INTERPOSE(LogicalResult, simplify, PLUMB_SIMPLIFY_REGIONS,
                RewriterBase &rewriter, MutableArrayRef<Region> regions,
                bool mergeBlocks) {
  if (HookTarget *hooked = HookTarget::current())
    hooked->willSimplifyRegions();
  return simplifyNext()(rewriter, regions, mergeBlocks);
}

PLUMB_INTERPOSE(LogicalResult, foldOp, PLUMB_FOLD, Operation *op,
                SmallVectorImpl<OpFoldResult> &results) {
  auto fold = [&] { return foldOpNext()(op, results); };
  HookTarget *hooked = HookTarget::current();
  return hooked ? hooked->runFold(op, results, fold) : fold();
}

PLUMB_INTERPOSE(LogicalResult, foldOpWith, PLUMB_FOLD_WITH_OPERANDS,
                Operation *op, ArrayRef<Attribute> operands,
                SmallVectorImpl<OpFoldResult> &results) {
  auto fold = [&] { return foldOpWithNext()(op, operands, results); };
  HookTarget *hooked = HookTarget::current();
  return hooked ? hooked->runFold(op, results, fold) : fold();
}

/// Stands for MLIR's result, which passes through in its caller's memory.
struct TransformResult {
  TransformResult(const TransformResult &) = delete;
};

// An op's interface is passed as the op and its model.
PLUMB_INTERPOSE(TransformResult, applyTransform, PLUMB_APPLY_TRANSFORM,
                void *state, Operation *op, void *model) {
  HookTarget *hooked = HookTarget::current();
  if (hooked)
    hooked->transformBegins(op);
  auto end = [](HookTarget *target) { target->transformEnds(); };
  std::unique_ptr<HookTarget, decltype(end)> running(hooked);
  return applyTransformNext()(state, op, model);
}

template <typename Unit>
static void erase(void (*next)(RewriterBase *, Unit *), RewriterBase *rewriter,
                  Unit *unit) {
  if (HookTarget *hooked = HookTarget::current())
    hooked->runErasure(*rewriter, unit, [&] { next(rewriter, unit); });
  else
    next(rewriter, unit);
}

PLUMB_INTERPOSE(void, plainEraseOp, PLUMB_PLAIN_ERASE_OP,
                RewriterBase *rewriter, Operation *op) {
  erase(plainEraseOpNext(), rewriter, op);
}

PLUMB_INTERPOSE(void, plainEraseBlock, PLUMB_PLAIN_ERASE_BLOCK,
                RewriterBase *rewriter, Block *block) {
  erase(plainEraseBlockNext(), rewriter, block);
}

} // namespace plumb
