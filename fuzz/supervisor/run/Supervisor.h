// Runs cases on the drivers, confirms what goes wrong, and reduces it.
#pragma once

#include "fuzz/supervisor/run/Tally.h"
#include "fuzz/supervisor/tool/Worker.h"

#include <atomic>
#include <mutex>

namespace plumb {

class Supervisor {
public:
  /// Gives the case with an index, or nothing after the last. Jobs call it at
  /// the same time, each with a worker of its own that the source may use.
  using Source = function_ref<std::optional<Case>(uint64_t, Worker &)>;
  /// Sees each outcome, and gives the cases that are to follow on that driver
  /// alone. Jobs call it at the same time.
  using FollowUp =
      std::function<std::vector<Case>(const Case &, const Outcome &, Worker &)>;

  Supervisor(const Tool &tool, const RunSettings &settings,
             FollowUp followUp = {})
      : tool(tool), settings(settings), followUp(std::move(followUp)),
        tally(settings) {}

  /// Ends early, with what it has, when the run must stop.
  Summary run(Source source);
  /// Runs a list of cases. The cases that it did not get to count as skipped.
  Summary run(ArrayRef<Case> cases);
  /// The part of a run that comes before reducing.
  void search(Source source);

private:
  /// A new fault in a generated case has nothing but its reproducer to show.
  static constexpr double secondsToReduceNew = 30, secondsToReduceOther = 5;

  using Workers = std::deque<Worker>;
  /// Generated cases with the same flags, which wait to run together.
  struct Batch {
    std::vector<Case> cases;
    unsigned limit = 32;
  };

  Summary finish();
  bool mayStartCase();
  void runJob(Source source);
  void runBatch(Batch &batch, Workers &workers);
  void runCase(const Case &testCase, Workers &workers);
  void skipCase(const Case &testCase, Skip reason);
  Outcome runConfirmed(const Case &testCase, Worker &worker);
  /// A replica will be gone when the run ends.
  void secureEvidence(const Case &testCase, Worker &worker, Outcome &outcome);
  void compareConfirmed(const Case &testCase, Workers &workers,
                        std::vector<Outcome> &outcomes);
  double firstCpuLimit(const Case &testCase, Driver driver) const;
  bool areAllConfirmed(const Findings &findings, Driver driver,
                       const Case &testCase);
  void reduceExamples();
  void reduceExample(const FaultId &id, Fault &fault, double forFile,
                     double share);
  void portray(Fault &fault);
  /// Adds what a page shows of the fault's reproducer.
  void illustrate(Fault &fault, const Case &testCase, const Finding &finding);

  const Tool &tool;
  const RunSettings &settings;
  FollowUp followUp;
  Stopwatch clock;
  uint64_t casesInAll = settings.cases;
  std::atomic<uint64_t> nextIndex = 0;
  /// A moving average over the generated cases that ended.
  std::atomic<double> typicalSeconds = 0.01;
  std::atomic<bool> givenUp = false;

  std::mutex mutex;
  Tally tally;
};

} // namespace plumb
