// Follows the patterns of one conversion, and tells observers what they do.
//
// With rollback on, a listener hears of edits only after the last pattern, and
// never of failed ones. So each pattern runs inside a proxy, and its calls to
// the rewriter are shown here as it makes them.
#pragma once

#include "probe/Proxies.h"
#include "probe/records/Activity.h"
#include "properties/contract/Attempt.h"

#include <deque>

namespace plumb {

class PatternWatch {
public:
  /// May turn the success of a pattern into a failure.
  using Veto = std::function<bool(const Attempt &)>;

  /// Puts a listener in front of that of `config`.
  PatternWatch(const ConversionCall &call, ConversionConfig &config,
               Activity &activity, Veto veto);
  PatternWatch(const PatternWatch &) = delete;

  void addObserver(PatternObserver &observer);
  /// What the driver is to be given.
  const FrozenRewritePatternSet &patterns() const { return proxies.patterns(); }

  /// `body` is the driver's whole attempt of one pattern.
  void runAttempt(function_ref<void()> body);
  /// `call` is the rewriter's own function.
  void runEdit(const Edit &edit, function_ref<void()> call);
  void useConverter(const TypeConverter *converter);
  void willDestroy(Operation *op);

private:
  /// Stands between the rewriter and the driver.
  struct RewriterTap : RewriterBase::ForwardingListener {
    RewriterTap(PatternWatch &watch, OpBuilder::Listener *driver)
        : ForwardingListener(driver), watch(watch) {}
    void notifyOperationInserted(Operation *op,
                                 OpBuilder::InsertPoint previous) override;
    void notifyBlockInserted(Block *block, Region *previous,
                             Region::iterator previousIt) override;
    void notifyMatchFailure(Location loc,
                            function_ref<void(Diagnostic &)> reason) override;
    PatternWatch &watch;
  };
  /// Hears from the driver how each attempt has ended.
  struct VerdictTap : RewriterBase::ForwardingListener {
    using ForwardingListener::ForwardingListener;
    void notifyPatternEnd(const Pattern &pattern,
                          LogicalResult status) override;
    bool applied = false;
  };

  LogicalResult runPattern(const RewritePattern &pattern, Operation *op,
                           PatternRewriter &rewriter);
  void record(const Edit &edit);
  void noteIllegalOps(Attempt &attempt) const;
  void noteLegalized(Operation *op);

  const ConversionCall &call;
  bool rollback;
  Activity &activity;
  Veto veto;
  Proxies proxies;
  VerdictTap verdicts;
  std::optional<RewriterTap> tap;
  SmallVector<PatternObserver *, 4> observers;
  bool wantsReasons = false;
  std::deque<Attempt> attempts;
};

} // namespace plumb
