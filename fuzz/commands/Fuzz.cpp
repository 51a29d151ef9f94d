// mlir-plumb fuzz, generate and opt.
#include "BuildFacts.h"
#include "fuzz/commands/Supervise.h"
#include "fuzz/sources/GuidedSearch.h"
#include "fuzz/sources/ScenarioSource.h"

namespace plumb {
using llvm::Expected;

static int runGuided(const Invocation &invocation) {
  if (invocation.driver == Driver::Stock || !invocation.families.empty() ||
      !invocation.engineOptions.empty() || !invocation.opt.empty())
    return refuse(
        "--guided fuzzes the engine under all generators and options; "
        "it takes no --driver=stock, --generator, --engine-options or --opt");
  GuidedSearch search{generatorOptions(invocation).rollback,
                      pickSeed(invocation), invocation.cases};
  if (!invocation.duration)
    search.caseLimit = caseLimitOf(invocation);
  auto run = [&](const Toolbox &toolbox, RunSettings settings) {
    llvm::errs() << "fuzzing with libFuzzer from seed " << search.seed << '\n';
    Stopwatch clock;
    Expected<GuidedResult> result = searchGuided(toolbox, settings, search);
    Summary summary;
    if (!result) {
      summary.errors.push_back({{}, llvm::toString(result.takeError())});
      return summary;
    }
    settings.duration.reset();
    summary = runList(toolbox, settings, result->artifacts);
    DriverTally &tally = summary.drivers[Driver::Plumb];
    summary.unconfirmed = summary.cases - tally.withFindings;
    summary.guided = true;
    summary.cases = tally.conversions = result->cases;
    summary.seed = search.seed;
    summary.seconds = clock.seconds();
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

int runFuzz(const Invocation &invocation) {
  if (invocation.passFlags || !invocation.from.empty())
    return fuzzPasses(invocation);
  if (!PLUMB_HAS_ENGINE)
    return refuse("scenarios need MLIR 22; give pass flags after '--'");
  if (invocation.guided)
    return runGuided(invocation);
  // Each change of pass would start a new worker.
  if (llvm::is_contained(invocation.families, gen::Family::Expansion) &&
      !llvm::all_equal(invocation.families))
    return refuse("--generator=expansion cannot be combined with another");
  uint64_t seed = pickSeed(invocation);
  uint64_t limit = caseLimitOf(invocation);
  ScenarioSource source(seed, generatorOptions(invocation),
                        invocation.engineOptions);
  return supervise(
      invocation, /*replay=*/false,
      [&](const Toolbox &toolbox, const RunSettings &settings) {
        llvm::errs() << "fuzzing from seed " << seed << '\n';
        Summary summary =
            Supervisor(toolbox, settings).run([&](uint64_t index, Worker &) {
              return index < limit ? std::optional(source.make(index))
                                   : std::nullopt;
            });
        summary.seed = seed;
        summary.shapes = source.shapeCounts();
        return summary;
      });
}

int runGenerate(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("generate takes no pass flags");
  ScenarioSource source(pickSeed(invocation), generatorOptions(invocation), "");
  llvm::outs() << source.make(0).text;
  return exitClean;
}

int runOpt(const Invocation &invocation) {
  Expected<Toolbox> toolbox = Toolbox::locate(invocation.argv0, invocation.opt);
  if (!toolbox)
    return refuse(toolbox.takeError());
  if (!invocation.engineOptions.empty())
    setenv("PLUMB_ENGINE_OPTIONS", invocation.engineOptions.c_str(), 1);
  Driver driver = invocation.driver.value_or(toolbox->drivers.front());
  return refuse(become(toolbox->command(
      driver, invocation.passFlags.value_or(std::vector<std::string>()))));
}

} // namespace plumb
