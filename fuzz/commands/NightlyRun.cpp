#include "fuzz/commands/NightlyRun.h"

#include "BuildFacts.h"
#include "fuzz/commands/Recheck.h"
#include "fuzz/findings/Presentation.h"
#include "fuzz/sources/GuidedSearch.h"
#include "fuzz/sources/ProgramSource.h"

namespace plumb {
using llvm::Error;
using llvm::StringRef;

/// A slice is what a kill can lose, and each has its start-up to pay. So the
/// first are short, and they double with each round.
static constexpr double shortestSlice = 1, longestSlice = 300;

NightlyRun::NightlyRun(const Invocation &invocation, const Toolbox &toolbox,
                       RunSettings given, StateFolder &state)
    : invocation(invocation), toolbox(toolbox), settings(std::move(given)),
      state(state), history(state.history) {
  settings.outDir = state.workFolder();
  settings.reducesKnown = false;
}

Error NightlyRun::run() {
  // A night that was killed goes on, and what it found is still new.
  if (history.nights.empty() || history.nights.back().isFinished)
    history.beginNight();
  // This also brings the cases back, should a cache have kept only the state.
  if (Error error = state.save())
    return error;
  recheckRecords(history, toolbox, settings);
  history.nights.back().seconds += clock.seconds();
  if (Error error = replayCorpus())
    return error;
  return fuzzInTurns();
}

bool NightlyRun::wants(StringRef part) const {
  return invocation.parts.empty() || llvm::is_contained(invocation.parts, part);
}

/// They test the driver, which is the same in every tool.
bool NightlyRun::runsScenarios() const {
  return PLUMB_HAS_ENGINE && toolbox.hasDefaultOpt();
}

std::vector<NightlyRun::Part> NightlyRun::chooseParts() const {
  std::vector<Part> parts;
  // What was asked for by name runs, and says itself why it cannot.
  auto offer = [&](StringRef name, Fuzzer *fuzz, auto isPossible) {
    if (wants(name) && (!invocation.parts.empty() || isPossible()))
      parts.push_back({name, fuzz});
  };
  offer(part::mutants, fuzzMutants, [&] { return !invocation.from.empty(); });
  offer(part::programs, fuzzPrograms, [&] {
    return invocation.passFlags &&
           (invocation.from.empty() ||
            !llvm::errorToBool(
                ProgramSource(toolbox, {{"", "", *invocation.passFlags}}, 0)
                    .findDialects()));
  });
  offer(part::scenarios, fuzzScenarios, [&] { return runsScenarios(); });
  offer(part::guided, fuzzGuided, [&] {
    return runsScenarios() && invocation.seededFault.empty() &&
           llvm::is_contained(toolbox.drivers, Driver::Plumb) &&
           !llvm::errorToBool(
               toolbox.build("plumb-guided", "bin/plumb-fuzz-rollback-on")
                   .takeError());
  });
  return parts;
}

Error NightlyRun::replayCorpus() {
  if (!wants(part::corpus) || wasInterrupted() ||
      history.nights.back().cases.contains(part::corpus.str()) ||
      (invocation.paths.empty() && !runsScenarios()))
    return state.save();
  Invocation replaying;
  replaying.paths = invocation.paths;
  RunSettings whole = settings;
  whole.duration.reset();
  whole.replay = true;
  Summary summary = runFiles(replaying, toolbox, whole);
  // A corpus has its own record of what goes wrong.
  std::erase_if(summary.faults,
                [](const auto &entry) { return entry.second.known; });
  return keep(part::corpus, summary);
}

Error NightlyRun::fuzzInTurns() {
  std::vector<Part> parts = chooseParts();
  const Night &night = history.nights.back();
  if (parts.empty() && night.cases.empty() && !wasInterrupted())
    return llvm::createStringError("there is nothing to run on " +
                                   toolbox.opt() +
                                   ": give --from, a corpus or pass flags");
  uint64_t seed = pickSeed(invocation) + night.totalCases() +
                  (uint64_t{history.nights.size() - 1} << 32);
  double end = invocation.duration.value_or(8 * 3600);
  // Each part gets a slice, however long the corpus took.
  double shortest = std::min(shortestSlice, end), slice = shortest;
  while (!parts.empty() && slice >= shortest) {
    for (const Part &part : parts) {
      if (wasInterrupted())
        return Error::success();
      if (Error error = runSlice(part, seed++, slice))
        return error;
    }
    double share = (end - clock.seconds()) / static_cast<double>(parts.size());
    slice = std::min({2 * slice, longestSlice, share});
  }
  return Error::success();
}

Error NightlyRun::runSlice(const Part &part, uint64_t seed, double seconds) {
  if (Error error = state.checkRoom())
    return error;
  RunSettings slice = settings;
  slice.duration = seconds;
  // What is on record has been reduced before.
  for (const Record &record : history.records)
    if (!record.isListed && !record.isPartial &&
        record.standing != Standing::Fixed)
      slice.known.add(record.id, "");
  Toolbox own = toolbox;
  if (part.name == part::guided)
    if (Error error = own.useSanitizedEngine())
      return error;
  Invocation timed = invocation;
  timed.duration = seconds;
  if (Error error = keep(part.name, part.fuzz(timed, seed, own, slice)))
    return error;
  return part.name == part::guided && !wasInterrupted()
             ? dropArtifacts(settings.outDir)
             : Error::success();
}

Error NightlyRun::keep(StringRef part, const Summary &summary) {
  history.add(part, summary, toolbox);
  if (Error error = state.save())
    return error;
  if (summary.errors.empty())
    return Error::success();
  if (Error error = state.checkRoom())
    return error;
  if (!summary.anyCaseRan() && !wasInterrupted())
    return llvm::createStringError(spell(summary.errors.front()));
  for (const Remark &error : summary.errors)
    if (!llvm::is_contained(errors, error))
      errors.push_back(error);
  return Error::success();
}

} // namespace plumb
