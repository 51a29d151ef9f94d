#include "fuzz/supervisor/commands/Newer.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/tool/BlackBox.h"
#include "fuzz/supervisor/tool/Worker.h"

namespace plumb {

std::string NewerVerdict::spell(StringRef tool) const {
  return formatv(std::array{"the fault still shows in {0}{1}",
                            "the fault is gone in {0}{1}",
                            "the fault cannot be tried in {0}{1}"}[kind],
                 llvm::sys::path::filename(tool),
                 detail.empty() ? "" : ": " + detail);
}

Expected<Tool> openNewerTool(const Invocation &invocation) {
  Invocation other;
  other.argv0 = invocation.argv0;
  other.opt = invocation.newerOpt;
  other.driver = Driver::Stock;
  other.refusal = invocation.refusal;
  other.lowerWith = invocation.lowerWith;
  other.plugins = invocation.plugins;
  other.interpreter = invocation.interpreter;
  other.approximations = invocation.approximations;
  other.solverSeconds = invocation.solverSeconds;
  other.tolerance = invocation.tolerance;
  return openTool(other);
}

NewerVerdict tryOnNewer(const Tool &older, const Tool &newer, Case testCase,
                        Property property, double cpuSeconds) {
  if (testCase.conditions.rollback && !newer.can().seesSteps)
    return {NewerVerdict::NotTried, "rollback cannot be set from outside"};
  testCase.origin = CaseOrigin::File;
  testCase.conditions.expectsErrors = false;
  testCase.conditions.sameResult = property == Property::SameResult;
  Worker worker(newer, Driver::Stock);
  Outcome outcome = worker.run(testCase, cpuSeconds);
  // The generic form may have changed less than the custom syntax.
  if (outcome.status == Status::BadInput) {
    Tool plain = older.fromOutside();
    Case reading{testCase.name, testCase.text, flagsForReading(testCase.flags)};
    testCase.text =
        BlackBox(plain).transform(reading, cpuSeconds, /*isGeneric=*/true);
    if (!testCase.text.empty())
      outcome = worker.run(testCase, cpuSeconds);
  }
  if (outcome.isRefused())
    return {NewerVerdict::NotTried,
            StringRef(outcome.error.text).split('\n').first.str()};
  if (outcome.verdicts[property].violated)
    return {NewerVerdict::Shows};
  // From outside, damaged IR shows only as what it leads to.
  for (Property other : {Property::Valid, Property::Crash, Property::Hang})
    if (outcome.verdicts[other].violated)
      return {NewerVerdict::Shows, "as a finding of " + nameOf(other).str()};
  if (outcome.status == Status::Failure && outcome.wouldShow(property))
    return {NewerVerdict::Gone, "a pass refuses the input"};
  const Verdicts::Mark &mark = outcome.verdicts[property];
  if (mark.held && outcome.wouldShow(property))
    return {NewerVerdict::Gone};
  return {NewerVerdict::NotTried,
          reasonOf(outcome.skip.value_or(mark.skip.value_or(Skip::BlackBox)))
              .str()};
}

} // namespace plumb
