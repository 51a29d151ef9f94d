// The supervisor's end of a worker: an opt tool, with the probe and one driver
// loaded, that runs case after case. A black box starts anew for each.
#pragma once

#include "fuzz/cases/Case.h"
#include "properties/Activity.h"

#include <deque>

namespace plumb {

class Worker {
public:
  Worker(const Toolbox &toolbox, Driver driver);
  Worker(const Worker &) = delete;
  ~Worker();

  /// Starts the tool if none has the case's flags. If the case dies, that is
  /// the outcome's finding.
  Outcome run(const Case &testCase, double cpuSeconds,
              bool wantsDigest = false);
  /// Runs the pipeline unwatched, and gives its output as the outcome's text.
  Outcome transform(const Case &testCase, double cpuSeconds);
  /// Makes a loaded case ready to run. Returns false if an earlier stage fails;
  /// each is a case too, and is reported there.
  bool prepare(Case &testCase, double cpuSeconds);
  /// Asks for a smaller case, by the first edit from `firstEdit` on that gives
  /// one. If the tool dies of an edit, the outcome says which.
  Outcome shrink(const Case &testCase, uint64_t firstEdit, double cpuSeconds,
                 bool printsGeneric = false);
  /// In Graphviz's language.
  std::string draw(const Case &testCase, const Finding &finding);
  /// Gives a mutant as the outcome's text, if it verifies. `donor` may be
  /// empty.
  Outcome mutate(const Case &testCase, std::string donor, uint64_t seed);
  /// Starts the tool, and gives the driver that it turns out to have.
  llvm::Expected<Driver> start(llvm::ArrayRef<std::string> flags);
  /// The next case gets a process that no other has touched.
  void refresh();
  /// Whether the last case ran in such a process.
  bool wasFresh() const { return casesRun <= 1; }

  const Driver driver;

private:
  Outcome ask(const Case &testCase, Request request);
  Outcome explainDeath(const Death &death, bool mayBeUnreadable) const;
  void compareResults(const Case &testCase, double cpuSeconds,
                      Outcome &outcome);
  void stop();

  const Toolbox &toolbox;
  /// Files in memory, for the `Activity` and for standard error.
  int activityFile, outputFile;
  Activity *activity;

  /// The tool, and its child that runs the cases.
  pid_t process = -1, child = -1;
  int channel = -1;
  std::vector<std::string> flags;
  /// What the tool runs, which may not be the tool's own file.
  std::string program;
  unsigned casesRun = 0;

  /// Runs lowered programs. It is started when there is one.
  std::optional<Toolbox> executing;
  std::unique_ptr<Worker> executor;
};

/// An outcome for each worker, each from a fresh process, with the drivers
/// compared.
std::vector<Outcome> runAlone(const Case &testCase, std::deque<Worker> &workers,
                              double cpuSeconds);

} // namespace plumb
