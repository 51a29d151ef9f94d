#include "fuzz/commands/Supervise.h"

#include "fuzz/cases/CaseFile.h"
#include "fuzz/history/StateFolder.h"
#include "fuzz/report/Report.h"
#include "llvm/Support/FileSystem.h"

namespace plumb {
using llvm::Expected;

Expected<RunSettings> settingsOf(const Invocation &invocation,
                                 const Toolbox &toolbox, bool replay) {
  Expected<KnownList> known = loadKnown(invocation, toolbox, replay);
  if (!known)
    return known.takeError();
  return RunSettings{toolbox.drivers,
                     jobsOf(invocation),
                     invocation.timeout,
                     invocation.duration,
                     invocation.outDir,
                     *known,
                     replay,
                     toolbox.way,
                     invocation.shard,
                     invocation.shards};
}

/// For `mlir-plumb report`.
static void saveRun(Summary &summary, bool replay, const Toolbox &toolbox,
                    const std::string &folder) {
  History history;
  history.beginNight();
  history.add(replay ? part::corpus : "cases", summary, toolbox);
  history.finishNight();
  if (llvm::Error error = history.write(History::pathIn(folder)))
    summary.errors.push_back({{}, llvm::toString(std::move(error))});
}

int supervise(const Invocation &invocation, bool replay, Runner run) {
  Expected<Toolbox> toolbox = openToolbox(invocation);
  if (!toolbox)
    return refuse(toolbox.takeError());
  Expected<RunSettings> settings = settingsOf(invocation, *toolbox, replay);
  if (!settings)
    return refuse(settings.takeError());
  if (StateFolder::isAt(invocation.outDir))
    return refuse(invocation.outDir +
                  " holds a nightly state; give another --out");
  KnownList &known = settings->known;
  Summary summary = run(*toolbox, *settings);

  if (invocation.updateKnown && invocation.known) {
    for (const auto &[id, fault] : summary.faults)
      if (!known.contains(id))
        known.add(id, fault.finding.message.text);
    if (llvm::Error error = known.write(*invocation.known))
      summary.errors.push_back({{}, llvm::toString(std::move(error))});
    else
      for (auto &[id, fault] : summary.faults)
        fault.known = true;
  }
  bool anyRan = summary.anyCaseRan();
  if (!anyRan && summary.errors.empty())
    summary.errors = summary.skipped;
  for (const std::string &name : invocation.required)
    if (!summary.checked.contains(name))
      summary.errors.push_back(
          {{toolbox->opt()},
           "'" + name + "' is required, but was not checked"});
  if (anyRan &&
      (invocation.hasOutDir || llvm::sys::fs::exists(invocation.outDir)))
    saveRun(summary, replay, *toolbox, invocation.outDir);
  if (invocation.json)
    printJsonReport(summary, *toolbox, llvm::outs());
  else if (anyRan || summary.errors.empty())
    printReport(summary, *toolbox, llvm::outs());
  llvm::outs().flush();
  printErrors(summary.errors, llvm::errs());
  if (!summary.errors.empty())
    return exitBadInput;
  return summary.newFaults() == 0 ? exitClean : exitFindings;
}

Summary runList(const Toolbox &toolbox, const RunSettings &settings,
                const std::vector<Case> &cases, Supervisor::FollowUp followUp) {
  return Supervisor(toolbox, settings, std::move(followUp))
      .run([&](uint64_t index, Worker &) {
        return index < cases.size() ? std::optional(cases[index])
                                    : std::nullopt;
      });
}

Summary runFiles(const Invocation &invocation, const Toolbox &toolbox,
                 const RunSettings &settings, Insight insight,
                 Supervisor::FollowUp followUp) {
  LoadedCases loaded =
      loadCases(invocation.paths.empty() ? std::vector{toolbox.bundledCorpus()}
                                         : invocation.paths,
                invocation.passFlags, toolbox.opt());
  std::vector<Case> cases =
      applyConditions(std::move(loaded.cases), invocation, settings.replay);
  if (insight != Insight::None)
    for (Case &testCase : cases) {
      testCase.conditions.insight = insight;
      testCase.conditions.repeats = 0;
    }
  Summary summary = runList(toolbox, settings, cases, std::move(followUp));
  llvm::append_range(summary.skipped, loaded.skipped);
  std::ranges::stable_sort(summary.skipped, {}, [](const Remark &remark) {
    return std::tie(remark.position.file, remark.position.line);
  });
  llvm::append_range(summary.errors, loaded.errors);
  return summary;
}

int inspectFiles(const Invocation &invocation, Insight insight,
                 const Supervisor::FollowUp &followUp,
                 llvm::function_ref<void(Summary &)> conclude) {
  if (invocation.paths.empty())
    return refuse("give a file or a folder");
  auto run = [&](const Toolbox &toolbox, RunSettings settings) {
    Summary summary;
    if (toolbox.way == Way::BlackBox) {
      summary.errors.push_back(
          {{toolbox.opt()}, "this command " + needsToGetInside.str()});
      return summary;
    }
    settings.drivers = {settings.drivers.back()};
    summary = runFiles(invocation, toolbox, settings, insight, followUp);
    conclude(summary);
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

} // namespace plumb
