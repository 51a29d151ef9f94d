// Shows the probe each call of a driver, and each op and block that comes or
// goes.
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "properties/Probe.h"
#include "properties/interpose/Interpose.h"
#include "properties/interpose/Interposers.h"
#include "llvm/Support/SaveAndRestore.h"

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
  Probe *probe = Probe::current();
  return probe ? probe->watchConversion({kind, ops, target, patterns}, config,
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
    return apply##kind(op, target, patterns, config);                          \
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
  Probe *probe = Probe::current();
  return probe ? probe->watchGreedy(region, config.getListener(), driver)
               : driver(config.getListener());
}

PLUMB_INTERPOSE(LogicalResult, foldOp, PLUMB_FOLD, Operation *op,
                SmallVectorImpl<OpFoldResult> &results) {
  auto fold = [&] { return foldOpNext()(op, results); };
  Probe *probe = Probe::current();
  return probe ? probe->watchFold(op, fold) : fold();
}

template <typename Unit>
static void erase(void (*next)(RewriterBase *, Unit *), RewriterBase *rewriter,
                  Unit *unit) {
  if (Probe *probe = Probe::current())
    probe->watchErasure(*rewriter, unit, [&] { next(rewriter, unit); });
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

// Clang inlines Operation::destroy into its callers, but not the destructors.
// GCC calls those directly from within their own file. So each way to them is
// watched, and only the first on a path tells the probe.
template <typename Unit>
static void destroy(void (*next)(Unit *), Unit *unit) {
  [[gnu::tls_model("initial-exec")]] static thread_local Unit *told = nullptr;
  if (Probe *probe = Probe::current(); probe && unit != told)
    probe->willDestroy(unit);
  llvm::SaveAndRestore outer(told, unit);
  next(unit);
}

PLUMB_INTERPOSE(void, destructOp, PLUMB_OP_DESTRUCTOR, Operation *op) {
  destroy(destructOpNext(), op);
}

PLUMB_INTERPOSE(void, destroyOp, PLUMB_OP_DESTROY, Operation *op) {
  destroy(destroyOpNext(), op);
}

PLUMB_INTERPOSE(void, deleteOp, PLUMB_OP_DELETE, Operation *op) {
  destroy(deleteOpNext(), op);
}

PLUMB_INTERPOSE(void, unlinkAndDestroyOp, PLUMB_OP_ERASE, Operation *op) {
  op->remove();
  destroy(unlinkAndDestroyOpNext(), op);
}

PLUMB_INTERPOSE(void, destructBlock, PLUMB_BLOCK_DESTRUCTOR, Block *block) {
  destroy(destructBlockNext(), block);
}

PLUMB_INTERPOSE(void, unlinkAndDestroyBlock, PLUMB_BLOCK_ERASE, Block *block) {
  block->getParent()->getBlocks().remove(block);
  destructBlock(block);
  ::operator delete(block);
}

// Nothing else shows a driver's own casts.
PLUMB_INTERPOSE(void, joinBlock, PLUMB_OP_JOINS_BLOCK, void *list,
                Operation *op) {
  joinBlockNext()(list, op);
  if (Probe *probe = Probe::current())
    probe->joinedBlock(op);
}

} // namespace plumb
