#include "properties/ConversionWatch.h"

#include "properties/Rollback.h"

namespace plumb {

ConversionWatch::ConversionWatch(const ConversionCall &call, Operation *scope,
                                 ConversionConfig &config, bool bare)
    : scope(scope), kind(call.kind), rollback(config.allowPatternRollback),
      errors(call.ops.front()->getContext(), [this](Diagnostic &diagnostic) {
        failedToLegalize = StringRef(diagnostic.str())
                               .starts_with("failed to legalize operation");
        return failure();
      }) {
  if (scope && (rollback || kind == ConversionCall::Kind::Analysis))
    start.emplace(scope);
  // An analysis changes nothing of the caller's.
  if (kind == ConversionCall::Kind::Analysis)
    return;
  if (scope)
    legality.emplace(call.ops, call.target, kind == ConversionCall::Kind::Full);
  if (!bare)
    config.listener =
        &recorder.emplace(scope ? ArrayRef(scope) : call.ops, config.listener);
}

Snapshot ConversionWatch::takeSnapshot() {
  Snapshot snapshot(scope, 2 * start->units.size());
  budget -= std::ssize(snapshot.units);
  return snapshot;
}

void ConversionWatch::runPattern(function_ref<void()> body, StringRef name,
                                 Operation *op) {
  if (!scope || !start || !recorder || budget < 0 || !findings.empty())
    return body();
  bool goesOn = streak && streak->op == op && streak->firstPattern != name;
  Streak attempts =
      goesOn ? std::move(*streak) : Streak{op, name.str(), takeSnapshot()};
  streak.reset();
  body();
  streak.reset();
  if (!recorder->takePatternFailure() || !scope || !findings.empty())
    return;
  checkNothingChanged(attempts.state, takeSnapshot(), "a failed pattern",
                      findings);
  if (findings.empty())
    streak = std::move(attempts);
  else
    findings.back().pattern = name;
}

void ConversionWatch::willDestroy(Operation *op, bool insidePattern) {
  if (scope == op)
    scope = nullptr;
  if (legality)
    legality->willDestroy(op);
  if (recorder)
    recorder->willDestroy(op, insidePattern);
}

void ConversionWatch::willDestroy(Block *block, bool insidePattern) {
  if (recorder)
    recorder->willDestroy(block, insidePattern);
}

Findings ConversionWatch::finish(LogicalResult result, bool intact) {
  if (!scope || !findings.empty())
    return std::move(findings);
  if (kind == ConversionCall::Kind::Analysis)
    checkNothingChanged(*start, Snapshot(scope), "an analysis", findings);
  else if (failed(result) && rollback && failedToLegalize)
    checkNothingChanged(*start, Snapshot(scope), "a failed conversion",
                        findings);
  else if (legality && succeeded(result) && intact)
    legality->check(scope, findings);
  return std::move(findings);
}

} // namespace plumb
