// The life of a step, under any driver: it begins, edits the IR, returns, and
// is then kept or undone. Observers are told of each of those.
#pragma once

#include "probe/ProbeState.h"

#include <deque>

namespace plumb {

class StepWatch;

/// A call of `PatternApplicator::matchAndRewrite`. Every driver has its
/// patterns tried there, and its callbacks show when one has returned.
struct Application {
  PatternRewriter &rewriter;
  /// Tells the driver that a pattern has declined.
  function_ref<void(const Pattern &)> decline = nullptr;
  /// The pattern that is about to be tried.
  const Pattern *next = nullptr;
  /// Set while a pattern's code runs, if that is followed.
  StepWatch *watch = nullptr;
  /// The driver has kept what the last pattern did.
  bool applied = false;
};

class StepWatch {
public:
  StepWatch(ProbeState &state, const DriverCall &call);
  StepWatch(const StepWatch &) = delete;
  virtual ~StepWatch() = default;

  /// `body` is the driver's whole attempt of the pattern.
  void runPattern(Application &application, const Pattern &pattern,
                  Operation *op, function_ref<void()> body);
  /// The pattern's own code has returned. Gives what the driver is to be told.
  virtual bool endPattern(bool matched, PatternRewriter &rewriter);
  LogicalResult runFold(const Step &step, Operation *op,
                        function_ref<LogicalResult()> fold);
  virtual void willDestroy(OpOrBlock unit);

  /// A checker that hears of each step before the other observers. May be null.
  PatternObserver *checker = nullptr;

protected:
  /// Turns what a rewriter announces into edits.
  struct EditListener : RewriterBase::ForwardingListener {
    EditListener(StepWatch &watch, OpBuilder::Listener *next)
        : ForwardingListener(next), watch(watch) {}
    void notifyOperationInserted(Operation *op,
                                 OpBuilder::InsertPoint previous) override;
    void notifyBlockInserted(Block *block, Region *previous,
                             Region::iterator previousIt) override;
    void notifyMatchFailure(Location loc,
                            function_ref<void(Diagnostic &)> reason) override;
    StepWatch &watch;
  };

  virtual void willBegin() {}
  virtual void enterPattern(PatternRewriter &) {}
  virtual void willReturn(Attempt &) {}
  /// The attempt is still the last of `attempts`.
  virtual void hasEnded(const Attempt &) {}
  virtual void heard(const Edit &edit) = 0;

  /// Tells the observers of an edit that the running step makes.
  void show(const Edit &edit);
  bool isInPattern() const {
    return activity.phase == Phase::Pattern ||
           activity.phase == Phase::RewriterCall;
  }
  void tell(auto event, const auto &...arguments) {
    if (checker)
      (checker->*event)(arguments...);
    state.tell(event, arguments...);
  }

  ProbeState &state;
  Activity &activity;
  const DriverCall &call;
  bool wantsReasons;
  /// The attempts under way, the innermost last.
  std::deque<Attempt> attempts;

private:
  void begin(const Step &step, Operation *op);
  void noteReturn(bool matched);
  void end(bool applied);

  /// What each pattern that is running has put aside of the `Activity`.
  struct Outer {
    unsigned calls;
    bool ranDriver, isDriversPattern;
    Phase phase;
  };
  SmallVector<Outer, 2> outers;
};

} // namespace plumb
