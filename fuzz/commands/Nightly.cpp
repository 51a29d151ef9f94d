// mlir-plumb nightly. The work goes in slices, and the state is saved after
// each.
#include "BuildFacts.h"
#include "fuzz/Files.h"
#include "fuzz/cases/CaseFile.h"
#include "fuzz/commands/Fuzz.h"
#include "fuzz/report/Pages.h"
#include "fuzz/report/Report.h"
#include "fuzz/sources/ProgramSource.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <fcntl.h>
#include <sys/file.h>

namespace plumb {
using llvm::Error;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace {

struct Part {
  StringRef name;
  Fuzzer *run;
};

class NightlyRun {
public:
  NightlyRun(const Invocation &invocation, const Toolbox &toolbox,
             RunSettings settings, History &history)
      : invocation(invocation), toolbox(toolbox), settings(std::move(settings)),
        history(history) {
    this->settings.outDir = invocation.state + "/work";
    this->settings.reducesKnown = false;
  }

  Error run() {
    // A night that was killed goes on, and what it found is still new.
    if (history.nights.empty() || history.nights.back().isFinished)
      history.beginNight();
    if (Error error = history.write(invocation.state))
      return error;
    if (Error error = recheckRecords())
      return error;
    if (Error error = replayCorpus())
      return error;

    std::vector<Part> parts = chooseParts();
    double whole = invocation.duration.value_or(8 * 3600);
    uint64_t seed = pickSeed(invocation) + history.nights.back().totalCases() +
                    (uint64_t{history.nights.size() - 1} << 32);
    for (size_t turn = 0; !parts.empty() && !wasInterrupted(); ++turn) {
      double left = whole - history.nights.back().seconds;
      if (left <= 0)
        break;
      // A slice is what a kill can lose, and each has its start-up to pay.
      double share = whole / static_cast<double>(parts.size());
      RunSettings slice = withRecordsKnown();
      slice.duration =
          std::min({left, std::max(share / 3, std::min(share, 5.0)), 300.0});
      const Part &part = parts[turn % parts.size()];
      Toolbox own = toolbox;
      if (part.run == fuzzGuided)
        if (Error error = own.useSanitizedEngine())
          return error;
      if (Error error =
              keep(part.name, part.run(invocation, seed + turn, own, slice)))
        return error;
    }
    return Error::success();
  }

  /// Bad input that did not stop the night.
  std::vector<Remark> errors;

private:
  std::vector<Part> chooseParts() const {
    bool hasEngine = llvm::is_contained(toolbox.drivers, Driver::Plumb);
    std::vector<Part> parts;
    auto offer = [&](StringRef name, Fuzzer *run, auto isPossible) {
      if (wants(name) && isPossible())
        parts.push_back({name, run});
    };
    offer("mutants", fuzzMutants, [&] { return !invocation.from.empty(); });
    offer("programs", fuzzPrograms, [&] {
      return invocation.passFlags &&
             !llvm::errorToBool(
                 ProgramSource(toolbox, {{"", "", *invocation.passFlags}}, 0)
                     .findDialects());
    });
    offer("scenarios", fuzzScenarios, [&] { return runsScenarios(); });
    offer("guided", fuzzGuided, [&] {
      return runsScenarios() && hasEngine && invocation.seededFault.empty() &&
             !llvm::errorToBool(
                 toolbox.build("plumb-guided", "bin/plumb-fuzz-rollback-on")
                     .takeError());
    });
    return parts;
  }

  bool wants(StringRef part) const {
    return invocation.parts.empty() ||
           llvm::is_contained(invocation.parts, part);
  }
  /// They test the driver, which is the same in every tool.
  bool runsScenarios() const {
    return PLUMB_HAS_ENGINE && toolbox.hasDefaultOpt();
  }

  /// What is on record has been reduced before.
  RunSettings withRecordsKnown() const {
    RunSettings known = settings;
    for (const Record &record : history.records)
      if (!record.isListed && record.standing != Standing::Fixed)
        known.known.add(record.id, "");
    return known;
  }

  Error keep(StringRef part, const Summary &summary) {
    history.add(part, summary, toolbox);
    for (const Remark &error : summary.errors)
      if (!llvm::is_contained(errors, error))
        errors.push_back(error);
    if (Error error = history.write(invocation.state))
      return error;
    if (summary.cases == 0 && !summary.errors.empty())
      return llvm::createStringError(summary.errors.front().position.file +
                                     ": " + summary.errors.front().text);
    return Error::success();
  }

  /// Runs the case of each record. One that no longer shows its fault is fixed.
  Error recheckRecords() {
    Stopwatch clock;
    std::vector<Record *> records;
    for (Record &record : history.records) {
      if (settings.known.contains(record.id)) {
        record.isListed = true;
        record.standing = Standing::Known;
      }
      if (record.isListed || record.text.empty() || record.needsAttention() ||
          !llvm::is_contained(toolbox.drivers, record.id.foundOn()))
        continue;
      // A cache may have brought back only the state.
      if (!fs::exists(record.reproducer))
        if (Error error = writeFileInFolder(record.reproducer, record.text))
          return error;
      records.push_back(&record);
    }
    forEachInParallel(records.size(), settings.jobs, [&](size_t index) {
      Record &record = *records[index];
      std::optional<bool> shows = showsAgain(record);
      if (!shows || wasInterrupted())
        return;
      if (!*shows)
        record.standing = Standing::Fixed;
      else if (record.standing == Standing::Fixed)
        record.standing = Standing::Returned;
    });
    history.nights.back().seconds += clock.seconds();
    return history.write(invocation.state);
  }

  /// Nothing, if the case cannot be run any more.
  std::optional<bool> showsAgain(const Record &record) const {
    LoadedCases loaded =
        loadText(record.reproducer, record.text, toolbox.opt());
    if (loaded.cases.empty())
      return std::nullopt;
    Case &testCase = loaded.cases.front();
    Worker worker(toolbox, record.id.foundOn());
    // A fault of memory need not show every time.
    for (unsigned tries = 0; tries < 3; ++tries) {
      worker.refresh();
      Outcome outcome = worker.run(testCase, settings.timeout, true);
      if (outcome.status == Status::BadInput)
        return std::nullopt;
      if (record.id.property == property::driversAgree)
        compareDrivers(outcome, Worker(toolbox, Driver::Stock)
                                    .run(testCase, settings.timeout, true));
      if (llvm::any_of(outcome.findings, [&](const Finding &finding) {
            return FaultId::of(finding, worker.driver) == record.id;
          }))
        return true;
    }
    return false;
  }

  Error replayCorpus() {
    if (!wants("corpus") || history.nights.back().cases.contains("corpus") ||
        (invocation.paths.empty() && !runsScenarios()))
      return Error::success();
    Invocation replaying = invocation;
    replaying.passFlags.reset();
    RunSettings whole = settings;
    whole.duration.reset();
    whole.replay = true;
    Summary summary = runFiles(replaying, toolbox, whole);
    // A corpus has its own record of what goes wrong.
    std::erase_if(summary.faults,
                  [](const auto &entry) { return entry.second.known; });
    return keep("corpus", summary);
  }

  const Invocation &invocation;
  const Toolbox &toolbox;
  RunSettings settings;
  History &history;
};

} // namespace

/// The lock ends with the process, however that ends.
static Error lockState(const std::string &folder) {
  if (std::error_code error = fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  int fd = open((folder + "/lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (fd >= 0 && flock(moveAside(fd), LOCK_EX | LOCK_NB) == 0)
    return Error::success();
  return llvm::createStringError(
      folder + ": " +
      (errno == EWOULDBLOCK ? "another nightly run is using this state"
                            : llvm::sys::StrError()));
}

/// A kill may have come in the middle of a write.
static void removeUnfinishedFiles(const std::string &folder) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error, false), end;
       entry != end && !error; entry.increment(error))
    if (llvm::sys::path::extension(entry->path()).starts_with(unfinishedSuffix))
      error = fs::remove(entry->path());
}

static int conclude(const History &history, const std::string &folder,
                    bool json) {
  if (json) {
    llvm::outs() << llvm::formatv("{0:2}\n", toJsonReport(history));
  } else {
    for (const Record *record : history.inOrder())
      if (record->needsAttention())
        llvm::outs() << llvm::formatv(
            "{0}: error: {1} [{2}] {3}\n  {4}\n  replay: {5}\n\n",
            record->location, nameOf(record->standing), record->id.property,
            record->message, blameOf(*record), record->command);
    llvm::outs() << headlineOf(history) << ": " << folder << "/report.html\n";
  }
  return llvm::any_of(history.records, std::mem_fn(&Record::needsAttention))
             ? exitFindings
             : exitClean;
}

int runNightly(const Invocation &invocation) {
  if (invocation.state.empty())
    return refuse("nightly needs --state=DIR");
  for (const std::string &part : invocation.parts)
    if (!llvm::is_contained(
            {"corpus", "scenarios", "guided", "mutants", "programs"}, part))
      return refuse("--only: there is no part '" + part + "'");
  llvm::Expected<Toolbox> toolbox = openToolbox(invocation);
  if (!toolbox)
    return refuse(toolbox.takeError());
  llvm::Expected<RunSettings> settings =
      settingsOf(invocation, *toolbox, false);
  if (!settings)
    return refuse(settings.takeError());
  if (Error error = lockState(invocation.state))
    return refuse(std::move(error));
  llvm::Expected<History> history =
      fs::exists(invocation.state + "/" + History::fileName)
          ? History::read(invocation.state)
          : History();
  if (!history)
    return refuse(history.takeError());
  removeUnfinishedFiles(invocation.state);

  catchInterrupts();
  NightlyRun night(invocation, *toolbox, *settings, *history);
  if (Error error = night.run())
    return refuse(std::move(error));
  // The night is over only once its report is there.
  history->finishNight();
  if (Error error = writePages(*history, invocation.state))
    return refuse(std::move(error));
  if (Error error = history->write(invocation.state))
    return refuse(std::move(error));
  int status = conclude(*history, invocation.state, invocation.json);
  Summary bad;
  bad.errors = night.errors;
  printErrors(bad, llvm::errs());
  return status == exitClean && !bad.errors.empty() ? exitBadInput : status;
}

int runReport(const Invocation &invocation) {
  if (invocation.paths.empty())
    return refuse("report needs the folder of a run");
  History merged;
  for (const std::string &folder : invocation.paths) {
    llvm::Expected<History> history = History::read(folder);
    if (!history)
      return refuse(history.takeError());
    merged.merge(*history);
  }
  if (Error error = writePages(merged, invocation.outDir))
    return refuse(std::move(error));
  return conclude(merged, invocation.outDir, invocation.json);
}

} // namespace plumb
