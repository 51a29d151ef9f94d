// Runs a tool that cannot be entered. Its exit status tells what happened, and
// its log of actions tells where.
#pragma once

#include "fuzz/supervisor/system/Scratch.h"
#include "fuzz/supervisor/tool/ActionLog.h"
#include "fuzz/supervisor/tool/Backend.h"

namespace plumb {

/// The tool has said no, and has not died.
bool isRefusal(const Exit &exit);

/// Adds the verdicts that follow from how a case with these flags has ended.
void concludeFromOutside(const Flags &flags, Outcome &outcome);

/// The runs of the tool on one case.
class OutsideRuns {
public:
  /// Starting the tool is part of each run.
  OutsideRuns(const Tool &tool, const Case &testCase, double cpuSeconds)
      : tool(tool), testCase(testCase),
        cpuSeconds(std::max(testCase.scaled(cpuSeconds), 0.25)) {}

  Outcome check();

  struct Printed {
    Exit exit;
    std::string text = {};
  };
  Printed print(const Flags &flags, StringRef input);
  ActionLog log(const Flags &flags, StringRef input);
  Remark firstError(const Exit &exit) const;

  /// The run had to stop, so what has been returned means nothing.
  bool wasCutShort = false;

private:
  Exit run(const Flags &flags, StringRef input, const Flags &more,
           function_ref<void(StringRef)> read);
  Exit run(const Flags &flags, const Flags &more = {}) {
    return run(flags, testCase.text, more, [](StringRef) {});
  }
  /// For a tool that keeps no log. Empty if it dies without any pass.
  std::string findDeadlyPass();
  /// The flags, the input, a pass or the verifier may have said no.
  void explainRefusal(const Exit &exit, const ActionLog &log, Outcome &outcome);

  const Tool &tool;
  const Case &testCase;
  double cpuSeconds;
  ScratchFolder scratch;
};

} // namespace plumb
