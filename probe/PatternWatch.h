// Follows the patterns of one conversion, and tells observers what they do.
//
// With rollback on, a listener hears of edits only after the last pattern, and
// never of failed ones. So its calls to the rewriter are shown here as it makes
// them. Each pattern runs inside a proxy. PDL patterns can have none, but a set
// with those goes through PatternApplicator, on the engine too.
#pragma once

#include "probe/ProbeState.h"
#include "probe/Proxies.h"
#include "probe/memory/Veil.h"

#include <deque>

namespace plumb {

class PatternWatch {
public:
  /// May turn the success of a pattern into a failure.
  using Veto = std::function<bool(const Attempt &)>;

  /// Puts a listener in front of that of `config`.
  PatternWatch(const DriverCall &call, ConversionConfig &config,
               ProbeState &state, Veto veto);
  PatternWatch(const PatternWatch &) = delete;

  void addObserver(PatternObserver &observer);
  /// What the driver is to be given.
  const FrozenRewritePatternSet &patterns() const {
    return proxies ? proxies->patterns() : call.patterns;
  }
  /// What the rewriter has while a pattern runs.
  const OpBuilder::Listener *listener() const { return tap ? &*tap : nullptr; }
  bool hasProxies() const { return proxies.has_value(); }

  /// `body` is the driver's whole attempt of one pattern.
  void runAttempt(function_ref<void()> body);
  /// Around a pattern's own code, which may run only if the first says so. The
  /// second gives what the driver is to be told.
  bool beginPattern(const Pattern &pattern, Operation *op,
                    PatternRewriter &rewriter);
  LogicalResult endPattern(bool matched, PatternRewriter &rewriter);
  LogicalResult runFold(const Step &step, Operation *op,
                        function_ref<LogicalResult()> fold);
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

  /// What a pattern that is running has put aside.
  struct Outer {
    unsigned calls;
    bool ranDriver, isDriversPattern;
    Phase phase;
    OpBuilder::Listener *listener;
    Veil erased = {};
  };

  void endAttempt();
  LogicalResult runPattern(const RewritePattern &pattern, Operation *op,
                           PatternRewriter &rewriter);
  void record(const Edit &edit);
  void noteIllegalOps(Attempt &attempt) const;
  void noteLegalized(Operation *op);

  const DriverCall &call;
  bool rollback;
  ProbeState &state;
  Activity &activity;
  Veto veto;
  std::optional<Proxies> proxies;
  VerdictTap verdicts;
  std::optional<RewriterTap> tap;
  SmallVector<PatternObserver *, 4> observers;
  bool wantsReasons = false;
  std::deque<Attempt> attempts;
  SmallVector<Outer, 2> outers;
};

} // namespace plumb
