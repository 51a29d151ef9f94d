#include "fuzz/Commands.h"

#include "fuzz/CaseFile.h"
#include "fuzz/Report.h"
#include "fuzz/ScenarioSource.h"
#include "fuzz/Supervisor.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

namespace plumb {
using llvm::Expected;

static constexpr uint64_t defaultCaseCount = 10000;

int refuse(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "mlir-plumb") << message << '\n';
  return exitBadInput;
}

static int refuse(llvm::Error error) {
  return refuse(llvm::toString(std::move(error)));
}

static Expected<KnownList> loadKnown(const Invocation &invocation,
                                     const Toolbox &toolbox, bool replay) {
  // A corpus records its own outcomes.
  std::string path =
      invocation.known.value_or(replay ? "none" : toolbox.bundledKnownList());
  if (invocation.updateKnown && (!invocation.known || path == "none"))
    return llvm::createStringError("--update-known needs --known=FILE");
  if (path == "none" ||
      (invocation.updateKnown && !llvm::sys::fs::exists(path)))
    return KnownList();
  return KnownList::read(path);
}

/// Only the engine knows its options, so an empty scenario puts them to it.
static llvm::Error checkEngineOptions(const Toolbox &toolbox,
                                      const std::string &options) {
  Case trial{"",
             "module attributes {scn.plan = {version = 1}} {}",
             {"--" + scn::convertPassName.str()},
             {{}, options}};
  Outcome outcome =
      Worker(toolbox, Driver::Plumb).run(trial, /*cpuSeconds=*/10);
  if (outcome.status == Status::Success)
    return llvm::Error::success();
  return llvm::createStringError(outcome.error.text);
}

using Runner =
    llvm::function_ref<Summary(const Toolbox &, const RunSettings &)>;

/// What `fuzz`, `check` and `replay` share: the set-up and the report.
static int supervise(const Invocation &invocation, bool replay, Runner run) {
  Expected<Toolbox> toolbox = Toolbox::locate(invocation.argv0, invocation.opt);
  if (!toolbox)
    return refuse(toolbox.takeError());
  Expected<KnownList> known = loadKnown(invocation, *toolbox, replay);
  if (!known)
    return refuse(known.takeError());
  if (!invocation.engineOptions.empty())
    if (llvm::Error error =
            checkEngineOptions(*toolbox, invocation.engineOptions))
      return refuse(std::move(error));

  RunSettings settings{
      invocation.driver ? std::vector{*invocation.driver}
                        : std::vector{Driver::Plumb, Driver::Stock},
      llvm::hardware_concurrency(invocation.jobs).compute_thread_count(),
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
  bool anyRan = llvm::any_of(summary.drivers, [](const auto &entry) {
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

static gen::GeneratorOptions generatorOptions(const Invocation &invocation) {
  gen::GeneratorOptions options;
  if (!invocation.families.empty())
    options.families = invocation.families;
  if (invocation.rollback == RollbackChoice::On ||
      invocation.rollback == RollbackChoice::Off)
    options.rollback = invocation.rollback == RollbackChoice::On;
  return options;
}

static uint64_t pickSeed(const Invocation &invocation) {
  return invocation.seed ? *invocation.seed : std::random_device()();
}

int runFuzz(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("fuzz takes no pass flags; to test a pass on your own files, "
                  "use 'mlir-plumb check FILE -- PASS-FLAGS'");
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

/// Applies the command line's conditions, which win over a file's own.
static std::vector<Case> applyConditions(std::vector<Case> loaded,
                                         const Invocation &invocation) {
  std::vector<Case> cases;
  for (Case &testCase : loaded) {
    if (!invocation.engineOptions.empty())
      testCase.conditions.engineOptions = invocation.engineOptions;
    if (invocation.rollback != RollbackChoice::Unchanged)
      testCase.conditions.rollback = invocation.rollback != RollbackChoice::Off;
    if (invocation.rollback == RollbackChoice::Both) {
      cases.push_back(testCase);
      testCase.conditions.rollback = false;
    }
    cases.push_back(std::move(testCase));
  }
  // A worker is started for one set of flags.
  std::ranges::stable_sort(cases, {}, &Case::flags);
  return cases;
}

static int runFiles(const Invocation &invocation, bool replay) {
  return supervise(invocation, replay,
                   [&](const Toolbox &toolbox, const RunSettings &settings) {
                     LoadedCases loaded =
                         loadCases(invocation.paths.empty()
                                       ? std::vector{toolbox.bundledCorpus()}
                                       : invocation.paths,
                                   invocation.passFlags);
                     std::vector<Case> cases =
                         applyConditions(std::move(loaded.cases), invocation);
                     Summary summary =
                         Supervisor(toolbox, settings).run([&](uint64_t index) {
                           return index < cases.size()
                                      ? std::optional(cases[index])
                                      : std::nullopt;
                         });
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
