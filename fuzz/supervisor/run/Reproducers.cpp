// What a supervisor does after its search: it reduces the example of each
// fault, and adds what a report shows of it.
#include "fuzz/protocol/Triggers.h"
#include "fuzz/supervisor/faults/BugReport.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/faults/Triage.h"
#include "fuzz/supervisor/run/Reducer.h"
#include "fuzz/supervisor/run/Supervisor.h"
#include "fuzz/supervisor/system/Jobs.h"
#include "fuzz/supervisor/tool/PlainRun.h"

namespace plumb {

void Supervisor::reduceExamples() {
  std::vector<std::pair<const FaultId, Fault> *> faults;
  for (bool known : {false, true})
    for (auto &entry : tally.summary.faults)
      if (entry.second.known == known &&
          (!known || entry.second.progress == Reduced::Pending))
        faults.push_back(&entry);
  // The time may not suffice for all.
  std::ranges::stable_sort(faults, {}, [](const auto *entry) {
    const Fault &fault = entry->second;
    return std::tuple(fault.known, !fault.upstream.empty(),
                      impactOf(fault.finding), fault.example.distance);
  });
  Stopwatch reducing;
  std::atomic<size_t> done = 0;
  Progress progress([&] {
    return formatv("{0}reducing; {1} of {2} faults are done", settings.label,
                   done.load(), faults.size())
        .str();
  });
  size_t newFaults = tally.summary.newFaults();
  // A finding in a file is of use as it is, so many such must not drag out the
  // run.
  double forEachFile = std::max(15.0, clock.seconds() / 3) * settings.jobs /
                       static_cast<double>(std::max<size_t>(newFaults, 1));
  forEachInParallel(faults.size(), settings.jobs, [&](size_t index) {
    if (reducing.seconds() > settings.secondsToReduce)
      return;
    auto &[id, fault] = *faults[index];
    // The known ones get what the new ones leave.
    size_t waiting = (index < newFaults ? newFaults : faults.size()) - index;
    if (fault.example.isWatched() &&
        (!tool.holdsThePasses || fault.example.text.empty()))
      fault.progress = Reduced::Partly;
    if (fault.progress == Reduced::Pending)
      reduceExample(id, fault, std::min(forEachFile, secondsToReduceOther),
                    secondsLeft() / static_cast<double>(llvm::divideCeil(
                                        waiting, settings.jobs)));
    if (!fault.example.isWatched()) {
      if (!fault.ops)
        illustrate(fault, fault.example, fault.finding);
      portray(fault);
    }
    ++done;
  });
}

void Supervisor::reduceExample(const FaultId &id, Fault &fault, double forFile,
                               double share) {
  double timeout = settings.timeoutFor(fault.example);
  double ownLimit = fault.known ? secondsToReduceOther : secondsToReduceNew;
  // Each try of a hang takes long, and nobody can read a large one.
  if (!fault.example.isGenerated())
    ownLimit = id.isOf(Property::Hang) ? std::max(forFile, timeout) : forFile;
  if (fault.known)
    timeout = std::min(secondsForKnownHang, timeout);
  // The result of a hang has to be confirmed too.
  share -= id.isOf(Property::Hang) ? timeout : 0;
  if (share <= 0)
    return;
  ReductionLimits limits{std::min(ownLimit, share), timeout};
  std::optional<Reduction> reduced;
  if (auto smaller = tally.smallest.find(id); smaller != tally.smallest.end())
    reduced = reduceCase(tool, smaller->second, id, limits);
  Case example = fault.example;
  if (const auto *wrong = std::get_if<WrongResult>(&fault.finding.violation)) {
    constexpr size_t largeBytes = 8 << 10;
    example.onlyFunction = wrong->path;
    Case part = example;
    // Each try on the whole of a large file takes long.
    part.text = reduced || example.text.size() <= largeBytes
                    ? ""
                    : Worker(tool, fault.driver)
                          .slice(example, wrong->function, timeout);
    if (!part.text.empty())
      reduced = reduceCase(tool, part, id, limits);
  }
  if (!reduced)
    reduced = reduceCase(tool, example, id, limits);
  const Finding *finding =
      reduced ? id.findIn(reduced->outcome.findings()) : nullptr;
  if (reduced)
    illustrate(fault, reduced->testCase, *finding);

  std::scoped_lock lock(mutex);
  if (reduced && reduced->isComplete)
    fault.progress = Reduced::Fully;
  else if (share >= ownLimit && !mustStop())
    fault.progress = Reduced::Partly;
  if (fault.example.isWatched() && !mustStop())
    fault.isConfirmed = reduced.has_value();
  if (!reduced)
    return;
  // A finding in a file goes on pointing there.
  if (fault.example.isGenerated()) {
    fault.example = reduced->testCase;
    std::string footprint = fault.finding.evidence.footprint;
    fault.finding = *finding;
    // With its old footprint, the finding stays the same fault.
    fault.finding.evidence.footprint = footprint;
  }
  fault.reduced = reduced->testCase.text;
  fault.ops = reduced->ops;
  tally.saveReproducer(id, fault, reduced->testCase, *finding);
}

void Supervisor::portray(Fault &fault) {
  if (fault.known || mustStop())
    return;
  Finding finding = fault.finding;
  Worker(tool, fault.driver)
      .portray(fault.example, finding, settings.timeoutFor(fault.example));
  std::scoped_lock lock(mutex);
  fault.finding = std::move(finding);
}

static std::string draw(const Case &testCase, const Finding &finding,
                        Worker &worker) {
  Diagnosis found = diagnose(finding);
  std::vector<Position> marks{found.message.position};
  for (const Remark &note : found.notes)
    marks.push_back(note.position);
  return worker.draw(testCase, std::move(marks));
}

void Supervisor::illustrate(Fault &fault, const Case &testCase,
                            const Finding &finding) {
  if (fault.known || settings.outDir.empty() || mustStop())
    return;
  Worker worker(tool, settings.drivers.back());
  std::string picture = draw(testCase, finding, worker);
  bool isMadeUp = testCase.isGenerated() && !testCase.isGeneratedScenario();
  std::vector<std::string> triggers;
  if (isMadeUp) {
    for (const Trigger &each : trigger::all)
      triggers.push_back(each.name.str());
    triggers = worker.findTriggers(testCase, triggers);
  }
  // A hang has had its whole time-out by now.
  double seconds = finding.property == Property::Hang ? secondsForKnownHang
                                                      : settings.timeout;
  // Without a report, the page gives the command that writes one.
  std::optional<BugReport> report;
  if (settings.writesBugReports)
    report = llvm::expectedToOptional(
                 writeBugReport({.finding = finding,
                                 .otherDriver = fault.otherDriver,
                                 .driver = fault.driver,
                                 .example = testCase,
                                 .upstream = fault.upstream},
                                tool, seconds))
                 .value_or(std::nullopt);
  std::optional<bool> plainToolShows;
  if (report)
    plainToolShows = report->plainToolShows;
  else if (std::optional<PlainRun> run =
               isMadeUp
                   ? llvm::expectedToOptional(
                         runPlainTool(tool, withFlagsToShow(testCase, finding),
                                      finding.property, seconds))
                         .value_or(std::nullopt)
                   : std::nullopt)
    plainToolShows = run->showsFault;
  std::scoped_lock lock(mutex);
  fault.picture = std::move(picture);
  fault.bugReport = std::move(report);
  fault.triggers = std::move(triggers);
  fault.plainToolShows = plainToolShows;
}

} // namespace plumb
