// Preloaded into a compiler, in front of a driver. As the compiler ends, it
// prints the time that its conversions took.

#include "bench/timer/Measured.h"

#include "mlir/Transforms/DialectConversion.h"

#include <atomic>
#include <cinttypes>
#include <dlfcn.h>
#include <sys/resource.h>

using namespace mlir;

namespace {

struct Totals {
  std::atomic<uint64_t> nanoseconds = 0, ops = 0;

  ~Totals() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::fprintf(stderr,
                 "stopwatch: pass_ns=%" PRIu64 " ops_in_output=%" PRIu64
                 " peak_bytes=%ld\n",
                 nanoseconds.load(), ops.load(), usage.ru_maxrss * 1024);
  }
} totals;

/// A driver's entry points call each other, and a pattern may start another.
thread_local bool isTiming = false;

template <typename Roots>
using EntryPoint = LogicalResult (*)(Roots, const ConversionTarget &,
                                     const FrozenRewritePatternSet &,
                                     ConversionConfig);

/// Calls the driver's function of the same name as `own`.
template <typename Roots, EntryPoint<Roots> own, typename... Rest>
LogicalResult timed(Roots roots, const Rest &...rest) {
  static auto driver = [] {
    Dl_info symbol{};
    dladdr(reinterpret_cast<void *>(own), &symbol);
    return reinterpret_cast<EntryPoint<Roots>>(
        dlsym(RTLD_NEXT, symbol.dli_sname));
  }();
  if (std::exchange(isTiming, true))
    return driver(roots, rest...);
  // The roots may be replaced, but not the outermost op.
  SmallVector<Operation *> lasting;
  llvm::copy_if(ArrayRef<Operation *>(roots), std::back_inserter(lasting),
                [](Operation *op) { return !op->getParentOp(); });
  LogicalResult result = success();
  totals.nanoseconds += plumbMeasured([&] { result = driver(roots, rest...); });
  for (Operation *root : lasting)
    root->walk([](Operation *) { ++totals.ops; });
  isTiming = false;
  return result;
}

} // namespace

LogicalResult mlir::applyPartialConversion(
    ArrayRef<Operation *> ops, const ConversionTarget &target,
    const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return timed<ArrayRef<Operation *>, applyPartialConversion>(ops, target,
                                                              patterns, config);
}

LogicalResult
mlir::applyPartialConversion(Operation *op, const ConversionTarget &target,
                             const FrozenRewritePatternSet &patterns,
                             ConversionConfig config) {
  return timed<Operation *, applyPartialConversion>(op, target, patterns,
                                                    config);
}

LogicalResult mlir::applyFullConversion(ArrayRef<Operation *> ops,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return timed<ArrayRef<Operation *>, applyFullConversion>(ops, target,
                                                           patterns, config);
}

LogicalResult mlir::applyFullConversion(Operation *op,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return timed<Operation *, applyFullConversion>(op, target, patterns, config);
}
