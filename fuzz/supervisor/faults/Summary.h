// All that a run found and covered.
#pragma once

#include "fuzz/supervisor/faults/Fault.h"
#include "fuzz/supervisor/faults/KnownList.h"

#include <set>

namespace plumb {

/// In the order in which to print them.
using Counts = std::vector<std::pair<std::string, uint64_t>>;

/// One property's verdicts, as reports and states have them.
struct VerdictRow {
  uint64_t held = 0, violated = 0;
  /// By the reason.
  std::map<std::string, uint64_t> skipped;
  /// For `same-result`: part of `held`.
  uint64_t proved = 0;

  bool wasChecked() const { return held + violated != 0; }
};

/// By name, for the properties that apply to some case.
using VerdictTable = std::map<std::string, VerdictRow>;

struct DriverTally {
  uint64_t succeeded = 0, failed = 0, withFindings = 0;
  std::map<Skip, uint64_t> skipped;
  uint64_t conversions = 0;
  uint64_t withPdl = 0;
  uint64_t unpromised = 0;
  /// Runs that failed a pattern on purpose, and count nowhere else.
  uint64_t injected = 0;
};

struct WatchedCommand {
  std::string program;
  /// The command's exit status, or 128 and its signal, as a shell would give
  /// it.
  int status = 0;
  /// How many processes ran a pipeline.
  uint64_t processes = 0;
  /// Each had the harness linked in.
  bool isLinked = false;
};

/// What `compare` has to say, since it runs no tool on a case.
struct ComparedFiles {
  /// The command that shows each finding again. Empty if each has a case.
  std::string command;
  std::vector<Remark> remarks = {};
};

struct Summary {
  /// How many cases ran to their end, and how many the end of the run cut off.
  uint64_t cases = 0, unfinished = 0;
  uint64_t passRuns = 0;
  std::optional<WatchedCommand> watched;
  std::optional<ComparedFiles> comparison;
  double seconds = 0;
  std::optional<uint64_t> seed;
  bool interrupted = false;
  /// The source of the cases has no more to give.
  bool hasRunOut = false;
  /// The passes left each generated program as it was.
  bool changedNothing = false;
  /// libFuzzer ran the cases, and only its artifacts have an outcome on record.
  bool guided = false;
  std::map<Driver, DriverTally> drivers;
  std::map<FaultId, Fault> faults;
  Sightings sightings;
  /// Findings that did not come back in a fresh worker.
  uint64_t unconfirmed = 0;
  /// In how many scenarios each shape occurred.
  Counts shapes;
  /// How often each pattern succeeded, in the runs that had a listener.
  std::map<std::string, uint64_t> patterns;
  std::vector<std::string> neverFired;
  /// What was skipped, and the recorded faults that no longer show.
  std::vector<Remark> skipped, skippedCases, fixed;
  /// The RUN lines for this tool that could not be followed.
  std::vector<Remark> dropped;
  /// The flags of the cases that had no effect.
  std::set<std::string> ignoredFlags;
  /// The first error of each case that failed cleanly, for files only.
  std::vector<Remark> failures;
  std::vector<Remark> errors;
  VerdictCounts verdicts;
  FunctionCounts functions;
  /// The first case in which each property was skipped for each reason.
  std::map<std::pair<Property, Skip>, Position> firstSkips;
  /// Fields of the JSON report that only this command has.
  json::Object details;
  /// `details` as text for people, which goes before the findings.
  std::string detailText;
  /// And this after them.
  std::string closingText;

  uint64_t conversions() const {
    uint64_t total = 0;
    for (const auto &[driver, tally] : drivers)
      total += tally.conversions;
    return total;
  }
  bool anyCaseRan() const {
    return guided || llvm::any_of(llvm::make_second_range(drivers),
                                  [](const DriverTally &tally) {
                                    return tally.succeeded + tally.failed +
                                               tally.withFindings !=
                                           0;
                                  });
  }
  size_t newFaults(Severity mildest = Severity::Warning) const {
    return llvm::count_if(faults, [&](const auto &entry) {
      return !entry.second.known && severityOf(entry.second.finding) <= mildest;
    });
  }
};

} // namespace plumb
