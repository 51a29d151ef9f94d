// Runs cases on the drivers, confirms what goes wrong, and reduces it.
#pragma once

#include "fuzz/Jobs.h"
#include "fuzz/findings/Tally.h"
#include "fuzz/tool/Worker.h"

#include <atomic>
#include <deque>
#include <mutex>

namespace plumb {

class Supervisor {
public:
  /// Gives the case with an index, or nothing after the last. Jobs call it at
  /// the same time, each with a worker of its own that the source may use.
  using Source = llvm::function_ref<std::optional<Case>(uint64_t, Worker &)>;

  /// Sees each outcome, and gives the cases that are to follow on that driver
  /// alone. Jobs call it at the same time.
  using FollowUp =
      std::function<std::vector<Case>(const Case &, const Outcome &, Worker &)>;

  Supervisor(const Toolbox &toolbox, const RunSettings &settings,
             FollowUp followUp = {})
      : toolbox(toolbox), settings(settings), followUp(std::move(followUp)),
        tally(settings) {}

  /// Ends early, with what it has, on SIGINT or SIGTERM.
  Summary run(Source source);

private:
  using Workers = std::deque<Worker>;

  void runJob(Source source);
  void runCase(const Case &testCase, Workers &workers);
  Outcome runConfirmed(const Case &testCase, Worker &worker);
  void compareConfirmed(const Case &testCase, Workers &workers,
                        std::vector<Outcome> &outcomes);
  double firstCpuLimit(const Case &testCase, Driver driver) const;
  bool areAllConfirmed(const Findings &findings, Driver driver);
  void reduceExamples();
  void drawUnreduced();
  void showProgress();

  const Toolbox &toolbox;
  const RunSettings &settings;
  FollowUp followUp;
  Stopwatch clock;
  std::atomic<uint64_t> nextIndex = 0;
  /// A moving average over the generated cases that ended.
  std::atomic<double> typicalSeconds = 0.01;
  std::atomic<bool> givenUp = false;

  std::mutex mutex;
  Tally tally;
};

} // namespace plumb
