#include "fuzz/supervisor/run/Supervisor.h"

#include "fuzz/supervisor/cases/CaseQueue.h"
#include "fuzz/supervisor/run/Reducer.h"
#include "fuzz/supervisor/system/Jobs.h"

namespace plumb {

Summary Supervisor::run(Source source) {
  search(source);
  return finish();
}

Summary Supervisor::run(ArrayRef<Case> cases) {
  CaseQueue queue;
  for (size_t index = settings.shard; index < cases.size();
       index += settings.shards)
    queue.add(cases[index]);
  casesInAll = llvm::divideCeil(
      cases.size() - std::min<size_t>(settings.shard, cases.size()),
      settings.shards);
  search([&](uint64_t, Worker &worker) {
    const Case *next = queue.take(worker.lastFlags());
    return next ? std::optional(*next) : std::nullopt;
  });
  while (const Case *left = givenUp ? nullptr : queue.take({}))
    skipCase(*left, reasonToStop());
  return finish();
}

void Supervisor::search(Source source) {
  Progress progress([&] {
    if (settings.isQuiet && settings.isQuiet())
      return std::string();
    std::scoped_lock lock(mutex);
    const Summary &summary = tally.summary;
    double rate = static_cast<double>(summary.cases) / clock.seconds(),
           left =
               std::min(secondsLeft(),
                        static_cast<double>(casesInAll - summary.cases) / rate);
    bool isKnown = casesInAll != UINT64_MAX;
    return formatv("{0}{1}{2} cases ({3:f0} a second), {4}{5} faults, {6} of "
                   "them new",
                   settings.label, summary.cases,
                   isKnown ? " of " + llvm::utostr(casesInAll) : "", rate,
                   left < 1e7
                       ? formatv("{0:f0} s left, ", std::max(left, 0.0)).str()
                       : "",
                   summary.faults.size(), summary.newFaults())
        .str();
  });
  runJobs(settings.jobs, [&] { runJob(source); });
}

Summary Supervisor::finish() {
  reduceExamples();
  tally.summary.seconds = clock.seconds();
  tally.summary.interrupted = wasInterrupted();
  return std::move(tally.summary);
}

bool Supervisor::mayStartCase() {
  if (mustStop() || givenUp)
    return false;
  if (nextIndex == 0)
    return true;
  // Leave time for the cases under way to end, and for reducing.
  double reserve = 0.25;
  if (std::isfinite(secondsAllowed())) {
    std::scoped_lock lock(mutex);
    for (const Fault &fault : llvm::make_second_range(tally.summary.faults))
      if (fault.progress == Reduced::Pending)
        reserve += (fault.known ? 0.5 : secondsToReduceOther) / settings.jobs;
  }
  return clock.seconds() < settings.duration.value_or(HUGE_VAL) &&
         secondsLeft() > std::min(reserve, 0.3 * secondsAllowed());
}

void Supervisor::runBatch(Batch &batch, Workers &workers) {
  // A longer one would keep the source from learning, and the run from ending
  // on time.
  constexpr double secondsOfBatch = 3;
  std::vector<Case> cases = std::exchange(batch.cases, {});
  Stopwatch running;
  if (cases.size() > 1)
    workers.back().runAhead(
        cases, firstCpuLimit(cases.front(), settings.drivers.back()));
  for (const Case &testCase : cases)
    if (&testCase == cases.data() || mayStartCase())
      runCase(testCase, workers);
  if (cases.size() >= batch.limit)
    batch.limit = running.seconds() > secondsOfBatch
                      ? std::max(batch.limit / 2, Batch().limit)
                      : 2 * batch.limit;
}

void Supervisor::runJob(Source source) {
  Workers workers;
  for (Driver driver : settings.drivers)
    workers.emplace_back(tool, driver);
  Worker feeder(tool, settings.drivers.back());
  Batch batch;
  while (mayStartCase()) {
    std::optional<Case> testCase = source(
        (nextIndex++ * settings.shards) + settings.shard, workers.back());
    if (!testCase)
      break;
    if (!settings.avoided.empty() && testCase->isGenerated() &&
        !testCase->isGeneratedScenario() &&
        !workers.back().findTriggers(*testCase, settings.avoided).empty()) {
      skipCase(*testCase, Skip::Avoided);
      if (followUp)
        followUp(*testCase, {CheckReply::skipped(Skip::Avoided)},
                 workers.back());
    } else if (feeder.prepare(*testCase, settings.timeout)) {
      if (!testCase->canJoinBatch()) {
        runCase(*testCase, workers);
        continue;
      }
      if (!batch.cases.empty() && batch.cases.back().flags != testCase->flags)
        runBatch(batch, workers);
      batch.cases.push_back(std::move(*testCase));
      if (batch.cases.size() >=
          std::min(batch.limit, workers.back().can().casesAtOnce))
        runBatch(batch, workers);
    } else {
      skipCase(*testCase, mustStop() ? reasonToStop() : Skip::StageFailed);
    }
  }
  runBatch(batch, workers);
}

void Supervisor::skipCase(const Case &testCase, Skip reason) {
  std::scoped_lock lock(mutex);
  Outcome outcome{CheckReply::skipped(reason)};
  for (Driver driver : settings.drivers)
    tally.record(testCase, driver, outcome, nullptr);
  tally.recordVerdicts(testCase, outcome.verdicts);
  tally.summary.unfinished += isCutShort(reason);
}

void Supervisor::runCase(const Case &testCase, Workers &workers) {
  // Stock comes last in the list, and runs first.
  std::vector<Outcome> outcomes(workers.size());
  const Outcome &first = outcomes.back();
  for (auto [worker, outcome] : llvm::reverse(llvm::zip(workers, outcomes))) {
    if (&outcome != &first && first.isRefused())
      outcome = first;
    else if (settings.expectationFor(testCase, worker.driver) ==
             expectation::skip)
      outcome = {CheckReply::skipped(Skip::RecordedSkip)};
    else if (&outcome != &first && !settings.needsBothDrivers &&
             first.ranNoConversion())
      outcome = {CheckReply::skipped(Skip::NoConversion)};
    else
      outcome = runConfirmed(testCase, worker);
  }
  bool isBad = outcomes.front().isRefused();
  // Every other generated case would go the same way.
  if (isBad && testCase.isGenerated() && !testCase.mayBeRefused())
    givenUp = true;
  // A corpus entry may record that the drivers differ.
  if (outcomes.size() == 2 &&
      settings.expectationFor(testCase, Driver::Plumb) ==
          settings.expectationFor(testCase, Driver::Stock))
    compareConfirmed(testCase, workers, outcomes);

  Verdicts all;
  auto record = [&](const Case &ran, Worker &worker, Outcome &outcome,
                    const Outcome *other) {
    if (!worker.can().keepsCases)
      secureEvidence(ran, worker, outcome);
    std::scoped_lock lock(mutex);
    tally.record(ran, worker.driver, outcome, other);
    for (Property property : allProperties)
      if (!ran.isInjected || property == Property::Rollback)
        all.markOf(property) |= outcome.verdicts[property];
  };
  for (auto [index, worker] : llvm::enumerate(workers)) {
    record(testCase, worker, outcomes[index],
           outcomes.size() == 2 ? &outcomes[1 - index] : nullptr);
    if (!followUp || outcomes[index].skip == Skip::NoConversion)
      continue;
    for (const Case &next : followUp(testCase, outcomes[index], worker)) {
      Outcome outcome = mustStop()
                            ? Outcome{CheckReply::skipped(reasonToStop())}
                            : runConfirmed(next, worker);
      record(next, worker, outcome, nullptr);
    }
  }
  bool isUnfinished = llvm::any_of(all.marks, [](const Verdicts::Mark &mark) {
    return mark.skip && isCutShort(*mark.skip);
  });
  std::scoped_lock lock(mutex);
  tally.recordVerdicts(testCase, all);
  tally.summary.unfinished += isUnfinished;
  tally.summary.cases += !isUnfinished && !(isBad && testCase.mayBeRefused());
}

void Supervisor::secureEvidence(const Case &testCase, Worker &worker,
                                Outcome &outcome) {
  PassInputsRequest request;
  for (Finding &finding : outcome.verdicts.findings) {
    if (std::scoped_lock lock(mutex);
        !tally.isNews(finding, worker.driver, testCase))
      continue;
    request.passes.push_back(finding.evidence.outermostPass);
    // Each takes another run of the pipeline, and a compiler may have many
    // warnings.
    if (severityOf(finding) == Severity::Error || tool.holdsThePasses)
      worker.portray(testCase, finding, settings.timeout);
  }
  if (!request.passes.empty())
    outcome.inputs =
        worker.findPassInputs(testCase, std::move(request), settings.timeout)
            .inputs;
}

void Supervisor::compareConfirmed(const Case &testCase, Workers &workers,
                                  std::vector<Outcome> &outcomes) {
  size_t before = outcomes[0].findings().size();
  compareDrivers(outcomes[0], outcomes[1]);
  if (outcomes[0].findings().size() == before ||
      testCase.isGeneratedScenario() ||
      (!testCase.isFuzzed() &&
       llvm::all_of(workers, std::mem_fn(&Worker::wasFresh))))
    return;
  // A pass may have a static counter, or an output that varies anyway.
  Case alone = testCase;
  if (testCase.isFuzzed()) {
    alone.origin = CaseOrigin::Seed;
    alone.conditions.repeats = 2;
  }
  outcomes = runAlone(alone, workers, settings.timeoutFor(testCase));
}

double Supervisor::firstCpuLimit(const Case &testCase, Driver driver) const {
  double timeout = settings.timeoutFor(testCase);
  // A real pass has dialects to load first.
  if (testCase.isGenerated())
    return std::min(
        std::max(30 * typicalSeconds, testCase.isGeneratedScenario()
                                          ? 0.02
                                          : 0.5 + (4 * testCase.parentSeconds)),
        timeout);
  if (settings.expectationFor(testCase, driver) == nameOf(Property::Hang))
    return std::min(secondsForKnownHang, timeout);
  return timeout;
}

bool Supervisor::areAllConfirmed(const Findings &findings, Driver driver,
                                 const Case &testCase) {
  std::scoped_lock lock(mutex);
  return llvm::all_of(findings, [&](const Finding &finding) {
    auto fault = tally.summary.faults.find(FaultId::of(finding, driver));
    return fault != tally.summary.faults.end() &&
           (!fault->second.known ||
            settings.excuses(finding, driver, testCase));
  });
}

Outcome Supervisor::runConfirmed(const Case &testCase, Worker &worker) {
  bool wantsDigest = settings.drivers.size() == 2 ||
                     testCase.conditions.insight == Insight::Migrate;
  double limit = firstCpuLimit(testCase, worker.driver);
  Outcome outcome = worker.run(testCase, limit, wantsDigest);
  // A bad read may do no harm by luck, and a new process has other addresses.
  constexpr unsigned triesBeforeGone = 3;
  for (unsigned left = triesBeforeGone;
       left > 0 && outcome.findings().empty() &&
       outcome.wouldShow(Property::Crash) &&
       settings.isOnRecord(testCase, worker.driver, Property::Memory);
       --left)
    outcome = Worker(tool, worker.driver).run(testCase, limit, wantsDigest);

  if (outcome.status != Status::Died && testCase.isFuzzed() &&
      !worker.wasFresh())
    typicalSeconds = (0.99 * typicalSeconds) + (0.01 * outcome.seconds);

  // An earlier case may have damaged the worker, and a slow case is no hang.
  // Among generated cases, only the first finding of a fault is worth the wait.
  const Findings &findings = outcome.findings();
  bool isOnRecord = llvm::all_of(findings, [&](const Finding &finding) {
    return settings.isOnRecord(testCase, worker.driver, finding.property);
  });
  if (isOnRecord || (testCase.isGenerated()
                         ? areAllConfirmed(findings, worker.driver, testCase)
                         : worker.wasFresh()))
    return outcome;
  const Finding &last = findings.back();
  if (testCase.isGenerated())
    limit = settings.excuses(last, worker.driver, testCase)
                ? std::min(secondsForKnownHang, settings.timeoutFor(testCase))
                : settings.timeoutFor(testCase);
  Case again = testCase;
  if (outcome.verdicts[Property::Deterministic].violated)
    again.conditions.repeats = repeatsToBeSure;
  worker.refresh();
  Outcome confirmed = worker.run(again, limit, wantsDigest);
  if (confirmed.findings().empty() && !confirmed.skip &&
      last.property != Property::Hang) {
    std::scoped_lock lock(mutex);
    ++tally.summary.unconfirmed;
  }
  return confirmed;
}

} // namespace plumb
