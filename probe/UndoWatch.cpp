#include "probe/UndoWatch.h"

#include "properties/ir/Rollback.h"

namespace plumb {

Snapshot UndoWatch::takeSnapshot() {
  Snapshot snapshot(scope, lastSize + 16);
  lastSize = snapshot.units.size();
  budget -= std::ssize(snapshot.units);
  return snapshot;
}

Verdict UndoWatch::runAttempt(function_ref<void()> body, StringRef pattern,
                              Operation *op) {
  std::optional<Streak> attempts = std::exchange(streak, std::nullopt);
  if (!scope || (shadow ? !shadow->isSmall() : budget < 0))
    attempts.reset();
  else if (!attempts || attempts->op != op || attempts->firstPattern == pattern)
    attempts = {op, pattern.str(), takeSnapshot()};

  if (shadow)
    shadow->beginAttempt();
  body();
  streak.reset();
  bool hasFailed = recorder.takePatternFailure();
  Verdict verdict = shadow ? shadow->endAttempt(hasFailed) : Verdict();

  if (!hasFailed || !scope)
    return {};
  if (!attempts)
    return shadow ? verdict : Verdict::skipped(Skip::Budget);
  verdict = checkNothingChanged(attempts->state, takeSnapshot(),
                                NotUndone::FailedPattern);
  if (!verdict.isViolated())
    streak = std::move(attempts);
  return verdict;
}

} // namespace plumb
