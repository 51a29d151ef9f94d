// mlir-plumb bug-report.
#include "fuzz/supervisor/faults/BugReport.h"

#include "fuzz/supervisor/commands/Newer.h"
#include "fuzz/supervisor/commands/Reduce.h"
#include "fuzz/supervisor/commands/Setup.h"
#include "fuzz/supervisor/history/History.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Scratch.h"
#include "llvm/Support/WithColor.h"

namespace plumb {

static Expected<Record> findRecord(const std::string &name,
                                   const std::string &folder) {
  std::string path = History::pathIn(folder);
  if (fs::exists(path)) {
    Expected<History> history = History::read(path);
    if (!history)
      return history.takeError();
    for (const Record &record : history->records)
      if (record.id.name() == name)
        return record;
  }
  return createStringError(name + " is no file, and no finding in " + path +
                           "; --state names another folder");
}

static int printBugReport(const ReducedFile &file,
                          const Invocation &invocation) {
  // --time was for reducing.
  postponeDeadline(HUGE_VAL);
  const Fault &fault = file.summary.faults.begin()->second;
  std::string onNewer;
  if (!invocation.newerOpt.empty()) {
    Expected<Tool> newer = openNewerTool(invocation);
    if (!newer)
      return refuse("--newer-opt: " + llvm::toString(newer.takeError()));
    onNewer = tryOnNewer(file.tool, *newer, fault.example,
                         fault.finding.property, invocation.timeout)
                  .spell(newer->opt());
  }
  Expected<std::optional<BugReport>> report =
      writeBugReport(fault, file.tool, invocation.timeout, onNewer);
  if (!report)
    return refuse(report.takeError());
  if (!*report)
    return refuse("interrupted before the plain tool was run");
  llvm::outs() << (*report)->markdown;
  if (!(*report)->plainToolShows)
    llvm::WithColor::warning(llvm::errs(), "mlir-plumb")
        << "only mlir-plumb's checkers show this fault, and the plain tool "
           "does not\n";
  if (!file.reduction.isComplete)
    llvm::WithColor::warning(llvm::errs(), "mlir-plumb")
        << "the input is not fully reduced\n";
  return exitClean;
}

int runBugReport(const Invocation &given) {
  if (given.paths.size() != 1)
    return refuse("bug-report needs one file, or the name of one finding");
  Invocation invocation = given;
  std::string &path = invocation.paths.front();
  std::string name = llvm::sys::path::stem(path).str();
  ScratchFolder scratch;
  if (!fs::exists(path)) {
    Expected<Record> record = findRecord(
        path, invocation.state.empty() ? invocation.outDir : invocation.state);
    if (!record)
      return refuse(record.takeError());
    invocation.property = parseProperty(record->id.property);
    path = record->reproducer;
    // The state may have come from another machine, without its cases.
    if (!fs::exists(path) && !record->text.empty()) {
      path = scratch.path() + "/" + name + ".mlir";
      if (Error error = writeFile(path, record->text))
        return refuse(std::move(error));
    }
  }
  return reduceFile(invocation, {name, Driver::Stock},
                    [&](const ReducedFile &file) {
                      return printBugReport(file, invocation);
                    });
}

} // namespace plumb
