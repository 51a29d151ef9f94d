#include "fuzz/supervisor/commands/Supervise.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/OutputFolder.h"
#include "fuzz/supervisor/report/Report.h"
#include "fuzz/supervisor/sources/CommandSource.h"
#include "llvm/Support/FileSystem.h"

#include <unistd.h>

namespace plumb {
using llvm::Expected;

Expected<RunSettings> settingsOf(const Invocation &invocation, const Tool &tool,
                                 bool replay) {
  Expected<KnownList> known = loadKnown(invocation, tool, replay);
  if (!known)
    return known.takeError();
  return RunSettings{.drivers = tool.drivers,
                     .jobs = jobsOf(invocation),
                     .timeout = invocation.timeout,
                     .timeoutOfGenerated = timeoutOfGenerated(invocation),
                     .duration = invocation.duration,
                     .outDir = invocation.outDir,
                     .known = *known,
                     .replay = replay,
                     .shard = invocation.shard,
                     .shards = invocation.shards,
                     .writesBugReports =
                         invocation.hasOutDir || !invocation.state.empty()};
}

/// For `mlir-plumb report`.
static void saveRun(Summary &summary, bool replay, const Tool &tool,
                    const std::string &folder) {
  History history;
  history.beginNight();
  history.add(replay ? part::corpus : part::single, summary, tool);
  history.finishNight();
  if (llvm::Error error = history.write(History::pathIn(folder)))
    summary.errors.push_back({{}, llvm::toString(std::move(error))});
}

static llvm::Error checkOutputs(const Invocation &invocation,
                                bool isOpenEnded) {
  // A clean run over files writes nothing unless it is asked to.
  if (invocation.hasOutDir || isOpenEnded)
    if (llvm::Error error = checkWritable(invocation.outDir))
      return error;
  if (std::string own = ownKnownList(invocation);
      invocation.updateKnown && !own.empty())
    if (llvm::Error error = checkCanCreate(own))
      return error;
  return checkStateIsReplaceable(invocation.outDir);
}

/// Adds to the file what no list has.
static llvm::Error updateKnown(const std::string &path, const KnownList &all,
                               Summary &summary) {
  Expected<KnownList> own =
      llvm::sys::fs::exists(path) ? KnownList::read(path) : KnownList();
  if (!own)
    return own.takeError();
  for (const auto &[id, fault] : summary.faults)
    if (Diagnosis found = fault.diagnosis(); !all.contains(id, found))
      // The entry for a warning must not excuse an error that looks the same.
      own->add(id, found.message.text,
               found.severity == Severity::Warning ? found.cause : "");
  if (llvm::Error error = own->write(path))
    return error;
  for (Fault &fault : llvm::make_second_range(summary.faults))
    fault.known = true;
  return llvm::Error::success();
}

/// Returns whether only findings kept the property from being checked.
static bool checkRequirement(Property property, const Tool &tool,
                             const Summary &summary,
                             std::vector<Remark> &errors) {
  const VerdictCounts::Row &row = summary.verdicts[property];
  std::string problem =
      llvm::formatv("'{0}' is required, but was not checked", nameOf(property));
  size_t before = errors.size();
  bool isDueToFindings = true;
  for (auto [index, cases] : llvm::enumerate(row.gaps)) {
    auto reason = static_cast<Skip>(index);
    if (cases == 0)
      continue;
    auto first = summary.firstSkips.find({property, reason});
    errors.push_back(
        {first == summary.firstSkips.end() ? Position{tool.opt()}
                                           : first->second,
         llvm::formatv(
             "{0} in {1}: {2}", problem,
             cases == 1
                 ? "this case"
                 : llvm::formatv("this case and {0} more", cases - 1).str(),
             reasonOf(reason))});
    isDueToFindings &= reason == Skip::Died || reason == Skip::EarlierFinding;
  }
  if (errors.size() != before || row.held + row.violated != 0)
    return isDueToFindings;
  errors.push_back({{tool.opt()}, problem + ": it applies to no case"});
  return false;
}

int supervise(const Invocation &invocation, bool replay, Runner run,
              bool isOpenEnded) {
  catchInterrupts();
  if (llvm::Error error = checkOutputs(invocation, isOpenEnded))
    return refuse(std::move(error));
  Expected<Tool> tool = openTool(invocation);
  if (!tool)
    return refuse(tool.takeError());
  Expected<RunSettings> settings = settingsOf(invocation, *tool, replay);
  if (!settings)
    return refuse(settings.takeError());
  Summary summary = run(*tool, *settings);
  if (invocation.updateKnown)
    if (llvm::Error error =
            updateKnown(ownKnownList(invocation), settings->known, summary))
      summary.errors.push_back({{}, llvm::toString(std::move(error))});

  bool anyRan = summary.anyCaseRan();
  if (!anyRan && (summary.errors.empty() || summary.watched)) {
    llvm::append_range(summary.errors, summary.skipped);
    if (summary.watched)
      llvm::append_range(summary.errors, summary.skippedCases);
  }
  if (anyRan &&
      (invocation.hasOutDir || llvm::sys::fs::exists(invocation.outDir)))
    saveRun(summary, replay, *tool, invocation.outDir);
  // The errors from here on need not hide that there are findings.
  bool findingsCount = summary.errors.empty() || summary.watched;
  if (!anyRan && (summary.unfinished != 0 || mustStop()))
    summary.errors.push_back(
        {{}, "nothing was checked: " + reasonOf(reasonToStop()).str()});
  else if (summary.unfinished != 0 && !isOpenEnded)
    summary.errors.push_back(
        {{},
         llvm::formatv("{0} of the cases went unchecked: {1}",
                       summary.unfinished, reasonOf(reasonToStop()))});
  for (Property property : invocation.required)
    findingsCount &= checkRequirement(property, *tool, summary, summary.errors);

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
  CommandSource source(tool, std::move(model));
  Summary summary;
  if (llvm::Error error =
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
  return summary;
}

int inspectFiles(const Invocation &invocation, Insight insight,
                 const Supervisor::FollowUp &followUp,
                 llvm::function_ref<void(Summary &)> conclude) {
  if (invocation.paths.empty() && invocation.command.empty())
    return refuse("give a file or a folder, or a command after '--'");
  auto run = [&](const Tool &tool, RunSettings settings) {
    Summary summary;
    if (tool.isBlackBox()) {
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
