#include "fuzz/supervisor/commands/Recheck.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/Supervise.h"

namespace plumb {

/// A fault of memory need not show every time.
static constexpr unsigned tries = 3;

static LoadedCases loadCaseOf(const Record &record, const Tool &tool) {
  // A team mends its corpus by changing or deleting the file.
  if (record.part == part::corpus && !fs::exists(record.reproducer))
    return {};
  return loadCases(record.reproducer, std::nullopt, tool.lit());
}

/// Whether this run of its case speaks for the absence of the fault.
static bool wouldShow(const Record &record, Property property,
                      const Outcome &outcome, const Tool &tool) {
  const Verdicts::Mark &mark = outcome.verdicts[property];
  auto wasFoundWith = [&](StringRef option) {
    return StringRef(record.command).contains(option);
  };
  // Under another way into the tool, it may only have another name.
  if (!outcome.wouldShow(property) || mark.violated)
    return false;
  // A difference that is tolerated is still there.
  if (property == Property::SameResult &&
      outcome.functions.narrowings.contains(semantics::heldToTolerance.str()))
    return false;
  return (property != Property::DriversAgree || tool.drivers.size() == 2) &&
         (!wasFoundWith(" --sanitized") ||
          tool.engineFlag() == "--sanitized") &&
         (!wasFoundWith(" --semantics=") || !tool.results.plugins.empty()) &&
         (!wasFoundWith(" --solver-time=") || !mark.hasTested ||
          tool.results.solverSeconds);
}

namespace {
struct Unseen {
  /// The records whose case ran, and did not show their fault.
  std::vector<Record *> records;
  /// How many more there may be, whose case did not get to run.
  size_t unfinished = 0;
};
} // namespace

static Unseen runOnce(ArrayRef<Record *> records, Night &night,
                      const Tool &tool, const RunSettings &settings) {
  std::vector<Case> cases;
  std::vector<Remark> errors;
  for (const Record *record : records) {
    LoadedCases loaded = loadCaseOf(*record, tool);
    llvm::append_range(cases, loaded.cases);
    llvm::append_range(errors, loaded.errors);
    if (loaded.cases.empty())
      llvm::append_range(errors, loaded.skipped);
  }
  cases = applyConditions(cases, {}, /*replay=*/true);
  // If the time does not suffice, each night begins with others.
  if (!cases.empty())
    std::ranges::rotate(cases, cases.begin() +
                                   (std::random_device()() % cases.size()));
  std::mutex mutex;
  std::map<std::string, size_t> runsLeft;
  for (const Case &testCase : cases)
    runsLeft[testCase.name] += settings.drivers.size();
  std::set<const Record *> shown, hidden;
  auto look = [&](const Case &testCase, const Outcome &outcome,
                  Worker &worker) {
    std::scoped_lock lock(mutex);
    runsLeft[testCase.name] -= !outcome.skip || !isCutShort(*outcome.skip);
    for (Record *record : records) {
      std::optional<Property> property = parseProperty(record->id.property);
      if (!property || record->reproducer != testCase.name ||
          record->id.foundOn() != worker.driver ||
          settings.isOnRecord(testCase, worker.driver, *property))
        continue;
      if (const Finding *finding = record->id.findIn(outcome.findings())) {
        shown.insert(record);
        record->narrowing.note(record->id,
                               FaultId::of(*finding, worker.driver));
      } else if (!wouldShow(*record, *property, outcome, tool)) {
        hidden.insert(record);
      }
    }
    return std::vector<Case>();
  };
  Summary summary = Supervisor(tool, settings, look).run(cases);
  llvm::append_range(errors, summary.errors);

  Unseen unseen;
  for (Record *record : records) {
    auto error = llvm::find_if(errors, [&](const Remark &remark) {
      return remark.position.file == record->reproducer;
    });
    bool isFixed = record->status == FaultStatus::Fixed;
    if (shown.contains(record)) {
      if (isFixed)
        record->status =
            record->isFixedTonight ? FaultStatus::Known : FaultStatus::Returned;
    } else if (error != errors.end()) {
      if (!isFixed)
        night.remarks.push_back("a recorded case no longer runs: " +
                                spell(*error));
    } else if (runsLeft[record->reproducer] != 0) {
      ++unseen.unfinished;
    } else if (hidden.contains(record)) {
      if (!isFixed)
        night.remarks.push_back(record->id.name() +
                                " keeps its status, since this run cannot tell "
                                "whether it is fixed");
    } else {
      unseen.records.push_back(record);
    }
  }
  return unseen;
}

/// Returns how many there was no time for.
static size_t recheck(std::vector<Record *> records, Night &night,
                      const Tool &tool, const RunSettings &settings,
                      const Stopwatch &clock) {
  size_t unfinished = 0;
  for (unsigned round = 0; round < tries && !records.empty(); ++round) {
    RunSettings rest = settings;
    rest.duration = *settings.duration - clock.seconds();
    Unseen unseen = runOnce(records, night, tool, rest);
    records = std::move(unseen.records);
    unfinished += unseen.unfinished;
  }
  for (Record *record : records)
    if (std::exchange(record->status, FaultStatus::Fixed) != FaultStatus::Fixed)
      record->isFixedTonight = true;
  return unfinished;
}

void recheckRecords(History &history, const Tool &tool,
                    const RunSettings &settings) {
  std::vector<Record *> plain, hangs, guided;
  for (Record &record : history.records) {
    if (settings.known.contains(
            {.id = record.id, .severity = record.severity})) {
      record.isListed = true;
      record.status = FaultStatus::Known;
    }
    if (record.isListed || record.needsAttention() ||
        record.reproducer.empty() ||
        !llvm::is_contained(tool.drivers, record.id.foundOn()))
      continue;
    if (record.id.isOf(Property::Hang) && record.status != FaultStatus::Fixed)
      hangs.push_back(&record);
    else
      (record.part == part::guided ? guided : plain).push_back(&record);
  }
  RunSettings replaying{.drivers = tool.drivers,
                        .jobs = settings.jobs,
                        .timeout = settings.timeout,
                        .duration = settings.duration,
                        .replay = true,
                        .reducesKnown = false,
                        .label = "recorded faults: "};
  Night &night = history.nights.back();
  Stopwatch clock;
  size_t unfinished = recheck(plain, night, tool, replaying, clock);
  RunSettings brief = replaying;
  brief.timeout = std::min(secondsForKnownHang, settings.timeout);
  unfinished += recheck(hangs, night, tool, brief, clock);
  // Only the sanitizers may notice these.
  if (Tool sanitized = tool;
      !guided.empty() && !llvm::errorToBool(sanitized.useSanitizedEngine()))
    unfinished += recheck(guided, night, sanitized, replaying, clock);
  if (unfinished != 0)
    night.remarks.push_back(
        formatv("{0} of the recorded faults were not checked again, and "
                "keep their status: {1}",
                unfinished, reasonOf(reasonToStop())));
}

} // namespace plumb
