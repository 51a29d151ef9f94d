// Runs cases on the drivers, confirms what goes wrong, and counts each fault.
#pragma once

#include "fuzz/KnownList.h"
#include "fuzz/Summary.h"
#include "fuzz/Worker.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

namespace plumb {

struct RunSettings {
  std::vector<Driver> drivers;
  unsigned jobs = 1;
  double timeout = 10;
  /// No case starts after so many seconds.
  std::optional<double> duration;
  std::string outDir;
  KnownList known;
  /// Hold each case to its recorded outcome.
  bool replay = false;
};

class Supervisor {
public:
  /// Gives the case with an index, or nothing after the last. Jobs call it at
  /// the same time.
  using Source = llvm::function_ref<std::optional<Case>(uint64_t)>;

  Supervisor(const Toolbox &toolbox, const RunSettings &settings)
      : toolbox(toolbox), settings(settings) {}

  /// Ends early, with what it has, on SIGINT or SIGTERM.
  Summary run(Source source);

private:
  using Workers = std::deque<Worker>;

  double elapsed() const;
  void runJob(Source source);
  void runCase(const Case &testCase, Workers &workers);
  Outcome runConfirmed(const Case &testCase, Driver driver, Worker &worker);
  double firstCpuLimit(const Case &testCase, Driver driver) const;
  bool areAllConfirmed(const Findings &findings, Driver driver);
  void record(const Case &testCase, Driver driver, Outcome outcome,
              const Outcome *other);
  void recordFinding(const Finding &finding, const Case &testCase,
                     Driver driver, const Outcome *other);
  void saveReproducer(const FaultId &id, Fault &fault);
  void adoptSmallerExamples();
  void showProgress();

  const Toolbox &toolbox;
  const RunSettings &settings;
  std::chrono::steady_clock::time_point started;
  std::atomic<uint64_t> nextIndex = 0;
  /// A moving average over the generated cases that ended.
  std::atomic<double> typicalSeconds = 0.01;
  std::atomic<bool> givenUp = false;

  std::mutex mutex;
  Summary summary;
  /// For each fault, the smallest generated case in which it showed.
  std::map<FaultId, Case> smallest;
};

} // namespace plumb
