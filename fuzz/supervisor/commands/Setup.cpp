#include "fuzz/supervisor/commands/Setup.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/system/BuildFacts.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Resident.h"
#include "fuzz/supervisor/system/Terminal.h"
#include "fuzz/supervisor/tool/BlackBox.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "fuzz/supervisor/tool/WorkerProcess.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

namespace plumb {

int refuse(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "mlir-plumb")
      << printable(message.str()) << '\n';
  return exitBadInput;
}

int refuse(Error error) { return refuse(llvm::toString(std::move(error))); }

std::string ownKnownList(const Invocation &invocation) {
  for (const std::string &name : llvm::reverse(invocation.known))
    if (name != "none" && name != "bundled")
      return name;
  return {};
}

Expected<KnownList> loadKnown(const Invocation &invocation, const Tool &tool,
                              bool replay) {
  std::string own = ownKnownList(invocation);
  if (invocation.updateKnown && own.empty())
    return createStringError("--update-known needs --known=FILE");
  std::vector<std::string> paths;
  for (const std::string &name : invocation.known)
    if (name != "none" && name != "bundled" &&
        (!invocation.updateKnown || name != own || fs::exists(name)))
      paths.push_back(name);
  // A corpus records its own outcomes.
  if (llvm::is_contained(invocation.known, "bundled") ||
      (invocation.known.empty() && !replay)) {
    std::string corpus = tool.installation().bundledCorpus();
    paths.push_back(corpus + "/known.json");
    // Mutants meet these all the time. In a team's own test, one is news.
    if (!invocation.from.empty())
      paths.push_back(corpus + "/known-in-mutants.json");
    // A watched command may start tools of any release.
    if (compat::hasFaultsOf21(tool.mlirRelease.value_or(compat::release)) ||
        !tool.holdsThePasses)
      paths.push_back(corpus + "/known-in-mlir-21.json");
  }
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
static Error checkEngineOptions(const Tool &tool, const std::string &options) {
  Case trial{"",
             "module attributes {scn.plan = {version = 1}} {}",
             {"--" + scn::convertPassName.str()},
             {{}, options}};
  Outcome outcome = Worker(tool, Driver::Plumb).run(trial, /*cpuSeconds=*/10);
  if (outcome.status == Status::Success)
    return Error::success();
  return createStringError(outcome.error.text);
}

static Error pickEngine(Tool &tool, const Invocation &invocation) {
  if (invocation.sanitized && !invocation.seededFault.empty())
    return createStringError("--sanitized and --seeded-fault are two engines");
  if (invocation.seededFault.empty())
    return invocation.sanitized || invocation.guided ? tool.useSanitizedEngine()
                                                     : Error::success();
  Expected<std::vector<std::string>> faults =
      tool.installation().listSeededFaults(
          /*mechanical=*/StringRef(invocation.seededFault).contains('/'));
  if (!faults)
    return faults.takeError();
  if (llvm::none_of(*faults, [&](StringRef line) {
        return line.split(' ').first == invocation.seededFault;
      }))
    return createStringError("there is no seeded fault '" +
                             invocation.seededFault +
                             "'; 'mlir-plumb selftest' shows them all");
  tool.useSeededFault(invocation.seededFault);
  return Error::success();
}

/// Leaves the tool with the drivers that it has when attached as it now is.
static Expected<bool> tryAttachment(Tool &tool) {
  if (tool.attachment == Attachment::BlackBox) {
    tool.drivers = {Driver::Stock};
    tool.isResident = staysResident(tool.command(Driver::Stock, {}));
    std::string printed = BlackBox(tool).transform(
        {"", compat::releaseProbe, {}}, /*cpuSeconds=*/60, /*isGeneric=*/true);
    if (StringRef(printed).contains("atomic_rmw")) {
      tool.formsRelease =
          StringRef(printed).contains(compat::printedUpTo21) ? 21 : 22;
      return true;
    }
    return StringRef(BlackBox(tool).transform({"", "", {}}, /*cpuSeconds=*/60))
        .contains("module");
  }
  WorkerProcess process(tool, Driver::Stock);
  Expected<std::optional<Driver>> own = process.greet();
  if (!own)
    return own.takeError();
  if (*own)
    tool.mlirRelease = tool.formsRelease = process.mlirRelease();
  // A tool that links the engine has no other driver.
  if (*own && (tool.attachment == Attachment::Linked || *own == Driver::Plumb))
    tool.drivers = {**own};
  return own->has_value();
}

/// A script may only lack a module.
static std::string lastWordsOf(const Tool &tool) {
  Case nothing;
  std::string said = OutsideRuns(tool, nothing, /*cpuSeconds=*/10)
                         .print({}, "")
                         .exit.lastOutput;
  return said.empty() ? "" : ": " + lastLineOf(said).str();
}

static Error attach(Tool &tool, std::optional<Attachment> wanted) {
  Progress progress("starting " + tool.opt());
  for (Attachment attachment :
       {Attachment::Preloaded, Attachment::Linked, Attachment::BlackBox}) {
    tool.attachment = attachment;
    if (wanted.value_or(attachment) != attachment ||
        (attachment == Attachment::Preloaded && !buildFacts.preloads))
      continue;
    if (Expected<bool> works = tryAttachment(tool); !works || *works)
      return works.takeError();
    if (mustStop())
      return createStringError(reasonOf(reasonToStop()) + " before " +
                               tool.opt() + " had started");
  }
  return createStringError(
      "cannot get inside " + tool.opt() +
      (wanted.value_or(Attachment::BlackBox) == Attachment::BlackBox
           ? ", and it does not answer as an opt tool does" + lastWordsOf(tool)
           : " by the way '" + nameOf(*wanted).str() + "'"));
}

static Error pickDrivers(Tool &tool, const Invocation &invocation) {
  std::optional<Driver> wanted =
      invocation.guided ? Driver::Plumb : invocation.driver;
  for (Driver driver : {Driver::Plumb, Driver::Stock})
    if ((invocation.wantsBoth || wanted == driver) &&
        !llvm::is_contained(tool.drivers, driver))
      return createStringError(
          tool.opt() + " cannot run the " + nameOf(driver) + " driver" +
          (buildFacts.hasEngine
               ? ""
               : ": the engine needs MLIR 22, as a shared library"));
  if (wanted)
    tool.drivers = {*wanted};
  return Error::success();
}

static Error pickLowering(Tool &tool, const Invocation &invocation) {
  if (invocation.lowerWith.empty())
    return readLowerings(tool.installation().bundledCorpus() +
                         "/lower-with.json")
        .moveInto(tool.results.bundledLowerings);
  Expected<std::vector<ShellCommand>> commands =
      parseShell(invocation.lowerWith);
  if (!commands)
    return createStringError("--lower-with: " +
                             llvm::toString(commands.takeError()));
  if (commands->size() != 1)
    return createStringError("--lower-with takes pass flags, and no command");
  tool.results.lowering = commands->front().words;
  Case trial{"", "", flagsForReading(invocation.passFlags.value_or(Flags()))};
  llvm::append_range(trial.flags, tool.results.lowering);
  Outcome outcome =
      Worker(tool, tool.drivers.back()).run(trial, invocation.timeout);
  if (outcome.status == Status::BadFlags)
    return createStringError("--lower-with: " + outcome.error.text);
  return Error::success();
}

/// A name that is no file may be that of a plugin that comes with mlir-plumb.
static Error pickPlugins(Tool &tool, const Invocation &invocation) {
  for (const std::string &name : invocation.plugins) {
    llvm::SmallString<128> path;
    if ((!fs::is_regular_file(name) || fs::real_path(name, path)) &&
        fs::real_path(tool.installation().libraryFolder() + "/" + name +
                          "-semantics.so",
                      path))
      return createStringError("--semantics: " + name + ": no such file");
    tool.results.plugins.emplace_back(path);
  }
  if (invocation.plugins.empty())
    return Error::success();
  std::optional<Remark> error =
      ResultChecker(tool).testPlugins({}, {}, invocation.timeout).error;
  return error ? createStringError("--semantics: " + error->text)
               : Error::success();
}

static Error pickInterpreter(Tool &tool, const Invocation &invocation) {
  if (invocation.interpreter.empty())
    return Error::success();
  Expected<Tool> found = Tool::locate(invocation.argv0, invocation.interpreter);
  if (!found)
    return found.takeError();
  Tool program = found->fromOutside();
  Command command = program.command(Driver::Stock, {"--interpret"});
  program.isResident = staysResident(command);
  std::string printed;
  Expected<std::optional<Exit>> exit = program.run(
      command, R"({"module": "", "function": "", "calls": []})",
      /*cpuSeconds=*/60, [&](StringRef line) { printed += line.trim(); });
  if (!exit)
    return exit.takeError();
  if (!printed.empty() || (*exit && (*exit)->waitStatus != 0))
    return createStringError("--interpreter: " + program.opt() +
                             " does not answer as an interpreter does" +
                             (*exit && !(*exit)->lastOutput.empty()
                                  ? ": " + lastLineOf((*exit)->lastOutput).str()
                                  : ""));
  tool.results.interpreter = std::make_shared<Tool>(std::move(program));
  return Error::success();
}

Expected<Tool> openTool(const Invocation &invocation) {
  Expected<Tool> tool = Tool::locate(invocation.argv0, invocation.opt);
  if (!tool)
    return tool;
  tool->refusal = invocation.refusal;
  tool->features = invocation.features;
  tool->results = {{},
                   invocation.approximations,
                   invocation.solverSeconds,
                   invocation.tolerance.value_or(1e-3)};
  if (!(tool->results.tolerance >= 0 && tool->results.tolerance < 1))
    return createStringError("--tolerance must be at least 0 and less than 1");
  tool->results.approximatesAll = invocation.tolerance.has_value();
  std::vector<std::string> bundled;
  if (Error error = readVersionedJson(
          tool->installation().bundledCorpus() + "/approximations.json", "list",
          [&](auto &fields) { return fields.map("names", bundled); }))
    return error;
  llvm::append_range(tool->results.approximations, bundled);
  if (std::string problem;
      !tool->refusal.empty() && !llvm::Regex(tool->refusal).isValid(problem))
    return createStringError("--refusal: " + problem);
  if (!invocation.command.empty()) {
    if (invocation.wantsBoth || invocation.rollback == RollbackChoice::Both)
      return createStringError(
          "a command runs only once, and so not in both ways");
    if (invocation.sanitized || !invocation.seededFault.empty() ||
        invocation.shards != 1)
      return createStringError("--sanitized, --seeded-fault and --shard "
                               "are not for a watched command");
    tool->holdsThePasses = !invocation.opt.empty();
  }
  if (tool->holdsThePasses || !invocation.lowerWith.empty())
    if (Error error = attach(*tool, invocation.attachment))
      return error;
  if (!tool->can().seesSteps && !invocation.command.empty())
    return createStringError(
        "to confirm what a command shows, --opt needs to get inside " +
        tool->opt());
  if (!tool->can().seesSteps &&
      (invocation.injectFailures ||
       invocation.rollback != RollbackChoice::Unchanged))
    return createStringError(
        "--rollback and --inject-failures need to get inside " + tool->opt());
  if (!invocation.engineOptions.empty() && buildFacts.hasEngine)
    if (Error error = checkEngineOptions(tool->withDefaultOpt(),
                                         invocation.engineOptions))
      return error;
  if (Error error = pickDrivers(*tool, invocation))
    return error;
  if (Error error = pickEngine(*tool, invocation))
    return error;
  if (Error error = pickLowering(*tool, invocation))
    return error;
  if (Error error = pickPlugins(*tool, invocation))
    return error;
  if (Error error = pickInterpreter(*tool, invocation))
    return error;
  return tool;
}

double timeoutOfGenerated(const Invocation &invocation) {
  return invocation.hasTimeout
             ? invocation.timeout
             : std::clamp(secondsAllowed() / 15, 1.0, invocation.timeout);
}

OwnOutput outputOf(const Invocation &invocation) {
  if (!invocation.state.empty())
    return {invocation.state, /*isExplicit=*/true};
  return {invocation.outDir, invocation.hasOutDir};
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
    testCase.tool = invocation.opt;
    // Once with other addresses, and once with threads.
    if (!replay)
      testCase.conditions.repeats = std::max(testCase.conditions.repeats, 2U);
    testCase.conditions.sameResult |= !testCase.choosesSameResult;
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
