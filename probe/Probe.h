// Watches one run of a pass pipeline. It hands what the hooks and MLIR's
// actions report to the part that watches that.
#pragma once

#include "probe/ConversionWatch.h"
#include "probe/ErasureWatch.h"
#include "probe/RewriteWatch.h"

namespace plumb {

class Probe final : HookTarget {
public:
  /// Watches `passes` on this thread for as long as it lives.
  Probe(PassManager &passes, ProbeOptions options, Activity &activity);
  ~Probe() override;

  Ledger &ledger() { return state.ledger; }
  const Byproducts &byproducts() const { return state.byproducts; }

private:
  LogicalResult runConversion(DriverCall call, ConversionConfig config,
                              Driver driver) override;
  LogicalResult runRewriting(DriverCall call, RewriterBase::Listener *listener,
                             Rewriting driver) override;
  LogicalResult runApplicator(PatternRewriter &rewriter,
                              const Callbacks &callbacks,
                              Applicator applicator) override;
  LogicalResult runFold(Operation *op,
                        const SmallVectorImpl<OpFoldResult> &results,
                        function_ref<LogicalResult()> fold) override;
  void willSimplifyRegions() override;
  void transformBegins(Operation *op) override;
  void transformEnds() override;
  Cut *cut() override { return state.options.cut; }
  void runErasure(RewriterBase &rewriter, OpOrBlock unit,
                  function_ref<void()> erase) override;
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

  void willBuild(const OpBuilder::Listener &listener) override;

  void runAction(function_ref<void()> body, const tracing::Action &action);

  void runRound(function_ref<void()> body);
  void runPattern(function_ref<void()> body, const tracing::Action &action);
  void runAttempt(function_ref<void()> body, StringRef name, Operation *op,
                  const Pattern *pattern);
  LogicalResult runFolder(const Step &step, Operation *op,
                          const SmallVectorImpl<OpFoldResult> &results,
                          function_ref<LogicalResult()> fold);
  /// Null if a conversion began later, or if there is none.
  RewriteWatch *innermostRewriting() const {
    return !rewritings.empty() && rewritings.back()->isInnermost()
               ? rewritings.back()
               : nullptr;
  }
  /// Of the innermost driver. Null if its steps are not followed.
  StepWatch *innermostSteps() const {
    if (RewriteWatch *rewriting = innermostRewriting())
      return rewriting;
    return conversions.empty() ? nullptr : conversions.back()->patternWatch();
  }
  /// Of the rewriter that the running pattern was given.
  const OpBuilder::Listener *rewritersListener() const;
  /// The phase, as the innermost conversion sees it.
  Phase phaseInConversion() const;

  MLIRContext *context;
  void publishTransform();

  ProbeState state;
  ErasureWatch erasures;
  SmallVector<ConversionWatch *, 2> conversions;
  SmallVector<RewriteWatch *, 2> rewritings;
  SmallVector<StepRef, 0> transforms;
  Application *application = nullptr;
  Operation *folding = nullptr;
};

} // namespace plumb
