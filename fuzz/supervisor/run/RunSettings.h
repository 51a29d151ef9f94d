// How a run treats its cases.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/faults/Upstream.h"
#include "fuzz/supervisor/system/Clock.h"

namespace plumb {

/// A hang that is on record is not worth the whole time-out.
inline constexpr double secondsForKnownHang = 1;

struct RunSettings {
  std::vector<Driver> drivers;
  unsigned jobs = 1;
  /// The CPU time after which a case is a hang, and a generated one.
  double timeout = 10, timeoutOfGenerated = 10;
  /// No case starts after so many seconds.
  std::optional<double> duration = {};
  std::string outDir = {};
  /// The files and folders that the user has named, and which must stay whole.
  std::vector<std::string> inputs = {};
  KnownList known = {};
  Upstream upstream = {};
  /// Whether those faults of MLIR's own that a team cannot be asked to mend
  /// count as known.
  bool excusesUpstream = false;
  /// The run's files are there to be mutated, unless it replays them.
  bool hasSeeds = false;
  /// Hold each case to its recorded outcome.
  bool replay = false;
  /// This run takes the cases whose index leaves `shard` over `shards`.
  uint64_t shard = 0, shards = 1;
  bool reducesKnown = true;
  /// No fault begins to be reduced after so many seconds of that.
  double secondsToReduce = HUGE_VAL;
  /// For each new fault. A page is all that shows them.
  bool writesBugReports = false;
  /// Even a case that runs no conversion.
  bool needsBothDrivers = replay;
  /// No generated case runs that has one of these. See `TriggersRequest`.
  std::vector<std::string> avoided = {};
  /// How many cases a search is to have, for its lines of progress.
  uint64_t cases = UINT64_MAX;
  /// Names the run in its lines of progress.
  std::string label = {};
  /// Called whenever a new fault has been found or reduced.
  std::function<void(const Summary &)> onFault = {};

  /// No line of progress is printed while this holds.
  std::function<bool()> isQuiet = {};

  /// For a slice of a night, the whole night's.
  double secondsInAll() const {
    return std::isfinite(secondsAllowed()) ? secondsAllowed()
                                           : duration.value_or(HUGE_VAL);
  }
  double timeoutFor(const Case &testCase) const {
    // The mutant of a slow input is no hang for being slow too.
    return testCase.isGenerated() ? std::clamp(4 * testCase.parentSeconds,
                                               timeoutOfGenerated, timeout)
                                  : timeout;
  }
  bool excuses(const Sighting &seen, const Diagnosis &found,
               const Case &testCase) const {
    return known.contains(seen) ||
           (excusesUpstream &&
            (upstream.isHarmless(found, testCase) ||
             ((testCase.isGenerated() || (hasSeeds && !replay)) &&
              !upstream.isWholeTool &&
              !upstream.findCase(seen, found).empty())));
  }
  bool excuses(const Finding &finding, Driver driver,
               const Case &testCase) const {
    Diagnosis found = diagnose(finding);
    return excuses(Sighting::of(finding, found, driver, testCase), found,
                   testCase);
  }
  /// What a corpus entry records for a driver, if that counts in this run.
  StringRef expectationFor(const Case &testCase, Driver driver) const {
    auto found = testCase.expected.find(driver);
    return !replay || found == testCase.expected.end() ? StringRef()
                                                       : found->second;
  }
  bool isOnRecord(const Case &testCase, Driver driver,
                  Property property) const {
    return llvm::is_contained(
        llvm::split(expectationFor(testCase, driver), ','), nameOf(property));
  }
};

} // namespace plumb
