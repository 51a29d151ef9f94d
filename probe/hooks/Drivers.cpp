// The hooks on drivers, on folding and on erasing.
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include "probe/hooks/Hooks.h"
#include "probe/hooks/Interpose.h"

/// The engine defines this when it is linked into a program.
extern "C" [[gnu::weak]] const char plumbEngineIsLinked;

namespace plumb {
using Patterns = FrozenRewritePatternSet;

static std::optional<bool> rollbackOverride;
void overrideRollback(std::optional<bool> rollback) {
  rollbackOverride = rollback;
}

template <typename Target>
static LogicalResult
convert(ConversionCall::Kind kind,
        LogicalResult (*next)(ArrayRef<Operation *>, Target &, const Patterns &,
                              ConversionConfig),
        ArrayRef<Operation *> ops, Target &target, const Patterns &patterns,
        ConversionConfig config) {
  config.allowPatternRollback =
      rollbackOverride.value_or(config.allowPatternRollback);
  auto driver = [&](const Patterns &given, const ConversionConfig &used) {
    return next(ops, target, given, used);
  };
  HookTarget *hooked = HookTarget::current();
  return hooked ? hooked->runConversion({kind, ops, target, patterns}, config,
                                        driver)
                : driver(patterns, config);
}

#define PLUMB_INTERPOSE_CONVERSION(kind, symbol, Target)                       \
  PLUMB_INTERPOSE(LogicalResult, apply##kind, symbol,                          \
                  ArrayRef<Operation *> ops, Target target,                    \
                  const Patterns &patterns, ConversionConfig config) {         \
    return convert(ConversionCall::Kind::kind, apply##kind##Next(), ops,       \
                   target, patterns, config);                                  \
  }                                                                            \
  PLUMB_INTERPOSE(LogicalResult, apply##kind##ToOp, symbol##_ON_OP,            \
                  Operation *op, Target target, const Patterns &patterns,      \
                  ConversionConfig config) {                                   \
    return convert(ConversionCall::Kind::kind, apply##kind##Next(), op,        \
                   target, patterns, config);                                  \
  }
PLUMB_INTERPOSE_CONVERSION(Partial, PLUMB_PARTIAL, const ConversionTarget &)
PLUMB_INTERPOSE_CONVERSION(Full, PLUMB_FULL, const ConversionTarget &)
PLUMB_INTERPOSE_CONVERSION(Analysis, PLUMB_ANALYSIS, ConversionTarget &)

bool isEngineLoaded() {
  Dl_info library;
  return &plumbEngineIsLinked ||
         (dladdr(reinterpret_cast<void *>(applyPartialNext()), &library) != 0 &&
          StringRef(library.dli_fname).contains("libplumb-engine"));
}

PLUMB_INTERPOSE(LogicalResult, applyGreedily, PLUMB_GREEDY, Region &region,
                const Patterns &patterns, GreedyRewriteConfig config,
                bool *changed) {
  auto driver = [&](RewriterBase::Listener *listener) {
    return applyGreedilyNext()(region, patterns, config.setListener(listener),
                               changed);
  };
  HookTarget *hooked = HookTarget::current();
  return hooked ? hooked->runGreedy(region, config.getListener(), driver)
                : driver(config.getListener());
}

PLUMB_INTERPOSE(LogicalResult, foldOp, PLUMB_FOLD, Operation *op,
                SmallVectorImpl<OpFoldResult> &results) {
  auto fold = [&] { return foldOpNext()(op, results); };
  HookTarget *hooked = HookTarget::current();
  return hooked ? hooked->runFold(op, fold) : fold();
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
