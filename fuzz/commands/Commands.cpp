// fuzz, check, replay, generate and opt.
#include "fuzz/CaseFile.h"
#include "fuzz/GuidedSearch.h"
#include "fuzz/Report.h"
#include "fuzz/ScenarioSource.h"
#include "fuzz/Supervisor.h"
#include "fuzz/commands/Setup.h"
#include "llvm/Support/Errno.h"

#include <unistd.h>

namespace plumb {
using llvm::Expected;

static constexpr uint64_t defaultCaseCount = 10000;

using Runner =
    llvm::function_ref<Summary(const Toolbox &, const RunSettings &)>;

/// What `fuzz`, `check` and `replay` share: the set-up and the report.
static int supervise(const Invocation &invocation, bool replay, Runner run) {
  Expected<Toolbox> toolbox = openToolbox(invocation);
  if (!toolbox)
    return refuse(toolbox.takeError());
  Expected<KnownList> known = loadKnown(invocation, *toolbox, replay);
  if (!known)
    return refuse(known.takeError());
  RunSettings settings{driversOf(invocation),
                       jobsOf(invocation),
                       invocation.timeout,
                       invocation.duration,
                       invocation.outDir,
                       *known,
                       replay};
  Summary summary = run(*toolbox, settings);

  if (invocation.updateKnown && invocation.known) {
    for (const auto &[id, fault] : summary.faults)
      if (!known->contains(id))
        known->add(id, fault.finding.message.text);
    if (llvm::Error error = known->write(*invocation.known))
      summary.errors.push_back({{}, llvm::toString(std::move(error))});
    else
      for (auto &[id, fault] : summary.faults)
        fault.known = true;
  }
  bool anyRan =
      summary.guided || llvm::any_of(summary.drivers, [](const auto &entry) {
        return entry.second.succeeded + entry.second.failed +
                   entry.second.withFindings !=
               0;
      });
  if (invocation.json)
    printJsonReport(summary, *toolbox, llvm::outs());
  else if (anyRan || summary.errors.empty())
    printReport(summary, *toolbox, llvm::outs());
  llvm::outs().flush();
  printErrors(summary, llvm::errs());
  if (!summary.errors.empty())
    return exitBadInput;
  return summary.newFaults() == 0 ? exitClean : exitFindings;
}

static Summary runList(const Toolbox &toolbox, const RunSettings &settings,
                       const std::vector<Case> &cases) {
  return Supervisor(toolbox, settings).run([&](uint64_t index) {
    return index < cases.size() ? std::optional(cases[index]) : std::nullopt;
  });
}

static int runGuided(const Invocation &invocation) {
  if (invocation.driver == Driver::Stock || !invocation.families.empty() ||
      !invocation.engineOptions.empty() || !invocation.opt.empty())
    return refuse(
        "--guided fuzzes the engine under all generators and options; "
        "it takes no --driver=stock, --generator, --engine-options or --opt");
  GuidedSearch search{generatorOptions(invocation).rollback,
                      pickSeed(invocation), invocation.cases};
  if (!invocation.duration)
    search.caseLimit = invocation.cases.value_or(defaultCaseCount);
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
  if (invocation.passFlags)
    return refuse("fuzz takes no pass flags; to test a pass on your own files, "
                  "use 'mlir-plumb check FILE -- PASS-FLAGS'");
  if (invocation.guided)
    return runGuided(invocation);
  // Each change of pass would start a new worker.
  if (llvm::is_contained(invocation.families, gen::Family::Expansion) &&
      !llvm::all_equal(invocation.families))
    return refuse("--generator=expansion cannot be combined with another");
  uint64_t seed = pickSeed(invocation);
  uint64_t limit = invocation.cases.value_or(
      invocation.duration ? UINT64_MAX : defaultCaseCount);
  ScenarioSource source(seed, generatorOptions(invocation),
                        invocation.engineOptions);
  return supervise(invocation, /*replay=*/false,
                   [&](const Toolbox &toolbox, const RunSettings &settings) {
                     llvm::errs() << "fuzzing from seed " << seed << '\n';
                     Summary summary =
                         Supervisor(toolbox, settings).run([&](uint64_t index) {
                           return index < limit
                                      ? std::optional(source.make(index))
                                      : std::nullopt;
                         });
                     summary.seed = seed;
                     summary.shapes = source.shapeCounts();
                     return summary;
                   });
}

static int runFiles(const Invocation &invocation, bool replay) {
  return supervise(invocation, replay,
                   [&](const Toolbox &toolbox, const RunSettings &settings) {
                     LoadedCases loaded =
                         loadCases(invocation.paths.empty()
                                       ? std::vector{toolbox.bundledCorpus()}
                                       : invocation.paths,
                                   invocation.passFlags);
                     Summary summary =
                         runList(toolbox, settings,
                                 applyConditions(std::move(loaded.cases),
                                                 invocation, replay));
                     summary.skipped = std::move(loaded.skipped);
                     llvm::append_range(summary.errors, loaded.errors);
                     return summary;
                   });
}

int runCheck(const Invocation &invocation) {
  if (invocation.paths.empty())
    return refuse("check needs a file or a folder");
  return runFiles(invocation, /*replay=*/false);
}

int runReplay(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("replay takes no pass flags; each case has its RUN line");
  return runFiles(invocation, /*replay=*/true);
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
  std::vector<std::string> arguments{toolbox->opt()};
  if (invocation.passFlags)
    llvm::append_range(arguments, *invocation.passFlags);
  std::vector<std::string> environment =
      toolbox->environment(invocation.driver.value_or(Driver::Plumb));
  execve(toolbox->opt().c_str(), asArgv(arguments).data(),
         asArgv(environment).data());
  return refuse(toolbox->opt() + ": " + llvm::sys::StrError());
}

} // namespace plumb
