#include "fuzz/Supervisor.h"

#include "fuzz/Reducer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {

/// A new fault in a generated case has nothing but its reproducer to show.
static constexpr double secondsToReduceNew = 30, secondsToReduceOther = 5;

Summary Supervisor::run(Source source) {
  catchInterrupts();
  runJobs(settings.jobs, [&] { runJob(source); }, [&] { showProgress(); });
  reduceExamples();
  drawUnreduced();
  tally.summary.seconds = clock.seconds();
  tally.summary.interrupted = wasInterrupted();
  return std::move(tally.summary);
}

void Supervisor::showProgress() {
  std::scoped_lock lock(mutex);
  const Summary &summary = tally.summary;
  double seconds = clock.seconds();
  llvm::errs() << llvm::formatv(
      "[{0,5:f0} s] {1} cases ({2:f0} a second), {3} faults, {4} of them new\n",
      seconds, summary.cases, static_cast<double>(summary.cases) / seconds,
      summary.faults.size(), summary.newFaults());
}

void Supervisor::runJob(Source source) {
  Workers workers;
  for (Driver driver : settings.drivers)
    workers.emplace_back(toolbox, driver);
  Worker feeder(toolbox, settings.drivers.back());
  while (!wasInterrupted() && !givenUp &&
         (nextIndex == 0 || !settings.duration ||
          clock.seconds() < *settings.duration)) {
    std::optional<Case> testCase = source(
        (nextIndex++ * settings.shards) + settings.shard, workers.back());
    if (!testCase)
      break;
    if (feeder.prepare(*testCase, settings.timeout))
      runCase(*testCase, workers);
  }
}

void Supervisor::runCase(const Case &testCase, Workers &workers) {
  std::vector<Outcome> outcomes;
  bool isBad = false;
  for (Worker &worker : workers) {
    bool skip = isBad || settings.expectationFor(testCase, worker.driver) ==
                             expectation::skip;
    outcomes.push_back(skip ? Outcome{Status::Skipped}
                            : runConfirmed(testCase, worker));
    isBad |= outcomes.back().status == Status::BadInput;
  }
  // Every other generated case would go the same way.
  if (isBad && testCase.generated && !testCase.isMutant)
    givenUp = true;
  // A corpus entry may record that the drivers differ.
  if (outcomes.size() == 2 &&
      settings.expectationFor(testCase, Driver::Plumb) ==
          settings.expectationFor(testCase, Driver::Stock))
    compareConfirmed(testCase, workers, outcomes);

  for (auto [index, worker] : llvm::enumerate(workers)) {
    {
      std::scoped_lock lock(mutex);
      tally.summary.cases += index == 0 && !(isBad && testCase.isMutant);
      tally.record(testCase, worker.driver, outcomes[index],
                   outcomes.size() == 2 ? &outcomes[1 - index] : nullptr);
    }
    if (!followUp)
      continue;
    for (const Case &next : followUp(testCase, outcomes[index], worker)) {
      Outcome outcome = runConfirmed(next, worker);
      std::scoped_lock lock(mutex);
      tally.record(next, worker.driver, std::move(outcome), nullptr);
    }
  }
}

void Supervisor::compareConfirmed(const Case &testCase, Workers &workers,
                                  std::vector<Outcome> &outcomes) {
  size_t before = outcomes[0].findings.size();
  compareDrivers(outcomes[0], outcomes[1]);
  if (outcomes[0].findings.size() == before ||
      testCase.conditions.insight != Insight::Coverage)
    return;
  // A pass may have a static counter, or an output that varies anyway.
  Case alone = testCase;
  alone.generated = false;
  alone.conditions.repeats = 2;
  outcomes = runAlone(alone, workers, settings.timeout);
}

double Supervisor::firstCpuLimit(const Case &testCase, Driver driver) const {
  // A real pass has dialects to load first.
  if (testCase.generated)
    return std::min(std::max(30 * typicalSeconds,
                             testCase.isGeneratedScenario() ? 0.02 : 0.5),
                    settings.timeout);
  if (settings.expectationFor(testCase, driver) == property::hang)
    return std::min(secondsForKnownHang, settings.timeout);
  return settings.timeout;
}

bool Supervisor::areAllConfirmed(const Findings &findings, Driver driver) {
  std::scoped_lock lock(mutex);
  return llvm::all_of(findings, [&](const Finding &finding) {
    return tally.summary.faults.contains(FaultId::of(finding, driver));
  });
}

Outcome Supervisor::runConfirmed(const Case &testCase, Worker &worker) {
  bool wantsDigest = settings.drivers.size() == 2 ||
                     testCase.conditions.insight == Insight::Migrate;
  double limit = firstCpuLimit(testCase, worker.driver);
  Stopwatch caseClock;
  Outcome outcome = worker.run(testCase, limit, wantsDigest);
  if (outcome.status != Status::Died && !worker.wasFresh())
    typicalSeconds = (0.99 * typicalSeconds) + (0.01 * caseClock.seconds());

  // An earlier case may have damaged the worker, and a slow case is no hang.
  // Among generated cases, only the first finding of a fault is worth the wait.
  bool isOnRecord = llvm::all_of(outcome.findings, [&](const Finding &finding) {
    return llvm::is_contained(
        llvm::split(settings.expectationFor(testCase, worker.driver), ','),
        finding.property);
  });
  if (isOnRecord ||
      (testCase.generated ? areAllConfirmed(outcome.findings, worker.driver)
                          : worker.wasFresh()))
    return outcome;
  const Finding &first = outcome.findings.front();
  if (testCase.generated)
    limit = settings.known.contains(FaultId::of(first, worker.driver))
                ? std::min(secondsForKnownHang, settings.timeout)
                : settings.timeout;
  worker.refresh();
  Outcome again = worker.run(withRepeatsFor(outcome.findings, testCase), limit,
                             wantsDigest);
  if (again.findings.empty() && first.property != property::hang) {
    std::scoped_lock lock(mutex);
    ++tally.summary.unconfirmed;
  }
  return again;
}

void Supervisor::reduceExamples() {
  std::vector<std::pair<const FaultId, Fault> *> faults;
  for (auto &entry : tally.summary.faults)
    if ((entry.second.example.isGeneratedScenario() && settings.reducesKnown) ||
        (!entry.second.known && !settings.replay &&
         (entry.second.example.generated ||
          entry.first.property != property::hang)))
      faults.push_back(&entry);
  forEachInParallel(faults.size(), settings.jobs, [&](size_t index) {
    auto &[id, fault] = *faults[index];
    ReductionLimits limits{
        fault.known || !fault.example.generated ? secondsToReduceOther
                                                : secondsToReduceNew,
        fault.known ? std::min(secondsForKnownHang, settings.timeout)
                    : settings.timeout};
    std::optional<Reduction> reduced;
    if (auto smaller = tally.smallest.find(id); smaller != tally.smallest.end())
      reduced = reduceCase(toolbox, smaller->second, id, limits);
    if (!reduced)
      reduced = reduceCase(toolbox, fault.example, id, limits);
    if (!reduced)
      return;
    std::scoped_lock lock(mutex);
    // A finding in a file goes on pointing there.
    if (fault.example.generated) {
      fault.example = reduced->testCase;
      fault.finding = reduced->finding;
    }
    fault.reduced = reduced->testCase.text;
    fault.ops = reduced->ops;
    fault.picture = reduced->picture;
    tally.saveReproducer(id, fault, reduced->testCase);
  });
}

void Supervisor::drawUnreduced() {
  if (settings.outDir.empty() || toolbox.way == Way::BlackBox)
    return;
  Worker painter(toolbox, settings.drivers.back());
  for (Fault &fault : llvm::make_second_range(tally.summary.faults))
    if (!fault.known && !fault.ops && !wasInterrupted())
      fault.picture = painter.draw(fault.example, fault.finding);
}

} // namespace plumb
