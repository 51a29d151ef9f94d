// Follows the steps of one conversion.
//
// With rollback on, a listener hears of edits only after the last pattern, and
// never of failed ones. So a pattern's calls to the rewriter are shown as it
// makes them.
#pragma once

#include "probe/StepWatch.h"
#include "probe/memory/ErasedOps.h"

namespace plumb {

class PatternWatch : public StepWatch {
public:
  /// May turn the success of a pattern into a failure.
  using Veto = std::function<bool(const Attempt &)>;

  PatternWatch(ProbeState &state, const DriverCall &call, Veto veto)
      : StepWatch(state, call), veto(std::move(veto)) {}

  /// What the rewriter has while a pattern runs.
  const OpBuilder::Listener *listener() const { return tap ? &*tap : nullptr; }
  bool endPattern(bool matched, PatternRewriter &rewriter) override;
  /// `rewriterCall` is the rewriter's own function.
  void runEdit(const Edit &edit, function_ref<void()> rewriterCall);
  void useConverter(const TypeConverter *converter) {
    if (!attempts.empty())
      attempts.back().converter = converter;
  }
  void willDestroy(OpOrBlock unit) override;

private:
  void enterPattern(PatternRewriter &rewriter) override;
  void willReturn(Attempt &attempt) override;
  void hasEnded(const Attempt &attempt) override;
  void heard(const Edit &edit) override {
    if (isInPattern())
      show(edit);
  }

  struct RunningPattern {
    OpBuilder::Listener *outerListener;
    ErasedOps erased = {};
  };

  Veto veto;
  std::optional<EditListener> tap;
  SmallVector<RunningPattern, 2> running;
};

} // namespace plumb
