// mlir-plumb fuzz, on a team's own passes.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/commands/Fuzz.h"
#include "fuzz/supervisor/sources/MutationSource.h"
#include "fuzz/supervisor/sources/OfferedSteps.h"
#include "fuzz/supervisor/sources/PathSource.h"
#include "fuzz/supervisor/sources/ProgramSource.h"

namespace plumb {

static Summary refusalOf(const Tool &tool, std::string reason) {
  Summary summary;
  summary.errors.push_back({{tool.opt()}, std::move(reason)});
  return summary;
}

static LoadedCases loadSeeds(const Invocation &invocation, const Tool &tool) {
  // Whatever the flags, the parts of a test file were not meant to meet.
  std::optional<Flags> flags = invocation.passFlags;
  if (flags)
    flags->insert(flags->begin(), "--split-input-file");
  return loadCases(invocation.from, flags, tool.lit(), outputOf(invocation));
}

/// Runs what `make` gives, and tells the source what came of it.
static Summary search(auto &source, Supervisor::Source make, const Tool &tool,
                      const RunSettings &settings) {
  OfferedSteps offered;
  auto learn = [&](const Case &testCase, const Outcome &outcome,
                   Worker &worker) {
    if (worker.driver == settings.drivers.back()) {
      source.learn(testCase, outcome);
      offered.add(outcome.observations.coverage, worker.program());
    }
    return std::vector<Case>();
  };
  Summary summary = Supervisor(tool, settings, learn).run(make);
  source.report(summary);
  offered.reportUnfired(settings.outDir, summary);
  return summary;
}

Summary fuzzPaths(const Invocation &invocation, uint64_t seed, const Tool &tool,
                  const RunSettings &settings) {
  Expected<std::vector<Lowering>> lowerings = readLowerings(
      invocation.lowerings.empty() || invocation.lowerings == "bundled"
          ? tool.installation().bundledCorpus() + "/lowerings.json"
          : invocation.lowerings);
  if (!lowerings)
    return refusalOf(tool, llvm::toString(lowerings.takeError()));
  Flags flags = invocation.passFlags.value_or(Flags());
  if (flags != flagsForReading(flags))
    return refusalOf(tool, "--lowerings chooses the passes, so '--' may be "
                           "followed only by flags for reading the input");

  LoadedCases loaded = loadCases(invocation.from, Flags{"--split-input-file"},
                                 tool.lit(), outputOf(invocation));
  gen::Dialects dialects;
  if (invocation.from.empty()) {
    if (Error error =
            findDialects(tool, {"--transform-interpreter"}).moveInto(dialects))
      return refusalOf(tool, llvm::toString(std::move(error)));
    if (!dialects.linalg)
      return refusalOf(
          tool, "generated programs need tensor, linalg and scf, which the "
                "tool does not have; give --from with some of your own files");
  } else if (loaded.cases.empty()) {
    Summary summary;
    summary.errors = loaded.errors;
    return summary;
  }
  Case model =
      applyConditions({{"", "", flags}}, invocation, /*replay=*/false).front();
  // A pass of the list may be missing, and a seed may be for another tool.
  model.origin = CaseOrigin::Mutant;
  model.conditions.repeats = 0;
  model.conditions.insight = Insight::Coverage;
  PathSource source(std::move(*lowerings), std::move(loaded.cases), dialects,
                    model, seed + (settings.shard << 48),
                    caseLimitOf(invocation));
  Summary summary = search(
      source, [&](uint64_t index, Worker &) { return source.make(index); },
      tool, settings);
  summary.failures.clear();
  llvm::append_range(summary.errors, loaded.errors);
  return summary;
}

Fuzzer makeMutantFuzzer() {
  return [source = std::shared_ptr<MutationSource>()](
             const Invocation &invocation, uint64_t seed, const Tool &tool,
             const RunSettings &settings) mutable -> Summary {
    LoadedCases loaded;
    if (!source) {
      loaded = loadSeeds(invocation, tool);
      // Nothing says which passes to run.
      if (loaded.cases.empty() && loaded.errors.empty() &&
          loaded.dropped.empty() && !invocation.passFlags)
        return fuzzPaths(invocation, seed, tool, settings);
      source = std::make_shared<MutationSource>(
          applyConditions(std::move(loaded.cases), invocation,
                          /*replay=*/false),
          seed, caseLimitOf(invocation), invocation.withinSeeds, settings);
    }
    Summary summary = search(
        *source,
        [&](uint64_t index, Worker &helper) {
          return source->make(index, helper);
        },
        tool, settings);
    // A seed that fails cleanly is as good as any.
    summary.failures.clear();
    llvm::append_range(summary.skipped, loaded.skipped);
    summary.ignoredFlags = loaded.ignoredFlags;
    llvm::append_range(summary.errors, loaded.errors);
    return summary;
  };
}

static std::vector<Case> modelsOfPrograms(const Invocation &invocation,
                                          const Tool &tool) {
  std::vector<Case> models;
  if (invocation.passFlags)
    models.push_back({"", "", *invocation.passFlags});
  else
    for (Case &seed : loadSeeds(invocation, tool).cases)
      if (llvm::none_of(models, [&](const Case &model) {
            return model.flags == seed.flags;
          }))
        models.push_back({.name = "",
                          .text = "",
                          .flags = std::move(seed.flags),
                          .runLine = seed.runLine});
  return applyConditions(std::move(models), invocation, /*replay=*/false);
}

bool readsPrograms(const Invocation &invocation, const Tool &tool) {
  return !llvm::errorToBool(
      findDialects(tool, invocation.passFlags.value_or(Flags())).takeError());
}

Fuzzer makeProgramFuzzer() {
  return [source = std::shared_ptr<ProgramSource>()](
             const Invocation &invocation, uint64_t seed, const Tool &tool,
             const RunSettings &settings) mutable -> Summary {
    if (!source) {
      // A RUN line's flags may be for another tool.
      Expected<gen::Dialects> dialects =
          findDialects(tool, invocation.passFlags.value_or(Flags()));
      if (!dialects)
        return refusalOf(tool, llvm::toString(dialects.takeError()));
      source = std::make_shared<ProgramSource>(
          modelsOfPrograms(invocation, tool), *dialects, seed, tool, settings);
    }
    return search(
        *source,
        [&](uint64_t index, Worker &) {
          return index < caseLimitOf(invocation) ? source->make(seed, index)
                                                 : std::nullopt;
        },
        tool, settings);
  };
}

} // namespace plumb
