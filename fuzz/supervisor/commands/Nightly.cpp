// mlir-plumb nightly and report.
#include "fuzz/supervisor/commands/NightlyRun.h"
#include "fuzz/supervisor/commands/OutputFolder.h"
#include "fuzz/supervisor/report/Pages.h"
#include "fuzz/supervisor/report/Report.h"
#include "fuzz/supervisor/system/BuildFacts.h"

namespace plumb {

static int conclude(const History &history, const std::string &folder,
                    bool json) {
  if (json)
    printJsonReport(history, llvm::outs());
  else
    printReport(history, folder, llvm::outs());
  llvm::outs().flush();
  std::vector<Remark> errors;
  if (!history.nights.empty())
    for (const std::string &error : history.nights.back().errors)
      errors.push_back({{}, error});
  printErrors(errors, llvm::errs());
  if (llvm::any_of(history.records,
                   std::bind_front(&History::failsTheRun, &history)))
    return exitFindings;
  return errors.empty() ? exitClean : exitBadInput;
}

/// Nobody should learn of a slip on the command line only in the morning.
static std::string findSlip(const Invocation &invocation) {
  if (invocation.state.empty())
    return "nightly needs --state=DIR";
  for (const std::string &name : invocation.parts) {
    if (!llvm::is_contained(part::all, name))
      return "--only: there is no part '" + name + "'";
    if (name == part::mutants && invocation.from.empty())
      return "--only=mutants needs --from";
    if (name == part::programs && !invocation.passFlags &&
        invocation.from.empty())
      return "--only=programs needs pass flags after '--', or --from";
    if ((name == part::scenarios || name == part::guided) &&
        !invocation.opt.empty())
      return "--only=" + name + " needs MLIR's own mlir-opt";
    if (name == part::guided && !buildFacts.hasEngine)
      return "--only=guided: the engine needs MLIR 22, as a shared library";
  }
  for (const std::string &path :
       llvm::concat<const std::string>(invocation.paths, invocation.from))
    if (!fs::exists(path))
      return path + ": No such file or directory";
  return {};
}

int runNightly(const Invocation &invocation) {
  if (std::string slip = findSlip(invocation); !slip.empty())
    return refuse(slip);
  if (Error error = checkFolderForPages(invocation.state))
    return refuse(std::move(error));
  catchInterrupts();
  setDeadline(invocation.duration.value_or(secondsOfNight));
  Expected<Tool> tool = openTool(invocation);
  if (!tool)
    return refuse(tool.takeError());
  if (invocation.passFlags)
    if (Outcome trial =
            Worker(*tool, tool->drivers.back())
                .run({"", "", *invocation.passFlags}, invocation.timeout);
        trial.status == Status::BadFlags)
      return refuse(trial.error.text);
  Expected<RunSettings> settings =
      settingsOf(invocation, *tool, /*replay=*/false);
  if (!settings)
    return refuse(settings.takeError());
  Expected<StateFolder> state = StateFolder::open(invocation.state);
  if (!state)
    return refuse(state.takeError());

  NightlyRun night(invocation, *tool, *settings, *state);
  if (Error error = night.run())
    return refuse(std::move(error));
  // The pictures may take a little longer.
  postponeDeadline(std::min(0.03 * secondsAllowed(), 60.0));
  // The night is over only once its report is there.
  Progress progress("writing the report");
  state->history.finishNight();
  state->history.failOn = invocation.failOn;
  for (const Remark &error : night.errors)
    state->history.nights.back().errors.push_back(spell(error));
  if (Error error = writePages(state->history, state->path))
    return refuse(std::move(error));
  if (Error error = state->save())
    return refuse(std::move(error));
  return conclude(state->history, state->path, invocation.json);
}

int runReport(const Invocation &invocation) {
  if (invocation.paths.empty())
    return refuse("report needs the folder of a run");
  if (Error error = checkFolderForPages(invocation.outDir))
    return refuse(std::move(error));
  History merged;
  merged.failOn = invocation.failOn;
  for (const std::string &folder : invocation.paths) {
    Expected<History> history = History::read(History::pathIn(folder));
    if (!history)
      return refuse(history.takeError());
    if (history->nights.empty())
      history->nights.emplace_back();
    Night &last = history->nights.back();
    if (!last.isFinished && last.errors.empty())
      last.errors.emplace_back("its run did not come to an end");
    for (std::string &error : last.errors)
      error.insert(0, folder + ": ");
    merged.merge(*history);
  }
  if (Error error = merged.placeCases(invocation.outDir))
    return refuse(std::move(error));
  Progress progress("writing the report");
  if (Error error = writePages(merged, invocation.outDir))
    return refuse(std::move(error));
  return conclude(merged, invocation.outDir, invocation.json);
}

} // namespace plumb
