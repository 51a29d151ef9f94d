#include "fuzz/commands/Setup.h"

#include "BuildFacts.h"
#include "fuzz/tool/Worker.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

namespace plumb {
using llvm::Expected;

int refuse(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "mlir-plumb") << message << '\n';
  return exitBadInput;
}

int refuse(llvm::Error error) {
  return refuse(llvm::toString(std::move(error)));
}

Expected<KnownList> loadKnown(const Invocation &invocation,
                              const Toolbox &toolbox, bool replay) {
  // A corpus records its own outcomes.
  std::string path =
      invocation.known.value_or(replay ? "none" : toolbox.bundledKnownList());
  if (invocation.updateKnown && (!invocation.known || path == "none"))
    return llvm::createStringError("--update-known needs --known=FILE");
  if (path == "none" ||
      (invocation.updateKnown && !llvm::sys::fs::exists(path)))
    return KnownList();
  std::vector<std::string> paths{path};
  // Mutants meet these all the time. In a team's own test, one is news.
  if (!invocation.known && !invocation.from.empty())
    paths.push_back(toolbox.bundledCorpus() + "/known-in-mutants.json");
  if (!invocation.known && LLVM_VERSION_MAJOR == 21)
    paths.push_back(toolbox.bundledCorpus() + "/known-in-mlir-21.json");
  KnownList known;
  for (const std::string &each : paths) {
    Expected<KnownList> list = KnownList::read(each);
    if (!list)
      return list;
    known.add(*list);
  }
  return known;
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

static llvm::Error pickEngine(Toolbox &toolbox, const Invocation &invocation) {
  if (invocation.sanitized && !invocation.seededFault.empty())
    return llvm::createStringError(
        "--sanitized and --seeded-fault are two engines");
  if (invocation.seededFault.empty())
    return invocation.sanitized || invocation.guided
               ? toolbox.useSanitizedEngine()
               : llvm::Error::success();
  Expected<std::vector<std::string>> faults = toolbox.listSeededFaults();
  if (!faults)
    return faults.takeError();
  if (llvm::none_of(*faults, [&](llvm::StringRef line) {
        return line.split(' ').first == invocation.seededFault;
      }))
    return llvm::createStringError("there is no seeded fault '" +
                                   invocation.seededFault +
                                   "'; 'mlir-plumb selftest' shows them all");
  toolbox.useSeededFault(invocation.seededFault);
  return llvm::Error::success();
}

/// Leaves the toolbox with the drivers that the tool has by its present way.
static bool tryWay(Toolbox &toolbox) {
  if (toolbox.way == Way::BlackBox) {
    toolbox.drivers = {Driver::Stock};
    return llvm::StringRef(Worker(toolbox, Driver::Stock)
                               .transform({"", "", {}}, /*cpuSeconds=*/60)
                               .text)
        .contains("module");
  }
  std::optional<Driver> own =
      llvm::expectedToOptional(Worker(toolbox, Driver::Stock).start({}));
  // A tool that links the engine has no other driver.
  if (own && (toolbox.way == Way::Linked || own == Driver::Plumb))
    toolbox.drivers = {*own};
  return own.has_value();
}

static llvm::Error findWayIn(Toolbox &toolbox, std::optional<Way> wanted) {
  for (Way way : {Way::Preloaded, Way::Linked, Way::BlackBox}) {
    toolbox.way = way;
    if (wanted.value_or(way) == way && tryWay(toolbox))
      return llvm::Error::success();
  }
  return llvm::createStringError(
      "cannot get inside " + toolbox.opt() +
      (wanted.value_or(Way::BlackBox) == Way::BlackBox
           ? ", and it does not answer as an opt tool does"
           : " by the way '" + nameOf(*wanted).str() + "'"));
}

static llvm::Error pickDrivers(Toolbox &toolbox, const Invocation &invocation) {
  std::optional<Driver> wanted =
      invocation.guided ? Driver::Plumb : invocation.driver;
  for (Driver driver : {Driver::Plumb, Driver::Stock})
    if ((invocation.wantsBoth || wanted == driver) &&
        !llvm::is_contained(toolbox.drivers, driver))
      return llvm::createStringError(
          toolbox.opt() + " cannot run the " + nameOf(driver) + " driver" +
          (PLUMB_HAS_ENGINE ? "" : ": the engine needs MLIR 22"));
  if (wanted)
    toolbox.drivers = {*wanted};
  return llvm::Error::success();
}

Expected<Toolbox> openToolbox(const Invocation &invocation) {
  for (const std::string &name : invocation.required)
    if (!llvm::is_contained(property::all, name))
      return llvm::createStringError("there is no property '" + name + "'");
  Expected<Toolbox> toolbox = Toolbox::locate(invocation.argv0, invocation.opt);
  if (!toolbox)
    return toolbox;
  if (llvm::Error error = findWayIn(*toolbox, invocation.way))
    return error;
  if (toolbox->way == Way::BlackBox &&
      (invocation.injectFailures ||
       invocation.rollback != RollbackChoice::Unchanged))
    return llvm::createStringError(
        "--rollback and --inject-failures need to get inside " +
        toolbox->opt());
  if (!invocation.engineOptions.empty() && PLUMB_HAS_ENGINE)
    if (llvm::Error error = checkEngineOptions(toolbox->withDefaultOpt(),
                                               invocation.engineOptions))
      return error;
  if (llvm::Error error = pickDrivers(*toolbox, invocation))
    return error;
  if (llvm::Error error = pickEngine(*toolbox, invocation))
    return error;
  return toolbox;
}

unsigned jobsOf(const Invocation &invocation) {
  return llvm::hardware_concurrency(invocation.jobs).compute_thread_count();
}

gen::GeneratorOptions generatorOptions(const Invocation &invocation) {
  gen::GeneratorOptions options;
  if (!invocation.families.empty())
    options.families = invocation.families;
  if (invocation.rollback == RollbackChoice::On ||
      invocation.rollback == RollbackChoice::Off)
    options.rollback = invocation.rollback == RollbackChoice::On;
  return options;
}

uint64_t caseLimitOf(const Invocation &invocation) {
  return invocation.cases.value_or(invocation.duration ? UINT64_MAX : 10000);
}

uint64_t pickSeed(const Invocation &invocation) {
  return invocation.seed ? *invocation.seed : std::random_device()();
}

std::vector<Case> applyConditions(std::vector<Case> loaded,
                                  const Invocation &invocation, bool replay) {
  std::vector<Case> cases;
  for (Case &testCase : loaded) {
    // Once with other addresses, and once with threads.
    if (!replay)
      testCase.conditions.repeats = std::max(testCase.conditions.repeats, 2U);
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
  std::ranges::stable_sort(cases, {}, [](const Case &testCase) {
    return std::tie(testCase.flags, testCase.earlierStages);
  });
  return cases;
}

} // namespace plumb
