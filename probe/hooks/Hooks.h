// What the functions that the probe stands in front of report to.
#pragma once

#include "properties/contract/Attempt.h"

namespace plumb {

/// Each `run` method is given the function that was called, to call in its
/// turn.
class HookTarget {
public:
  using Driver = function_ref<LogicalResult(const FrozenRewritePatternSet &,
                                            const ConversionConfig &)>;
  using GreedyDriver = function_ref<LogicalResult(RewriterBase::Listener *)>;

  /// It gets this thread's calls for as long as it lives.
  HookTarget() { active = this; }
  HookTarget(const HookTarget &) = delete;
  virtual ~HookTarget() { active = nullptr; }

  /// May be null.
  static HookTarget *current() { return active; }

  virtual LogicalResult runConversion(const ConversionCall &call,
                                      ConversionConfig config,
                                      Driver driver) = 0;
  virtual LogicalResult runGreedy(Region &region,
                                  RewriterBase::Listener *listener,
                                  GreedyDriver driver) = 0;
  virtual LogicalResult runFold(Operation *op,
                                function_ref<LogicalResult()> fold) = 0;
  /// For RewriterBase's own `eraseOp` and `eraseBlock`.
  virtual void runErasure(RewriterBase &rewriter, OpOrBlock unit,
                          function_ref<void()> erase) = 0;

  /// Whether the next two are to be called.
  virtual bool followsPatterns() const = 0;
  /// For a call to the conversion's rewriter.
  virtual void runEdit(const Edit &edit, function_ref<void()> call) = 0;
  virtual void useConverter(const TypeConverter *converter) = 0;

  /// It has been put into a block or a region.
  virtual void joined(OpOrBlock unit) = 0;
  virtual void willDestroy(OpOrBlock unit) = 0;

private:
  [[gnu::tls_model(
      "initial-exec")]] static inline thread_local HookTarget *active = nullptr;
};

/// Whether conversions go to our engine, and not to the stock driver.
bool isEngineLoaded();

/// Overrides `allowPatternRollback`, on every thread.
void overrideRollback(std::optional<bool> rollback);

/// An MLIR that GCC built makes virtual calls without going through the
/// symbols. This enters the hooks in the table that all such rewriters share.
void hookVirtualCalls(ConversionPatternRewriter &rewriter);

} // namespace plumb
