// Watches one run of a pass pipeline. It hands what the hooks and MLIR's
// actions report to the part that watches that.
#pragma once

#include "probe/ConversionWatch.h"
#include "probe/ErasureWatch.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace plumb {

class Probe final : HookTarget {
public:
  /// Watches `passes` on this thread for as long as it lives.
  Probe(PassManager &passes, ProbeOptions options, Activity &activity);
  ~Probe() override;

  Ledger &ledger() { return state.ledger; }
  const Sightings &sightings() const { return state.sightings; }

private:
  LogicalResult runConversion(const ConversionCall &call,
                              ConversionConfig config, Driver driver) override;
  LogicalResult runGreedy(Region &region, RewriterBase::Listener *listener,
                          GreedyDriver driver) override {
    return erasures.runGreedy(region, listener, driver);
  }
  LogicalResult runFold(Operation *op,
                        function_ref<LogicalResult()> fold) override;
  void runErasure(RewriterBase &rewriter, OpOrBlock unit,
                  function_ref<void()> erase) override {
    erasures.runErasure(rewriter, unit, erase);
  }
  bool followsPatterns() const override {
    return !conversions.empty() && conversions.back()->patternWatch();
  }
  void runEdit(const Edit &edit, function_ref<void()> call) override {
    conversions.back()->patternWatch()->runEdit(edit, call);
  }
  void useConverter(const TypeConverter *converter) override {
    conversions.back()->patternWatch()->useConverter(converter);
  }
  void joined(OpOrBlock unit) override;
  void willDestroy(OpOrBlock unit) override;

  void runAction(function_ref<void()> body, const tracing::Action &action);
  void runPattern(function_ref<void()> body, const tracing::Action &action);

  MLIRContext *context;
  ProbeState state;
  ErasureWatch erasures;
  SmallVector<ConversionWatch *, 2> conversions;
};

} // namespace plumb
