// How a worker runs the pipeline of a watched command, in its replica.
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/Worker.h"

namespace plumb {

llvm::Expected<Greeting> Worker::adopt(int connection) {
  llvm::Expected<Greeting> greeting = process.adopt(connection);
  if (greeting)
    driver = greeting->hasEngine ? Driver::Plumb : Driver::Stock;
  return greeting;
}

PassInputsReply Worker::findPassInputs(const Case &testCase,
                                       PassInputsRequest request,
                                       double cpuSeconds) {
  request.rollback = testCase.conditions.rollback;
  return replyIn(process.ask(testCase, std::move(request), cpuSeconds));
}

/// Set if the pipeline has gone wrong in a way that the replica's sandbox, or
/// the checking, could be the cause of.
static std::optional<Skip> findDoubt(const Outcome &outcome) {
  if (outcome.verdicts[Property::Hang].violated)
    return Skip::ReplicaTooSlow;
  const auto *death =
      outcome.status == Status::Died
          ? std::get_if<Death>(&outcome.findings().back().violation)
          : nullptr;
  if (death ? death->isDeliberate
            : outcome.status == Status::Failure && outcome.isComparable())
    return Skip::ReplicaDiverged;
  return std::nullopt;
}

Outcome Worker::checkLive(const Case &testCase, CheckRequest request,
                          double cpuSeconds) {
  request.conditions.sameResult &= testCase.live->mayHaveSemantics;
  request.wantsInput &= testCase.live->mayHaveSemantics;
  request.verifiesEachOp = false;
  Outcome outcome = check(testCase, request, cpuSeconds);
  request.verifiesEachOp = outcome.verdicts[Property::Crash].violated &&
                           process.activity().phase == Phase::Verifier;
  if (request.verifiesEachOp || !outcome.observations.strays.empty()) {
    request.strays = std::move(outcome.observations.strays);
    outcome = check(testCase, request, cpuSeconds);
  }
  std::optional<Skip> doubt = findDoubt(outcome);
  // With rollback turned off, it is meant to go another way.
  if (!doubt || request.conditions.rollback == false)
    return outcome;
  RealRun real = RealRun::Running;
  while (real == RealRun::Running && !wasInterrupted()) {
    Answer<RealRun> answer =
        process.ask(testCase, RealRunRequest{500}, cpuSeconds);
    // A replica that cannot even answer this is no witness of anything.
    if (!std::holds_alternative<RealRun>(answer) && !wasInterrupted())
      return {CheckReply::skipped(*doubt)};
    if (const auto *given = std::get_if<RealRun>(&answer))
      real = *given;
  }
  bool isOnlyHere = real == RealRun::Succeeded ||
                    (real == RealRun::Failed && outcome.status == Status::Died);
  return isOnlyHere ? Outcome{CheckReply::skipped(*doubt)} : outcome;
}

} // namespace plumb
