// mlir-plumb check and replay.
#include "fuzz/supervisor/commands/Newer.h"
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/system/BuildFacts.h"
#include "fuzz/supervisor/system/Terminal.h"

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

static Summary replayOnBoth(const Invocation &invocation, const Tool &tool,
                            const RunSettings &settings) {
  Summary summary;
  Expected<Tool> newer = openNewerTool(invocation);
  if (!newer) {
    summary.errors.push_back(
        {{}, "--newer-opt: " + llvm::toString(newer.takeError())});
    return summary;
  }
  std::mutex mutex;
  std::map<std::pair<std::string, Property>, NewerVerdict> verdicts;
  auto tryEach = [&](const Case &testCase, const Outcome &outcome,
                     Worker &worker) {
    for (Property property : allProperties)
      if (worker.driver == settings.drivers.back() &&
          outcome.verdicts[property].violated) {
        NewerVerdict verdict =
            tryOnNewer(tool, *newer, testCase, property, settings.timeout);
        std::scoped_lock lock(mutex);
        verdicts.try_emplace(
            {spell(Position{testCase.name, testCase.firstLine, 1}), property},
            std::move(verdict));
      }
    return std::vector<Case>();
  };
  summary = runFiles(invocation, tool, settings, Insight::None, tryEach);
  json::Array entries;
  std::array<uint64_t, 3> counts{};
  for (const auto &[fault, verdict] : verdicts) {
    entries.push_back(json::Object{{"location", asUtf8(fault.first)},
                                   {"property", nameOf(fault.second)},
                                   {"status", verdict.name()},
                                   {"detail", orNull(verdict.detail)}});
    summary.closingText +=
        formatv("{0}: note: [{1}] {2}\n", fault.first, nameOf(fault.second),
                verdict.spell(newer->opt()));
    ++counts[verdict.kind];
  }
  summary.details["newer"] = std::move(entries);
  summary.closingText +=
      formatv("in {0}: {1} still show, {2} are gone, {3} cannot be tried\n",
              newer->opt(), counts[NewerVerdict::Shows],
              counts[NewerVerdict::Gone], counts[NewerVerdict::NotTried]);
  return summary;
}

int runReplay(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("replay takes no pass flags; each case has its RUN line");
  if (!buildFacts.hasEngine && invocation.paths.empty())
    return refuse("the bundled corpus needs MLIR 22; give a path");
  return supervise(invocation, /*replay=*/true,
                   [&](const Tool &tool, const RunSettings &settings) {
                     return invocation.newerOpt.empty()
                                ? runFiles(invocation, tool, settings)
                                : replayOnBoth(invocation, tool, settings);
                   });
}

} // namespace plumb
