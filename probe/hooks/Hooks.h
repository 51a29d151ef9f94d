// What the functions that the probe stands in front of report to.
#pragma once

#include "mlir/Pass/PassManager.h"
#include "properties/contract/Attempt.h"

namespace plumb {

/// How far a run is with ending early, to show its IR at one point.
struct Cut {
  bool isInNextConversion = false, isPassed = false, isMade = false;
};

/// Each `run` method is given the function that was called, to call in its
/// turn.
class HookTarget {
public:
  using Driver = function_ref<LogicalResult(const ConversionConfig &)>;
  /// The greedy or the walk driver. With `extendsIterations`, the greedy one
  /// gets many more rounds than the pass asked for.
  using Rewriting = function_ref<LogicalResult(RewriterBase::Listener *,
                                               bool extendsIterations)>;
  /// What a driver hands to PatternApplicator. Each may be null.
  struct Callbacks {
    function_ref<bool(const Pattern &)> canApply;
    function_ref<void(const Pattern &)> onFailure;
    function_ref<LogicalResult(const Pattern &)> onSuccess;
  };
  using Applicator = function_ref<LogicalResult(const Callbacks &)>;

  /// A target gets this thread's calls for as long as it lives.
  HookTarget() { active = this; }
  HookTarget(const HookTarget &) = delete;
  virtual ~HookTarget() { active = nullptr; }

  /// May be null.
  static HookTarget *current() { return active; }

  virtual LogicalResult runConversion(DriverCall call, ConversionConfig config,
                                      Driver driver) = 0;
  virtual LogicalResult runRewriting(DriverCall call,
                                     RewriterBase::Listener *listener,
                                     Rewriting driver) = 0;
  virtual LogicalResult runApplicator(PatternRewriter &rewriter,
                                      const Callbacks &callbacks,
                                      Applicator applicator) = 0;
  /// `fold` fills in `results`.
  virtual LogicalResult runFold(Operation *op,
                                const SmallVectorImpl<OpFoldResult> &results,
                                function_ref<LogicalResult()> fold) = 0;
  virtual void willSimplifyRegions() = 0;
  /// For an op of a transform script. These nest.
  virtual void transformBegins(Operation *) {}
  virtual void transformEnds() {}
  /// Null unless the run is to end early.
  virtual Cut *cut() { return nullptr; }
  /// For RewriterBase's own `eraseOp` and `eraseBlock`.
  virtual void runErasure(RewriterBase &rewriter, OpOrBlock unit,
                          function_ref<void()> erase) = 0;

  /// Whether the next two are to be called.
  virtual bool followsPatterns() const = 0;
  /// For a call to the conversion's rewriter.
  virtual void runEdit(const Edit &edit, function_ref<void()> call) = 0;
  virtual void useConverter(const TypeConverter *converter) = 0;

  /// An op or a block has been put into a block or a region.
  virtual void joined(OpOrBlock unit) = 0;
  virtual void willDestroy(OpOrBlock unit) = 0;
  /// A builder with this listener is about to create an op.
  virtual void willBuild(const OpBuilder::Listener &listener) = 0;

private:
  [[gnu::tls_model(
      "initial-exec")]] static inline thread_local HookTarget *active = nullptr;
};

/// Whether conversions go to our engine, and not to the stock driver.
bool isEngineLoaded();

bool hasVerifier(const PassManager &passes);
/// Overrides `allowPatternRollback`, on every thread.
void overrideRollback(std::optional<bool> rollback);

/// An MLIR that GCC built makes virtual calls without going through the
/// symbols. This enters the hooks in the table that all such rewriters share.
void hookVirtualCalls(ConversionPatternRewriter &rewriter);

} // namespace plumb
