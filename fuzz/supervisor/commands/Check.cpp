// mlir-plumb check and replay.
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/system/BuildFacts.h"

namespace plumb {

/// For each pattern, cases that fail its first, its middle and its last
/// success.
static std::vector<Case> injectFailures(const Case &testCase,
                                        const Outcome &outcome, Worker &) {
  std::vector<Case> cases;
  if (outcome.conversions.withRollback == 0 || testCase.conditions.failAt != 0)
    return cases;
  for (const auto &[pattern, count] : outcome.patterns) {
    for (uint64_t turn : std::set<uint64_t>{1, (count + 1) / 2, count}) {
      Conditions &conditions = cases.emplace_back(testCase).conditions;
      conditions.failPattern = pattern;
      conditions.failAt = turn;
      conditions.repeats = 0;
      cases.back().isInjected = true;
    }
  }
  return cases;
}

int runCheck(const Invocation &invocation) {
  if (invocation.paths.empty())
    return refuse("check needs a file or a folder");
  return supervise(invocation, /*replay=*/false,
                   [&](const Tool &tool, const RunSettings &settings) {
                     return runFiles(invocation, tool, settings, Insight::None,
                                     invocation.injectFailures
                                         ? injectFailures
                                         : Supervisor::FollowUp());
                   });
}

int runReplay(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("replay takes no pass flags; each case has its RUN line");
  if (!buildFacts.hasEngine && invocation.paths.empty())
    return refuse("the bundled corpus needs MLIR 22; give a path");
  return supervise(invocation, /*replay=*/true,
                   [&](const Tool &tool, const RunSettings &settings) {
                     return runFiles(invocation, tool, settings);
                   });
}

} // namespace plumb
