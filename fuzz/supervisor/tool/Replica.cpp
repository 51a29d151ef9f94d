#include "fuzz/supervisor/tool/Replica.h"

#include "fuzz/protocol/Channel.h"
#include "fuzz/supervisor/system/Clock.h"

#include <csignal>
#include <sys/wait.h>

namespace plumb {

Expected<Greeting> Replica::adopt(int connection) {
  channel = connection;
  send(channel, pathOfDescriptor(activityFile));
  send(channel, pathOfDescriptor(outputFile));
  Start result = awaitGreeting();
  if (result != Start::Greeted)
    return createStringError(
        result == Start::OtherRelease
            ? "its harness comes from another release of mlir-plumb; build it "
              "again with this one"
            : "it could not fork a replica that is kept from writing files");
  return greeting;
}

void Replica::stop() {
  WorkerProcess::stop();
  // The replica leads a process group, and has become our child.
  if (pid_t group = std::exchange(greeting.pid, 0); group > 0) {
    kill(-group, SIGKILL);
    while (waitpid(-group, nullptr, 0) > 0)
      continue;
  }
}

void Replica::recover(bool isStalled) {
  if (isStalled)
    refresh();
}

std::optional<Answer<Reply>> Replica::connect(const Case &) {
  // Each child uses up the IR.
  refresh();
  if (channel < 0)
    return Skip::ReplicaTooSlow;
  return std::nullopt;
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

Outcome Replica::checkOnce(const Case &testCase, CheckRequest request,
                           double cpuSeconds) {
  request.verifiesEachOp = false;
  Outcome outcome = WorkerProcess::check(testCase, request, cpuSeconds);
  request.verifiesEachOp = outcome.verdicts[Property::Crash].violated &&
                           shared->phase == Phase::Verifier;
  if (request.verifiesEachOp || !outcome.observations.untraced.empty()) {
    request.untraced = std::move(outcome.observations.untraced);
    outcome = WorkerProcess::check(testCase, request, cpuSeconds);
  }
  return outcome;
}

Outcome Replica::check(const Case &testCase, CheckRequest request,
                       double cpuSeconds) {
  bool lacksSemantics = !greeting.pipeline.mayHaveSemantics &&
                        tool.results.lowering.empty() &&
                        tool.results.plugins.empty();
  request.conditions.sameResult &= !lacksSemantics;
  request.wantsInput &= !lacksSemantics;
  Outcome outcome = checkOnce(testCase, request, cpuSeconds);
  if (lacksSemantics && testCase.comparesResults() && !outcome.skip &&
      !outcome.isRefused())
    outcome.verdicts.skip(Property::SameResult, Skip::NoSemantics);

  std::optional<Skip> doubt = findDoubt(outcome);
  // With rollback turned off, it is meant to go another way.
  if (!doubt || request.conditions.rollback == false)
    return outcome;
  RealRun real = RealRun::Running;
  while (real == RealRun::Running && !wasInterrupted()) {
    Answer<RealRun> answer = ask(testCase, RealRunRequest{500}, cpuSeconds);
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
