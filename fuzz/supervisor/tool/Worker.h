// What the supervisor can have done to a case on one driver, whichever way it
// gets at the tool.
#pragma once

#include "fuzz/supervisor/tool/ResultChecker.h"

#include <deque>

namespace plumb {

/// An output that varies may happen to stay the same for a few runs, so it
/// takes many to show that reliably.
inline constexpr unsigned repeatsToBeSure = 24;

class Worker {
public:
  Worker(const Tool &tool, Driver driver);

  const Capabilities &can() const { return backend->can; }
  std::string program() const { return backend->program(); }

  /// Checks every property but `drivers-agree`. If the case dies, that is a
  /// finding.
  Outcome run(const Case &testCase, double cpuSeconds,
              bool wantsDigest = false);
  /// These cases have the same flags, and are about to be run.
  void runAhead(ArrayRef<Case> cases, double cpuSeconds) {
    results.askAhead(*backend, cases, backend->runAhead(cases, cpuSeconds),
                     cpuSeconds);
  }
  /// Adds the diff and the line of C++ of the guilty step, where there is one.
  void portray(const Case &testCase, Finding &finding, double cpuSeconds);
  /// Runs the pipeline unwatched. Empty if that fails.
  std::string transform(const Case &testCase, double cpuSeconds) {
    return backend->transform(testCase, cpuSeconds);
  }
  /// Makes a loaded case ready to run. Returns false if an earlier stage fails;
  /// each is a case too, and is reported there.
  bool prepare(Case &testCase, double cpuSeconds);
  /// Asks for a smaller case, by the first edit from `firstEdit` on that gives
  /// one. If the tool dies of an edit, the text is empty.
  ShrinkReply shrink(const Case &testCase, uint64_t firstEdit,
                     double cpuSeconds);
  /// In Graphviz's language.
  std::string draw(const Case &testCase, std::vector<Position> marks);
  /// Empty unless the mutant verifies. The request need not have its input.
  std::string mutate(const Case &testCase, MutateRequest request);
  /// The case without the symbols that this one does not use. Empty if it
  /// cannot be read.
  std::string slice(const Case &testCase, const std::string &symbol,
                    double cpuSeconds);
  SeedReply takeApart(const Case &seed, double cpuSeconds);
  /// Those of `names` that the case has. See `TriggersRequest`.
  std::vector<std::string> findTriggers(const Case &testCase,
                                        std::vector<std::string> names);

  /// Takes on the watched process at the other end of `connection`, and its
  /// driver.
  Expected<Greeting> adopt(int connection);
  /// For a watched case. Empty if the replica dies.
  PassInputsReply findPassInputs(const Case &testCase,
                                 PassInputsRequest request, double cpuSeconds);

  /// From now on, each generated case is compared on as many calls as any is.
  void compareThoroughly() { results.takesAllAsRare = true; }
  /// From now on, no case runs again to find the origin of a finding.
  void omitOrigins() { results.findsOrigins = false; }
  /// The next case gets a process that no other has touched.
  void refresh() { backend->refresh(); }
  /// Whether the last case ran in such a process.
  bool wasFresh() const { return ranFresh; }
  /// A case with other flags has to restart the tool.
  const Flags &lastFlags() const { return backend->lastFlags(); }

  Driver driver;

private:
  Outcome runOnce(const Case &testCase, const CheckRequest &request,
                  double cpuSeconds);
  /// Also runs the case again in other ways, for `deterministic`.
  Outcome runAndRepeat(const Case &testCase, const CheckRequest &request,
                       double cpuSeconds);
  /// Returns false if a repeat in the same process goes another way.
  bool repeat(const Case &testCase, CheckRequest request, double cpuSeconds,
              Outcome &outcome, bool isApart);
  /// Runs the case again for those findings whose origin only that can show.
  void retrace(const Case &testCase, double cpuSeconds, Outcome &outcome);
  void retraceVariation(const Case &testCase, double cpuSeconds,
                        Finding &finding);

  const Tool &tool;
  std::unique_ptr<Backend> backend;
  bool ranFresh = false;
  ResultChecker results{tool};
};

/// An outcome for each worker, each from a fresh process, with the drivers
/// compared.
std::vector<Outcome> runAlone(const Case &testCase, std::deque<Worker> &workers,
                              double cpuSeconds);

} // namespace plumb
