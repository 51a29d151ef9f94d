// Has `same-result` checked for a worker's cases, and finds where a wrong
// result begins.
#pragma once

#include "fuzz/supervisor/tool/Outcome.h"
#include "fuzz/supervisor/tool/WorkerProcess.h"

namespace plumb {

void markProofs(const FunctionCounts &counts, Verdicts &verdicts);

class ResultChecker {
public:
  /// `subject` has just run each case that is to be checked.
  ResultChecker(const Tool &tool, WorkerProcess &subject)
      : tool(tool), subject(subject) {}

  /// Whether the outcome is to have the input in the generic form.
  static bool needsInput(const Case &testCase) {
    return !testCase.generated || testCase.isMutant;
  }
  void check(const Case &testCase, double cpuSeconds, Outcome &outcome);
  /// For two files and no pipeline. `model` has the flags for reading them.
  CompareReply compareFiles(const Case &model, Input before, Input after,
                            double cpuSeconds);

private:
  /// Runs the passes of --lower-with. The text is empty if they fail.
  std::string lower(const Case &testCase, std::string text, double cpuSeconds);
  CompareReply compare(const Case &testCase, CompareRequest request,
                       double cpuSeconds);
  /// Lowers the input, if there are passes for that.
  void prepare(const Case &testCase, CompareRequest &request,
               double cpuSeconds);
  void findOrigins(const Case &testCase, const CompareRequest &request,
                   double cpuSeconds, Findings &findings);
  /// Bisects the stretches of the run for the one after which the witness gives
  /// another result. Returns false if it never does.
  bool findOrigin(const Case &testCase, CompareRequest request,
                  double cpuSeconds, Finding &finding);
  bool isApproximation(const Case &testCase, const Finding &finding) const;

  const Tool &tool;
  WorkerProcess &subject;
  /// These are started when they are first needed.
  std::optional<Tool> executing;
  std::optional<WorkerProcess> executor, lowerer;
};

} // namespace plumb
