#include "fuzz/supervisor/commands/Supervise.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/OutputFolder.h"
#include "fuzz/supervisor/commands/Requirements.h"
#include "fuzz/supervisor/history/StateFolder.h"
#include "fuzz/supervisor/report/Report.h"
#include "fuzz/supervisor/sources/CommandSource.h"
#include "fuzz/supervisor/tool/VerdictCache.h"

#include <unistd.h>

namespace plumb {

Expected<RunSettings> settingsOf(const Invocation &invocation, const Tool &tool,
                                 bool replay) {
  Expected<KnownList> known = loadKnown(invocation, tool, replay);
  if (!known)
    return known.takeError();
  Expected<Upstream> upstream =
      Upstream::read(tool.installation().bundledCorpus());
  if (!upstream)
    return upstream.takeError();
  upstream->isWholeTool = tool.isDefault() && invocation.command.empty();
  upstream->isStaticTool = tool.attachment == Attachment::Linked;
  return RunSettings{
      .drivers = tool.drivers,
      .jobs = jobsOf(invocation),
      .timeout = invocation.timeout,
      .timeoutOfGenerated = timeoutOfGenerated(invocation),
      .duration = invocation.duration,
      .outDir = invocation.outDir,
      .inputs = invocation.paths.empty() ? invocation.from : invocation.paths,
      .known = *known,
      .upstream = *upstream,
      .excusesUpstream = !llvm::is_contained(invocation.known, "none"),
      .hasSeeds = !invocation.from.empty(),
      .replay = replay,
      .shard = invocation.shard,
      .shards = invocation.shards,
      .writesBugReports = invocation.hasOutDir || !invocation.state.empty(),
      .avoided = invocation.avoided,
      .cases = invocation.cases.value_or(UINT64_MAX)};
}

/// For `mlir-plumb report`.
static void saveRun(Summary &summary, bool replay, const Tool &tool,
                    const std::string &folder) {
  History history;
  history.beginNight();
  history.add(replay ? part::corpus : part::single, summary, tool);
  history.finishNight();
  for (const Remark &error : summary.errors)
    history.nights.back().errors.push_back(spell(error));
  if (Error error = history.write(History::pathIn(folder)))
    summary.errors.push_back({{}, llvm::toString(std::move(error))});
}

static Error checkOutputs(const Invocation &invocation, bool isOpenEnded) {
  // A clean run over files writes nothing unless it is asked to.
  if (invocation.hasOutDir || isOpenEnded)
    if (Error error = checkWritable(invocation.outDir))
      return error;
  if (std::string own = ownKnownList(invocation);
      invocation.updateKnown && !own.empty())
    if (Error error = checkCanCreate(own))
      return error;
  return checkStateIsReplaceable(invocation.outDir);
}

static Error updateKnown(const std::string &path, const KnownList &all,
                         Summary &summary) {
  if (Error error = KnownList::update(path, summary.sightings, all))
    return error;
  for (Fault &fault : llvm::make_second_range(summary.faults))
    fault.known = true;
  return Error::success();
}

int supervise(const Invocation &invocation, bool replay, Runner run,
              bool isOpenEnded) {
  catchInterrupts();
  if (Error error = checkOutputs(invocation, isOpenEnded))
    return refuse(std::move(error));
  // A state that this run does not get to replace must not pass for its result.
  StateFolder::noteFailure(invocation.outDir,
                           "a later run began, and left no result");
  Expected<Tool> tool = openTool(invocation);
  if (!tool)
    return refuse(tool.takeError());
  Expected<RunSettings> settings = settingsOf(invocation, *tool, replay);
  if (!settings)
    return refuse(settings.takeError());
  std::optional<VerdictCache> cache;
  if (invocation.hasOutDir || fs::exists(invocation.outDir))
    tool->results.cache = &cache.emplace(invocation.outDir + "/.verdicts",
                                         tool->codeOfMeanings());
  Summary summary = run(*tool, *settings);
  if (invocation.updateKnown)
    if (Error error =
            updateKnown(ownKnownList(invocation), settings->known, summary))
      summary.errors.push_back({{}, llvm::toString(std::move(error))});

  bool anyRan = summary.anyCaseRan();
  if (!anyRan && (summary.errors.empty() || summary.watched)) {
    llvm::append_range(summary.errors, summary.skipped);
    if (summary.watched)
      llvm::append_range(summary.errors, summary.skippedCases);
  }
  // The errors from here on need not hide that there are findings.
  bool findingsCount = summary.errors.empty() || summary.watched;
  if (!anyRan && (summary.unfinished != 0 || mustStop()))
    summary.errors.push_back(
        {{}, "nothing was checked: " + reasonOf(reasonToStop()).str()});
  else if (summary.unfinished != 0 && !isOpenEnded)
    summary.errors.push_back(
        {{},
         formatv("{0} of the cases went unchecked: {1}", summary.unfinished,
                 reasonOf(reasonToStop()))});
  else if (!anyRan && summary.errors.empty() && invocation.shards == 1)
    summary.errors.push_back({{}, "nothing was checked: no case ran"});
  findingsCount &=
      checkRequirements(invocation, *tool, summary, summary.errors);
  if ((anyRan || summary.errors.empty()) &&
      (invocation.hasOutDir || fs::exists(invocation.outDir))) {
    size_t before = summary.errors.size();
    saveRun(summary, replay, *tool, invocation.outDir);
    findingsCount &= summary.errors.size() == before;
    if (cache)
      cache->save();
  }

  if (invocation.json)
    printJsonReport(summary, *tool, llvm::outs());
  else if (anyRan || summary.errors.empty())
    printReport(summary, *tool,
                invocation.reportsToStandardError ? llvm::errs()
                                                  : llvm::outs());
  llvm::outs().flush();
  printErrors(summary.errors, llvm::errs());
  if (findingsCount && summary.newFaults(invocation.failOn) != 0)
    return exitFindings;
  return summary.errors.empty() ? exitClean : exitBadInput;
}

Summary runFiles(const Invocation &invocation, const Tool &tool,
                 const RunSettings &settings, Insight insight,
                 Supervisor::FollowUp followUp) {
  LoadedCases loaded =
      loadCases(invocation.paths.empty()
                    ? std::vector{tool.installation().bundledCorpus()}
                    : invocation.paths,
                invocation.passFlags, tool.lit(), outputOf(invocation));
  std::vector<Case> cases =
      applyConditions(std::move(loaded.cases), invocation, settings.replay);
  if (insight != Insight::None)
    for (Case &testCase : cases) {
      testCase.conditions.insight = insight;
      testCase.conditions.line = invocation.line;
      testCase.conditions.repeats = 0;
    }
  Summary summary = Supervisor(tool, settings, std::move(followUp)).run(cases);
  llvm::append_range(summary.skipped, loaded.skipped);
  llvm::append_range(summary.dropped, loaded.dropped);
  summary.ignoredFlags = loaded.ignoredFlags;
  std::ranges::stable_sort(summary.skipped, {}, [](const Remark &remark) {
    return std::tie(remark.position.file, remark.position.line);
  });
  llvm::append_range(summary.errors, loaded.errors);
  return summary;
}

Summary runCommand(const Invocation &invocation, const Tool &tool,
                   RunSettings settings, Insight insight,
                   Supervisor::FollowUp followUp) {
  Case model = applyConditions({Case()}, invocation, /*replay=*/false).front();
  model.conditions.insight = insight;
  model.conditions.line = invocation.line;
  model.conditions.repeats = 0;
  CommandSource source(tool, std::move(model), invocation.timeout);
  Summary summary;
  if (Error error =
          source.start(invocation.command,
                       invocation.json ? STDERR_FILENO : STDOUT_FILENO)) {
    summary.errors.push_back({{}, llvm::toString(std::move(error))});
    return summary;
  }
  settings.drivers = {tool.drivers.back()};
  settings.isQuiet = [&] { return source.isRunning(); };
  summary =
      Supervisor(tool, settings, std::move(followUp))
          .run([&](uint64_t, Worker &worker) { return source.next(worker); });
  // The command has reported those itself.
  summary.failures.clear();
  source.finish(summary);
  for (const DriverTally &tally : llvm::make_second_range(summary.drivers))
    for (auto [reason, count] : tally.skipped)
      if (reason == Skip::ReplicaDiverged || reason == Skip::ReplicaTooSlow)
        summary.errors.push_back(
            {{},
             formatv("{0} of the pipelines went unchecked: {1}", count,
                     reasonOf(reason))});
  return summary;
}

int inspectFiles(const Invocation &invocation, Insight insight,
                 const Supervisor::FollowUp &followUp,
                 function_ref<void(Summary &)> conclude) {
  if (invocation.paths.empty() && invocation.command.empty())
    return refuse("give a file or a folder, or a command after '--'");
  auto run = [&](const Tool &tool, RunSettings settings) {
    Summary summary;
    if (!tool.can().seesSteps) {
      summary.errors.push_back(
          {{tool.opt()}, "this command " + needsToGetInside.str()});
      return summary;
    }
    settings.needsBothDrivers =
        insight == Insight::Profile && invocation.wantsBoth;
    if (!settings.needsBothDrivers)
      settings.drivers = {settings.drivers.back()};
    summary = invocation.command.empty()
                  ? runFiles(invocation, tool, settings, insight, followUp)
                  : runCommand(invocation, tool, settings, insight, followUp);
    conclude(summary);
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

} // namespace plumb
