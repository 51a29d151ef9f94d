#include "probe/PatternWatch.h"

#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

void PatternWatch::enterPattern(PatternRewriter &rewriter) {
  running.push_back({rewriter.getListener()});
  if (!tap)
    tap.emplace(*this, rewriter.getListener());
  rewriter.setListener(&*tap);
}

bool PatternWatch::endPattern(bool matched, PatternRewriter &rewriter) {
  RunningPattern ended = running.pop_back_val();
  ended.erased.restore();
  rewriter.setListener(ended.outerListener);
  return StepWatch::endPattern(matched, rewriter) && !veto(attempts.back());
}

void PatternWatch::willReturn(Attempt &attempt) {
  if (attempt.matched && wantsReasons)
    for (const auto *ops : {&attempt.modified, &attempt.created})
      for (Operation *op : *ops)
        if (!call.target->isLegal(op))
          attempt.illegal.push_back({op, op->getName()});
}

static void noteLegalized(Operation *op, Attempt &maker) {
  llvm::erase_if(maker.illegal,
                 [&](Attempt::Illegal illegal) { return illegal.op == op; });
}

void PatternWatch::hasEnded(const Attempt &attempt) {
  if (attempt.applied && !attempt.step.isFold && attempts.size() > 1)
    noteLegalized(attempt.root, attempts.end()[-2]);
}

void PatternWatch::runEdit(const Edit &edit,
                           function_ref<void()> rewriterCall) {
  if (activity.phase != Phase::Pattern || running.empty()) {
    // The driver is folding, or one of its functions calls another.
    if (activity.phase == Phase::Driver && !attempts.empty() &&
        edit.kind == Edit::Kind::ReplaceOp)
      noteLegalized(edit.op, attempts.back());
    return rewriterCall();
  }
  ++activity.calls;
  running.back().erased.restore();
  show(edit);
  if (edit.endsOp() && !call.rollback)
    running.back().erased.add(edit.op);
  bool runsDriver = edit.kind == Edit::Kind::Legalize;
  activity.ranDriver |= runsDriver;
  {
    llvm::SaveAndRestore phase(
        activity.phase, runsDriver ? Phase::Driver : Phase::RewriterCall);
    rewriterCall();
  }
  if (runsDriver)
    tell(&PatternObserver::patternResumes, attempts.back());
  if (!attempts.back().step.comesWithDriver)
    running.back().erased.poison();
}

void PatternWatch::willDestroy(OpOrBlock unit) {
  for (RunningPattern &pattern : running)
    pattern.erased.forget(dyn_cast<Operation *>(unit));
  StepWatch::willDestroy(unit);
}

} // namespace plumb
