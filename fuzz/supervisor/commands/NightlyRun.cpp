#include "fuzz/supervisor/commands/NightlyRun.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/Recheck.h"
#include "fuzz/supervisor/commands/Requirements.h"
#include "fuzz/supervisor/sources/GuidedSearch.h"
#include "fuzz/supervisor/system/BuildFacts.h"

namespace plumb {

/// Each part should get its turn soon, but each slice has its start-up to pay.
/// So the first are short, and they double with each round.
static constexpr double shortestSlice = 1, longestSlice = 300;

NightlyRun::NightlyRun(const Invocation &invocation, const Tool &tool,
                       RunSettings given, StateFolder &state)
    : invocation(invocation), tool(tool), settings(std::move(given)),
      state(state), history(state.history) {
  settings.outDir = state.workFolder();
  settings.reducesKnown = false;
}

Error NightlyRun::run() {
  // A night that was killed goes on, and what it found is still new.
  if (history.nights.empty() || history.nights.back().isFinished)
    history.beginNight();
  history.nights.back().errors.clear();
  // This also brings the cases back, should a cache have kept only the state.
  if (Error error = state.save())
    return error;
  std::vector<Part> parts = chooseParts();
  RunSettings rechecking = settings;
  rechecking.duration = secondsLeft() / 3;
  recheckRecords(history, tool, rechecking);
  history.nights.back().seconds += clock.seconds();
  if (Error error = replayCorpus(parts.empty()))
    return error;
  if (Error error = fuzzInTurns(std::move(parts)))
    return error;
  checkRequirements(invocation, tool, covered, errors);
  const Night &night = history.nights.back();
  if (!night.checked.empty() || night.skipped.empty() || wasInterrupted())
    return Error::success();
  const auto &[reason, places] = *night.skipped.begin();
  return createStringError("no case ran; " + places.front() + ": " + reason);
}

RunSettings NightlyRun::settingsFor(StringRef part) const {
  RunSettings own = settings;
  own.label = part.str() + ": ";
  // If this fails, so does the save at the end of the slice, and says why.
  own.onFault = [this, part](const Summary &summary) {
    Summary news;
    llvm::copy_if(summary.faults, std::inserter(news.faults, news.faults.end()),
                  [](const auto &entry) { return !entry.second.known; });
    History draft = history;
    draft.addFaults(part, news, tool);
    llvm::consumeError(state.save(draft));
  };
  return own;
}

bool NightlyRun::wants(StringRef part) const {
  return invocation.parts.empty() || llvm::is_contained(invocation.parts, part);
}

/// Scenarios test the driver, which is the same in every tool.
bool NightlyRun::runsScenarios() const { return tool.isDefault(); }

std::vector<NightlyRun::Part> NightlyRun::chooseParts() const {
  std::vector<Part> parts;
  // What was asked for by name runs, and says itself why it cannot.
  auto offer = [&](StringRef name, const Fuzzer &fuzz, auto isPossible) {
    if (wants(name) && (!invocation.parts.empty() || isPossible()))
      parts.push_back({name, fuzz});
  };
  offer(part::mutants, makeMutantFuzzer(),
        [&] { return !invocation.from.empty(); });
  offer(part::programs, makeProgramFuzzer(), [&] {
    return invocation.from.empty() ? invocation.passFlags.has_value()
                                   : readsPrograms(invocation, tool);
  });
  offer(part::scenarios, fuzzScenarios, [&] { return runsScenarios(); });
  offer(part::guided, fuzzGuided, [&] {
    return runsScenarios() && invocation.seededFault.empty() &&
           fs::exists(buildFacts.asanRuntime) &&
           llvm::is_contained(tool.drivers, Driver::Plumb) &&
           !llvm::errorToBool(
               tool.installation()
                   .build("plumb-guided", "bin/plumb-fuzz-rollback-on")
                   .takeError());
  });
  return parts;
}

Error NightlyRun::replayCorpus(bool isLastPart) {
  if (!wants(part::corpus) || wasInterrupted() ||
      history.nights.back().cases.contains(part::corpus.str()) ||
      (invocation.paths.empty() && !(buildFacts.hasEngine && runsScenarios())))
    return state.save();
  Invocation replaying;
  replaying.paths = invocation.paths;
  replaying.state = invocation.state;
  RunSettings whole = settingsFor(part::corpus);
  whole.duration = secondsLeft() / (isLastPart ? 1 : 2);
  whole.replay = true;
  Summary summary = runFiles(replaying, tool, whole);
  if (summary.unfinished != 0)
    history.nights.back().remarks.push_back(
        formatv("{0} of the corpus's cases were not replayed: {1}",
                summary.unfinished, reasonOf(reasonToStop())));
  // A corpus has its own record of what goes wrong.
  std::erase_if(summary.faults,
                [](const auto &entry) { return entry.second.known; });
  return keep(part::corpus, summary);
}

Error NightlyRun::fuzzInTurns(std::vector<Part> parts) {
  const Night &night = history.nights.back();
  if (parts.empty() && night.cases.empty() && !mustStop())
    return createStringError("there is nothing to run on " + tool.opt() +
                             ": give --from, a corpus or pass flags");
  uint64_t seed = pickSeed(invocation) + night.totalCases() +
                  (uint64_t{history.nights.size() - 1} << 32);
  // Without a deadline the night is very short, and each part gets one slice.
  double asked = invocation.duration.value_or(secondsOfNight);
  for (double slice = std::min(shortestSlice, asked); !parts.empty();
       slice = std::min(2 * slice, longestSlice)) {
    for (auto [index, part] : llvm::enumerate(parts)) {
      constexpr double secondsToStart = 0.4;
      if (mustStop() || secondsLeft() < secondsToStart)
        return Error::success();
      double share = secondsLeft() / static_cast<double>(parts.size() - index);
      // Programs in MLIR's dialects mostly test MLIR, and not a team's passes.
      bool isAside = part.name == part::programs && parts.size() > 1 &&
                     !invocation.from.empty() && !tool.isDefault();
      if (Error error = runSlice(
              part, seed++,
              std::min(
                  isAside ? std::max(slice / 10, std::min(slice, shortestSlice))
                          : slice,
                  share)))
        return error;
    }
    if (!std::isfinite(secondsAllowed()))
      break;
    std::erase_if(parts, std::mem_fn(&Part::hasRunOut));
    if (Error error = reduceLeftovers(slice / 2))
      return error;
  }
  return Error::success();
}

/// A fault that a slice had no time to reduce may never show again.
Error NightlyRun::reduceLeftovers(double seconds) {
  Stopwatch spent;
  while (spent.seconds() < seconds && !mustStop()) {
    std::map<FaultId, Record> batch;
    std::vector<Case> cases;
    for (const Record *record : history.inOrder())
      if (batch.size() < settings.jobs && record->isPartial &&
          !record->isListed && !record->text.empty() &&
          record->part != part::corpus && record->part != part::guided &&
          retried.insert(record->id).second) {
        batch.emplace(record->id, *record);
        for (Case &testCase :
             loadText(record->reproducer, record->text, tool.lit()).cases) {
          // As a generated case, it hands its finding on to the reduced case.
          testCase.origin = record->part == part::mutants
                                ? CaseOrigin::Mutant
                                : CaseOrigin::Generated;
          testCase.tool = invocation.opt;
          cases.push_back(std::move(testCase));
        }
      }
    if (batch.empty())
      break;
    RunSettings again = settings;
    again.label = "leftovers: ";
    again.duration.reset();
    again.shard = 0;
    again.shards = 1;
    for (const Record &record : history.records)
      if (!batch.contains(record.id))
        llvm::append_range(again.known.faults, record.asKnown());
    for (auto &[id, fault] : Supervisor(tool, again).run(cases).faults)
      if (auto old =
              batch.find(batch.contains(id) ? id : id.withoutSignature());
          old != batch.end()) {
        fault.count = 0;
        fault.foreign = old->second.foreign;
        Summary reduced;
        reduced.faults.emplace(id, std::move(fault));
        history.addFaults(old->second.part, reduced, tool);
      }
    if (Error error = state.save())
      return error;
  }
  history.nights.back().seconds += spent.seconds();
  return Error::success();
}

Error NightlyRun::runSlice(Part &part, uint64_t seed, double seconds) {
  if (Error error = state.checkRoom())
    return error;
  RunSettings slice = settingsFor(part.name);
  slice.duration = seconds;
  // A first night may find hundreds. Those that are left get their turn
  // after the round, and a last slice has no such turn.
  if (secondsLeft() > 2 * seconds)
    slice.secondsToReduce = std::max(2.0, seconds / 4);
  // What is on record has been reduced before.
  for (const Record &record : history.records)
    if (!record.isListed && !record.isPartial &&
        record.status != FaultStatus::Fixed)
      llvm::append_range(slice.known.faults, record.asKnown());
  Tool own = tool;
  if (part.name == part::guided)
    if (Error error = own.useSanitizedEngine())
      return error;
  Invocation timed = invocation;
  timed.duration = seconds;
  Summary summary = part.fuzz(timed, seed, own, slice);
  part.hasRunOut = summary.hasRunOut;
  if (Error error = keep(part.name, summary))
    return error;
  return part.name == part::guided && !mustStop()
             ? dropArtifacts(settings.outDir)
             : Error::success();
}

Error NightlyRun::keep(StringRef part, const Summary &summary) {
  history.add(part, summary, tool);
  covered.verdicts.add(summary.verdicts);
  covered.firstSkips.insert(summary.firstSkips.begin(),
                            summary.firstSkips.end());
  for (const Remark &line : summary.dropped)
    if (!llvm::is_contained(covered.dropped, line))
      covered.dropped.push_back(line);
  if (Error error = state.save())
    return error;
  if (summary.errors.empty())
    return Error::success();
  if (Error error = state.checkRoom())
    return error;
  if (!summary.anyCaseRan() && !mustStop())
    return createStringError(spell(summary.errors.front()));
  for (const Remark &error : summary.errors)
    if (!llvm::is_contained(errors, error))
      errors.push_back(error);
  return Error::success();
}

} // namespace plumb
