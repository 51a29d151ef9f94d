// mlir-plumb fuzz, generate and opt.
#include "fuzz/supervisor/commands/Fuzz.h"

#include "fuzz/supervisor/sources/GuidedSearch.h"
#include "fuzz/supervisor/sources/ScenarioSource.h"

namespace plumb {

Summary fuzzGuided(const Invocation &invocation, uint64_t seed,
                   const Tool &tool, const RunSettings &given) {
  GuidedSearch search{generatorOptions(invocation).rollback, seed,
                      invocation.cases};
  if (!given.duration)
    search.caseLimit = caseLimitOf(invocation);
  Stopwatch clock;
  Expected<GuidedResult> result = searchGuided(tool, given, search);
  Summary summary;
  if (!result) {
    summary.errors.push_back({{}, llvm::toString(result.takeError())});
    return summary;
  }
  RunSettings settings = given;
  settings.drivers = {Driver::Plumb};
  settings.duration.reset();
  settings.shard = 0;
  settings.shards = 1;
  summary = Supervisor(tool, settings).run(result->artifacts);
  DriverTally &tally = summary.drivers[Driver::Plumb];
  summary.unconfirmed = summary.cases - tally.withFindings;
  summary.guided = result->cases != 0;
  summary.verdicts.add(result->verdicts);
  summary.cases = tally.conversions = summary.cases + result->cases;
  summary.seconds = clock.seconds();
  return summary;
}

Summary fuzzScenarios(const Invocation &invocation, uint64_t seed,
                      const Tool &tool, const RunSettings &settings) {
  ScenarioSource source(seed, generatorOptions(invocation),
                        invocation.engineOptions, invocation.required);
  Summary summary =
      Supervisor(tool, settings).run([&](uint64_t index, Worker &) {
        return index < caseLimitOf(invocation)
                   ? std::optional(source.make(index))
                   : std::nullopt;
      });
  summary.shapes = source.shapeCounts();
  return summary;
}

int runFuzz(const Invocation &invocation) {
  Fuzzer fuzzer = invocation.guided ? fuzzGuided : fuzzScenarios;
  if (invocation.passFlags || !invocation.from.empty() ||
      !invocation.lowerings.empty()) {
    if (invocation.guided || !invocation.families.empty())
      return refuse(
          "--guided and --generator are for scenarios, not for passes");
    fuzzer = invocation.from.empty() ? makeProgramFuzzer() : makeMutantFuzzer();
    if (!invocation.lowerings.empty())
      fuzzer = fuzzPaths;
  } else if (!compat::hasRollbackOff &&
             invocation.rollback == RollbackChoice::Off) {
    return refuse("scenarios with rollback off need MLIR 22");
  }
  if (invocation.guided &&
      (invocation.driver == Driver::Stock || !invocation.families.empty() ||
       !invocation.engineOptions.empty() || !invocation.opt.empty()))
    return refuse(
        "--guided fuzzes the engine under all generators and options; "
        "it takes no --driver=stock, --generator, --engine-options or --opt");
  // Each change of pass would start a new worker.
  if (llvm::is_contained(invocation.families, gen::Family::Expansion) &&
      !llvm::all_equal(invocation.families))
    return refuse("--generator=expansion cannot be combined with another");
  if (invocation.duration)
    setDeadline(*invocation.duration);
  uint64_t seed = pickSeed(invocation);
  return supervise(
      invocation, /*replay=*/false,
      [&](const Tool &tool, const RunSettings &settings) {
        llvm::errs() << "fuzzing from seed " << seed << '\n';
        Summary summary = fuzzer(invocation, seed, tool, settings);
        summary.seed = seed;
        if (summary.changedNothing && summary.faults.empty())
          summary.errors.push_back(
              {{},
               "the passes changed none of the generated programs, which are "
               "in MLIR's own dialects; give --from with some of your tests"});
        return summary;
      },
      /*isOpenEnded=*/true);
}

int runGenerate(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("generate takes no pass flags");
  ScenarioSource source(pickSeed(invocation), generatorOptions(invocation), "");
  llvm::outs() << source.make(0).text;
  return exitClean;
}

int runOpt(const Invocation &invocation) {
  Expected<Tool> tool = Tool::locate(invocation.argv0, invocation.opt);
  if (!tool)
    return refuse(tool.takeError());
  Command command =
      tool->command(invocation.driver.value_or(tool->drivers.front()),
                    invocation.passFlags.value_or(Flags()));
  if (!invocation.engineOptions.empty())
    setIn(command.environment, "PLUMB_ENGINE_OPTIONS",
          invocation.engineOptions);
  return refuse(become(std::move(command)));
}

} // namespace plumb
