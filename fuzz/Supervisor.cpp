#include "fuzz/Supervisor.h"

#include "fuzz/CaseFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <csignal>
#include <future>

namespace plumb {
using llvm::StringRef;
using namespace std::chrono_literals;

static std::atomic<bool> interrupted = false;

static StringRef expectationFor(const Case &testCase, Driver driver) {
  auto found = testCase.expected.find(driver);
  return found == testCase.expected.end() ? StringRef() : found->second;
}

double Supervisor::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                       started)
      .count();
}

Summary Supervisor::run(Source source) {
  started = std::chrono::steady_clock::now();
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int received) {
      interrupted = true;
      // A second one ends the run without a report.
      std::signal(received, SIG_DFL);
    });
  for (Driver driver : settings.drivers)
    summary.drivers.try_emplace(driver);

  std::vector<std::future<void>> jobs;
  jobs.reserve(settings.jobs);
  while (jobs.size() < settings.jobs)
    jobs.push_back(std::async(std::launch::async, [&] { runJob(source); }));
  for (std::future<void> &job : jobs)
    while (job.wait_for(5s) != std::future_status::ready)
      showProgress();
  adoptSmallerExamples();
  summary.seconds = elapsed();
  summary.interrupted = interrupted;
  return std::move(summary);
}

void Supervisor::showProgress() {
  std::scoped_lock lock(mutex);
  llvm::errs() << llvm::formatv(
      "[{0,5:f0} s] {1} cases ({2:f0} a second), {3} faults, {4} of them new\n",
      elapsed(), summary.cases, static_cast<double>(summary.cases) / elapsed(),
      summary.faults.size(), summary.newFaults());
}

void Supervisor::runJob(Source source) {
  Workers workers;
  for (Driver driver : settings.drivers)
    workers.emplace_back(toolbox, driver);
  while (!interrupted && !givenUp &&
         (!settings.duration || elapsed() < *settings.duration)) {
    std::optional<Case> testCase = source(nextIndex++);
    if (!testCase)
      break;
    runCase(*testCase, workers);
  }
}

void Supervisor::runCase(const Case &testCase, Workers &workers) {
  std::vector<Outcome> outcomes;
  for (auto [driver, worker] : llvm::zip(settings.drivers, workers)) {
    bool skip =
        (settings.replay &&
         expectationFor(testCase, driver) == expectation::skip) ||
        (!outcomes.empty() && outcomes.back().status == Status::BadInput);
    outcomes.push_back(skip ? Outcome{Status::Skipped}
                            : runConfirmed(testCase, driver, worker));
  }
  std::scoped_lock lock(mutex);
  ++summary.cases;
  for (auto [index, driver] : llvm::enumerate(settings.drivers))
    record(testCase, driver, outcomes[index],
           outcomes.size() == 2 ? &outcomes[1 - index] : nullptr);
}

double Supervisor::firstCpuLimit(const Case &testCase, Driver driver) const {
  if (testCase.generated)
    return std::min(std::max(100 * typicalSeconds, 0.05), settings.timeout);
  if (settings.replay && expectationFor(testCase, driver) == property::hang)
    return std::min(1.0, settings.timeout);
  return settings.timeout;
}

bool Supervisor::areAllConfirmed(const Findings &findings, Driver driver) {
  std::scoped_lock lock(mutex);
  return llvm::all_of(findings, [&](const Finding &finding) {
    return summary.faults.contains(FaultId::of(finding, driver));
  });
}

Outcome Supervisor::runConfirmed(const Case &testCase, Driver driver,
                                 Worker &worker) {
  double limit = firstCpuLimit(testCase, driver), start = elapsed();
  Outcome outcome = worker.run(testCase, limit);
  if (outcome.status != Status::Died && !worker.wasFresh())
    typicalSeconds = (0.99 * typicalSeconds) + (0.01 * (elapsed() - start));

  // An earlier case may have damaged the worker, and a slow case is no hang.
  // Among generated cases, only the first finding of a fault is worth the wait.
  if (outcome.findings.empty() ||
      (testCase.generated ? areAllConfirmed(outcome.findings, driver)
                          : worker.wasFresh()))
    return outcome;
  worker.stop();
  Outcome again =
      worker.run(testCase, testCase.generated ? settings.timeout : limit);
  if (again.findings.empty() &&
      outcome.findings.front().property != property::hang) {
    std::scoped_lock lock(mutex);
    ++summary.unconfirmed;
  }
  return again;
}

/// A finding if a corpus entry succeeded or failed against its record.
static std::optional<Finding> compareWithRecord(const Case &testCase,
                                                StringRef expected,
                                                const Outcome &outcome) {
  if (expected == expectation::success && outcome.status == Status::Failure)
    return Finding{
        property::legal.str(),
        "fails " + llvm::sys::path::filename(testCase.name).str(),
        {outcome.error.position,
         "the case is recorded to succeed, but: " + outcome.error.text}};
  if (expected == expectation::failure && outcome.status == Status::Success)
    return Finding{property::legal.str(),
                   "succeeds " + llvm::sys::path::filename(testCase.name).str(),
                   {{}, "the case is recorded to fail, but it succeeded"}};
  return std::nullopt;
}

void Supervisor::record(const Case &testCase, Driver driver, Outcome outcome,
                        const Outcome *other) {
  auto about = [&](Remark remark) {
    if (remark.position.file.empty())
      remark.position.file = testCase.name;
    return remark;
  };
  if (outcome.status == Status::BadInput) {
    // Bad flags would otherwise be reported for every part of a file.
    Remark error = about(outcome.error);
    if (!llvm::is_contained(summary.errors, error))
      summary.errors.push_back(error);
    // Every other generated case would go the same way.
    if (testCase.generated)
      givenUp = true;
    return;
  }
  StringRef expected = settings.replay ? expectationFor(testCase, driver) : "";
  if (outcome.findings.empty())
    if (std::optional<Finding> change =
            compareWithRecord(testCase, expected, outcome))
      outcome.findings.push_back(*change);
  if (llvm::is_contained(property::all, expected) && outcome.findings.empty())
    summary.fixed.push_back(about(
        {{},
         llvm::formatv("the recorded '{0}' fault of the {1} driver is gone",
                       expected, nameOf(driver))}));

  DriverTally &tally = summary.drivers[driver];
  tally.conversions += outcome.conversions;
  tally.unpromised += outcome.unpromised;
  for (const auto &[name, count] : outcome.patterns)
    summary.patterns[name] += count;
  if (!outcome.findings.empty()) {
    ++tally.withFindings;
  } else if (outcome.status == Status::Skipped) {
    ++tally.skipped;
  } else if (outcome.status == Status::Success) {
    ++tally.succeeded;
  } else {
    ++tally.failed;
    if (!testCase.generated && !testCase.conditions.expectsErrors &&
        expected.empty())
      summary.failures.push_back(about(
          {outcome.error.position, ("a pass failed on the " + nameOf(driver) +
                                    " driver: " + outcome.error.text)
                                       .str()}));
  }
  for (const Finding &finding : outcome.findings)
    recordFinding(finding, testCase, driver, other);
}

void Supervisor::recordFinding(const Finding &finding, const Case &testCase,
                               Driver driver, const Outcome *other) {
  FaultId id = FaultId::of(finding, driver);
  bool known =
      settings.known.contains(id) ||
      (settings.replay && expectationFor(testCase, driver) == finding.property);
  auto found = summary.faults.find(id);
  // One case's record does not excuse the same fault in another.
  if (found == summary.faults.end() || (found->second.known && !known)) {
    uint64_t count = found == summary.faults.end() ? 0 : found->second.count;
    Fault fault{finding,  driver, blame(finding, testCase, other).str(),
                testCase, count,  known};
    found = summary.faults.insert_or_assign(id, std::move(fault)).first;
    saveReproducer(id, found->second);
  }
  ++found->second.count;

  const Case &best =
      smallest.contains(id) ? smallest[id] : found->second.example;
  if (testCase.generated && testCase.text.size() < best.text.size())
    smallest.insert_or_assign(id, testCase);
}

void Supervisor::saveReproducer(const FaultId &id, Fault &fault) {
  if (settings.replay) {
    fault.reproducer = fault.example.name;
    return;
  }
  std::string identity =
      llvm::formatv("{0} {1} {2} {3}", id.rollback ? int{*id.rollback} : 2,
                    id.kind, id.pass, id.site);
  llvm::SmallString<128> path(settings.outDir);
  llvm::sys::path::append(
      path, llvm::formatv("{0}-{1}-{2:x-8}.{3}", id.property, id.driver,
                          llvm::xxh3_64bits(identity) >> 32,
                          isBytecode(fault.example) ? "mlirbc" : "mlir"));
  llvm::Error error = llvm::errorCodeToError(
      llvm::sys::fs::create_directories(settings.outDir));
  if (!error)
    error = llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
      os << printCase(fault.example);
      return llvm::Error::success();
    });
  if (error)
    summary.errors.push_back(
        {{path.str().str()},
         "cannot write the reproducer: " + llvm::toString(std::move(error))});
  else
    fault.reproducer = path.str();
}

void Supervisor::adoptSmallerExamples() {
  for (const auto &[id, testCase] : smallest) {
    Fault &fault = summary.faults.at(id);
    // Confirming a hang takes the whole time-out.
    bool worthIt =
        id.property != property::hang ||
        (!fault.known && 2 * testCase.text.size() < fault.example.text.size());
    if (interrupted || !worthIt)
      continue;
    Outcome outcome =
        Worker(toolbox, fault.driver).run(testCase, settings.timeout);
    for (const Finding &finding : outcome.findings) {
      if (FaultId::of(finding, fault.driver) != id)
        continue;
      fault.finding = finding;
      fault.example = testCase;
      saveReproducer(id, fault);
    }
  }
}

} // namespace plumb
