// Stands in front of MLIR's symbols, shows each call to the probe, and passes
// it on to whichever library comes next. All that depends on how one version of
// MLIR spells those symbols is in this file.
#include "properties/Interposers.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "properties/Probe.h"

#include <dlfcn.h>

using namespace mlir;
using plumb::Probe;

#define PLUMB_CONVERSION_SYMBOL(name, target)                                  \
  "_ZN4mlir" name "EN4llvm8ArrayRefIPNS_9OperationEEE" target                  \
  "NS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_"                   \
  "16ConversionConfigE"

static constexpr const char *partialSymbol =
    PLUMB_CONVERSION_SYMBOL("22applyPartialConversion", "RK");
static constexpr const char *fullSymbol =
    PLUMB_CONVERSION_SYMBOL("19applyFullConversion", "RK");
static constexpr const char *analysisSymbol =
    PLUMB_CONVERSION_SYMBOL("23applyAnalysisConversion", "R");

template <typename Signature>
static Signature *findNext(const char *symbol) {
  void *address = dlsym(RTLD_NEXT, symbol);
  if (!address)
    llvm::reportFatalUsageError(
        Twine("the probe was built for another MLIR; this one lacks ") +
        symbol);
  return reinterpret_cast<Signature *>(address);
}

bool plumb::isEngineLoaded() {
  Dl_info library;
  return dladdr(dlsym(RTLD_NEXT, partialSymbol), &library) != 0 &&
         StringRef(library.dli_fname).contains("libplumb-engine");
}

static std::optional<bool> rollbackOverride;
void plumb::overrideRollback(std::optional<bool> rollback) {
  rollbackOverride = rollback;
}

int plumb::runOriginalOptMain(int argc, char **argv, StringRef toolName,
                              DialectRegistry &registry) {
  auto *next =
      findNext<LogicalResult(int, char **, StringRef, DialectRegistry &)>(
          "_ZN4mlir11MlirOptMainEiPPcN4llvm9StringRefERNS_15DialectRegistryE");
  return failed(next(argc, argv, toolName, registry)) ? 1 : 0;
}

template <const char *const &Symbol, typename Target>
static LogicalResult watch(ArrayRef<Operation *> ops, Target &target,
                           const FrozenRewritePatternSet &patterns,
                           ConversionConfig config) {
  config.allowPatternRollback =
      rollbackOverride.value_or(config.allowPatternRollback);
  static auto *next = findNext<LogicalResult(ArrayRef<Operation *>, Target &,
                                             const FrozenRewritePatternSet &,
                                             ConversionConfig)>(Symbol);
  auto driver = [&](const ConversionConfig &used) {
    return next(ops, target, patterns, used);
  };
  Probe *probe = Probe::current();
  using Kind = plumb::ConversionCall::Kind;
  Kind kind = &Symbol == &partialSymbol ? Kind::Partial
              : &Symbol == &fullSymbol  ? Kind::Full
                                        : Kind::Analysis;
  return probe ? probe->watchConversion({kind, ops, target}, config, driver)
               : driver(config);
}

LogicalResult mlir::applyPartialConversion(
    ArrayRef<Operation *> ops, const ConversionTarget &target,
    const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return watch<partialSymbol>(ops, target, patterns, config);
}

LogicalResult
mlir::applyPartialConversion(Operation *op, const ConversionTarget &target,
                             const FrozenRewritePatternSet &patterns,
                             ConversionConfig config) {
  return watch<partialSymbol>(op, target, patterns, config);
}

LogicalResult mlir::applyFullConversion(ArrayRef<Operation *> ops,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return watch<fullSymbol>(ops, target, patterns, config);
}

LogicalResult mlir::applyFullConversion(Operation *op,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return watch<fullSymbol>(op, target, patterns, config);
}

LogicalResult mlir::applyAnalysisConversion(
    ArrayRef<Operation *> ops, ConversionTarget &target,
    const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return watch<analysisSymbol>(ops, target, patterns, config);
}

LogicalResult
mlir::applyAnalysisConversion(Operation *op, ConversionTarget &target,
                              const FrozenRewritePatternSet &patterns,
                              ConversionConfig config) {
  return watch<analysisSymbol>(op, target, patterns, config);
}

LogicalResult
mlir::applyPatternsGreedily(Region &region,
                            const FrozenRewritePatternSet &patterns,
                            GreedyRewriteConfig config, bool *changed) {
  static auto *next = findNext<LogicalResult(
      Region &, const FrozenRewritePatternSet &, GreedyRewriteConfig, bool *)>(
      "_ZN4mlir21applyPatternsGreedilyERNS_6RegionERKNS_"
      "23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPb");
  auto driver = [&](RewriterBase::Listener *listener) {
    return next(region, patterns, config.setListener(listener), changed);
  };
  Probe *probe = Probe::current();
  return probe ? probe->watchGreedy(region, config.getListener(), driver)
               : driver(config.getListener());
}

template <typename Unit>
static void erase(RewriterBase *rewriter, Unit *unit, const char *symbol) {
  static auto *next = findNext<void(RewriterBase *, Unit *)>(symbol);
  if (Probe *probe = Probe::current())
    probe->watchErasure(*rewriter, unit, [&] { next(rewriter, unit); });
  else
    next(rewriter, unit);
}

void RewriterBase::eraseOp(Operation *op) {
  erase(this, op, "_ZN4mlir12RewriterBase7eraseOpEPNS_9OperationE");
}

void RewriterBase::eraseBlock(Block *block) {
  erase(this, block, "_ZN4mlir12RewriterBase10eraseBlockEPNS_5BlockE");
}

template <typename Unit>
static void destroy(Unit *unit, const char *symbol) {
  static auto *next = findNext<void(Unit *)>(symbol);
  if (Probe *probe = Probe::current())
    probe->willDestroy(unit);
  next(unit);
}

// Operation::destroy is inlined into its callers, but the destructors are not.
#define PLUMB_OP_DESTRUCTOR "_ZN4mlir9OperationD1Ev"
#define PLUMB_BLOCK_DESTRUCTOR "_ZN4mlir5BlockD1Ev"
namespace plumb {
void destroyOperation(Operation *op) asm(PLUMB_OP_DESTRUCTOR);
void destroyOperation(Operation *op) { destroy(op, PLUMB_OP_DESTRUCTOR); }
void destroyBlock(Block *block) asm(PLUMB_BLOCK_DESTRUCTOR);
void destroyBlock(Block *block) { destroy(block, PLUMB_BLOCK_DESTRUCTOR); }
} // namespace plumb
