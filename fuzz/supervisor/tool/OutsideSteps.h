// Stops a black box in the middle of its pipeline.
//
// After a pass, that takes only leaving out the rest. Within a pass, MLIR's
// debug counter turns off all patterns but the first few. A conversion may then
// fail, and so there the later ops get names that no pattern knows.
#pragma once

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/tool/OutsideRuns.h"

namespace plumb {

class OutsideSteps {
public:
  OutsideSteps(const Tool &tool, Case testCase, double cpuSeconds);

  bool isFor(const Case &other) const {
    return other.flags == testCase.flags && other.text == testCase.text;
  }
  CutReply cut(const CutRequest &request);
  /// Finds the pass and the pattern after which the verifier says the same.
  void traceInvalidIR(Finding &finding);

private:
  std::vector<Stretch> passes() const;
  std::vector<Stretch> stepsOf(size_t pass);
  /// With no point, it reads the input. The text is in the generic form.
  OutsideRuns::Printed runTo(std::optional<CutPoint> point);
  std::string spareOps(size_t firstSpared) const;

  Case testCase;
  OutsideRuns runs;
  std::vector<Prefix> prefixes;

  /// For the pass whose steps were listed last: its input, the flags that run
  /// it alone, and its ops in the order of their turns.
  std::string input;
  Flags alone;
  std::vector<OpRef> roots;
};

} // namespace plumb
