#include "fuzz/commands/Recheck.h"

#include "fuzz/cases/CaseFile.h"
#include "fuzz/commands/Supervise.h"
#include "fuzz/findings/Presentation.h"
#include "llvm/Support/FileSystem.h"

namespace plumb {

/// A fault of memory need not show every time.
static constexpr unsigned tries = 3;

static LoadedCases loadCaseOf(const Record &record, const Toolbox &toolbox) {
  // A team mends its corpus by changing or deleting the file.
  if (record.part == part::corpus && !llvm::sys::fs::exists(record.reproducer))
    return {};
  return loadCases(record.reproducer, std::nullopt, toolbox.opt());
}

/// Leaves in `records` those whose case ran, and did not show their fault.
static void runOnce(std::vector<Record *> &records, Night &night,
                    const Toolbox &toolbox, const RunSettings &settings) {
  std::vector<Case> cases;
  std::vector<Remark> errors;
  for (const Record *record : records) {
    LoadedCases loaded = loadCaseOf(*record, toolbox);
    llvm::append_range(cases, loaded.cases);
    llvm::append_range(errors, loaded.errors);
  }
  Summary summary =
      runList(toolbox, settings, applyConditions(cases, {}, /*replay=*/true));
  llvm::append_range(errors, summary.errors);
  llvm::erase_if(records, [&](Record *record) {
    auto fault = summary.faults.find(record->id);
    if (fault != summary.faults.end() && !fault->second.known) {
      if (record->standing == Standing::Fixed)
        record->standing =
            record->isFixedTonight ? Standing::Known : Standing::Returned;
      return true;
    }
    auto error = llvm::find_if(errors, [&](const Remark &remark) {
      return remark.position.file == record->reproducer;
    });
    if (error != errors.end() && record->standing != Standing::Fixed)
      night.remarks.push_back("a recorded case no longer runs: " +
                              spell(*error));
    return error != errors.end() || wasInterrupted();
  });
}

static void recheck(std::vector<Record *> records, Night &night,
                    const Toolbox &toolbox, const RunSettings &settings) {
  for (unsigned round = 0; round < tries && !records.empty(); ++round)
    runOnce(records, night, toolbox, settings);
  for (Record *record : records)
    if (std::exchange(record->standing, Standing::Fixed) != Standing::Fixed)
      record->isFixedTonight = true;
}

void recheckRecords(History &history, const Toolbox &toolbox,
                    const RunSettings &settings) {
  std::vector<Record *> plain, hangs, guided;
  for (Record &record : history.records) {
    if (settings.known.contains(record.id)) {
      record.isListed = true;
      record.standing = Standing::Known;
    }
    if (record.isListed || record.needsAttention() ||
        record.reproducer.empty() ||
        !llvm::is_contained(toolbox.drivers, record.id.foundOn()))
      continue;
    if (record.id.property == property::hang &&
        record.standing != Standing::Fixed)
      hangs.push_back(&record);
    else
      (record.part == part::guided ? guided : plain).push_back(&record);
  }
  RunSettings replaying{.drivers = toolbox.drivers,
                        .jobs = settings.jobs,
                        .timeout = settings.timeout,
                        .replay = true,
                        .way = toolbox.way,
                        .reducesKnown = false};
  recheck(plain, history.nights.back(), toolbox, replaying);
  RunSettings brief = replaying;
  brief.timeout = std::min(secondsForKnownHang, settings.timeout);
  recheck(hangs, history.nights.back(), toolbox, brief);
  // Only the sanitizers may notice these.
  if (Toolbox sanitized = toolbox;
      !guided.empty() && !llvm::errorToBool(sanitized.useSanitizedEngine()))
    recheck(guided, history.nights.back(), sanitized, replaying);
}

} // namespace plumb
