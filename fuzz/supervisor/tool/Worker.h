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
  Worker(const Tool &tool, Driver driver)
      : driver(driver), tool(tool), process(tool, driver) {}

  /// Checks every property but `drivers-agree`. If the case dies, that is a
  /// finding.
  Outcome run(const Case &testCase, double cpuSeconds,
              bool wantsDigest = false);
  /// Adds the diff and the line of C++ of the guilty step, where there is one.
  void portray(const Case &testCase, Finding &finding, double cpuSeconds);
  /// Runs the pipeline unwatched. Empty if that fails.
  std::string transform(const Case &testCase, double cpuSeconds);
  /// Makes a loaded case ready to run. Returns false if an earlier stage fails;
  /// each is a case too, and is reported there.
  bool prepare(Case &testCase, double cpuSeconds);
  /// Asks for a smaller case, by the first edit from `firstEdit` on that gives
  /// one. If the tool dies of an edit, the text is empty.
  ShrinkReply shrink(const Case &testCase, uint64_t firstEdit,
                     double cpuSeconds, bool printsGeneric);
  /// In Graphviz's language.
  std::string draw(const Case &testCase, std::vector<Position> marks);
  /// Empty unless the mutant verifies. The request need not have its input.
  std::string mutate(const Case &testCase, MutateRequest request);

  /// Takes on the watched process at the other end of `connection`, and its
  /// driver.
  llvm::Expected<Greeting> adopt(int connection);
  /// For a live case. Empty if the replica dies.
  PassInputsReply findPassInputs(const Case &testCase,
                                 PassInputsRequest request, double cpuSeconds);

  /// The next case gets a process that no other has touched.
  void refresh() { process.refresh(); }
  /// Whether the last case ran in such a process.
  bool wasFresh() const { return ranFresh; }
  /// A case with other flags has to start the tool anew.
  const Flags &lastFlags() const { return process.lastFlags(); }

  Driver driver;

private:
  static Input inputOf(const Case &testCase) {
    // Generated cases share a context. Under one name they also share their
    // locations, which the context would otherwise pile up.
    return {testCase.generated ? "<stdin>" : testCase.name, testCase.text};
  }
  Outcome check(const Case &testCase, const CheckRequest &request,
                double cpuSeconds);
  /// Runs the case again for those findings whose origin only that can show.
  void retrace(const Case &testCase, double cpuSeconds, Outcome &outcome);
  void retraceVariation(const Case &testCase, double cpuSeconds,
                        Finding &finding);

  /// Runs a live case, and takes back what only the replica shows.
  Outcome checkLive(const Case &testCase, CheckRequest request,
                    double cpuSeconds);

  const Tool &tool;
  WorkerProcess process;
  bool ranFresh = false;
  ResultChecker results{tool, process};
};

/// An outcome for each worker, each from a fresh process, with the drivers
/// compared.
std::vector<Outcome> runAlone(const Case &testCase, std::deque<Worker> &workers,
                              double cpuSeconds);

} // namespace plumb
