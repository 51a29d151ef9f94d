#include "fuzz/supervisor/tool/PlainRun.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/tool/BlackBox.h"
#include "fuzz/supervisor/tool/Confinement.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "properties/findings/Diff.h"

#include <mutex>
#include <sys/wait.h>

namespace plumb {

/// Nobody else's tool knows the scenario dialect.
static void addScenarioPlugin(const Tool &tool, Flags &flags) {
  if (flags == Flags{"--" + scn::convertPassName.str()})
    flags = {"--load-dialect-plugin=" + tool.installation().libraryFolder() +
                 "/scn-plugin.so",
             "--pass-pipeline=builtin.module(" + scn::convertPassName.str() +
                 ")"};
}

static void removeAll(std::string &text, StringRef unwanted) {
  llvm::SmallVector<StringRef> parts;
  StringRef(text).split(parts, unwanted);
  text = llvm::join(parts, "");
}

static std::string withoutComments(StringRef text) {
  std::string rest;
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.ltrim().starts_with("//"))
      (rest += line) += '\n';
  return (StringRef(rest).trim() + "\n").str();
}

static std::string diffInCustomSyntax(const Tool &tool, const Case &testCase,
                                      double cpuSeconds) {
  auto print = [&](Flags flags) {
    llvm::erase(flags, "--mlir-print-op-generic");
    llvm::append_values(flags, "--mlir-print-debuginfo=false",
                        "--mlir-print-assume-verified", "--verify-each=false");
    Case printing = testCase;
    printing.flags = std::move(flags);
    return BlackBox(tool).transform(printing, cpuSeconds);
  };
  std::string after = print(testCase.flags);
  return after.empty() ? ""
                       : diffOf(print(flagsForReading(testCase.flags)), after);
}

static Expected<std::optional<Exit>>
runOnce(const Tool &tool, const Case &testCase, double cpuSeconds) {
  ScratchFolder scratch;
  std::string folder = scratch.path() + "/", printed;
  if (Error error = writeFile(folder + plainInputName.str(), testCase.text))
    return error;
  Expected<Command> command = confinedCommand(
      tool, Driver::Stock, testCase.flags, testCase.isFromRunLine(), scratch);
  if (!command)
    return command.takeError();
  command->arguments.push_back(folder + plainInputName.str());
  command->environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
  Expected<std::optional<Exit>> exit =
      tool.run(std::move(*command), "", cpuSeconds,
               [&](StringRef line) { (printed += line) += '\n'; });
  if (exit && *exit)
    removeAll((*exit)->lastOutput += printed, folder);
  return exit;
}

static std::string versionOf(const Tool &tool) {
  static std::mutex mutex;
  static std::map<std::string, std::string> versions;
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = versions.try_emplace(tool.opt());
  std::string &version = entry->second;
  if (!isNew)
    return version;
  llvm::consumeError(tool.run(tool.command(Driver::Stock, {"--version"}), "",
                              /*cpuSeconds=*/5,
                              [&](StringRef line) {
                                if (version.empty() && line.contains("version"))
                                  version = line.trim();
                              })
                         .takeError());
  return version;
}

static bool showsFault(const Tool &tool, const Case &testCase,
                       Property property, const Exit &exit) {
  if (property == Property::Deterministic) {
    for (unsigned run = 0; run < repeatsToBeSure; ++run)
      if (std::optional<Exit> again =
              llvm::expectedToOptional(runOnce(tool, testCase, exit.cpuLimit))
                  .value_or(std::nullopt);
          again && again->lastOutput != exit.lastOutput)
        return true;
    return false;
  }
  if (property == Property::Hang)
    return classifyDeath(exit).property == Property::Hang;
  if (property == Property::RoundTrip) {
    Case printed = testCase, generic = testCase;
    printed.text = BlackBox(tool).transform(testCase, exit.cpuLimit);
    printed.flags = flagsForReading(testCase.flags);
    for (Case *each : {&printed, &generic})
      llvm::append_values(each->flags, "--mlir-print-op-generic",
                          "--mlir-print-debuginfo=false");
    return !printed.text.empty() &&
           BlackBox(tool).transform(printed, exit.cpuLimit) !=
               BlackBox(tool).transform(generic, exit.cpuLimit);
  }
  bool isWrongResult = property == Property::SameResult;
  if (concernsListener(property) || isWrongResult != (exit.waitStatus == 0))
    return false;
  // This tells invalid IR from a pass that fails, and compares the results.
  return llvm::any_of(
      Worker(tool, Driver::Stock).run(testCase, exit.cpuLimit).findings(),
      [&](const Finding &finding) {
        return isWrongResult == (finding.property == Property::SameResult);
      });
}

/// Folders tell more inside. So a wrong result also shows if it does there, and
/// the plain tool gives the same output.
static bool showsSameWrongResult(const Tool &tool, Case testCase,
                                 double cpuSeconds) {
  Outcome inside = Worker(tool, Driver::Stock).run(testCase, cpuSeconds);
  llvm::append_values(testCase.flags, "--mlir-print-op-generic",
                      "--mlir-print-debuginfo=false");
  return inside.verdicts[Property::SameResult].violated &&
         StringRef(BlackBox(tool.fromOutside()).transform(testCase, cpuSeconds))
                 .trim() == StringRef(inside.output.printed.text).trim();
}

Expected<std::optional<PlainRun>> runPlainTool(const Tool &tool, Case testCase,
                                               Property property,
                                               double cpuSeconds) {
  Tool plain = tool.fromOutside();
  addScenarioPlugin(tool, testCase.flags);
  if (!testCase.isBytecode())
    testCase.text = withoutComments(testCase.text);
  testCase.origin = CaseOrigin::File;
  testCase.conditions = {};
  testCase.conditions.sameResult = property == Property::SameResult;

  Expected<std::optional<Exit>> exit =
      runOnce(plain, testCase, testCase.scaled(cpuSeconds));
  if (!exit)
    return exit.takeError();
  if (!*exit)
    return std::nullopt;
  Flags words{llvm::sys::path::filename(tool.opt()).str(),
              plainInputName.str()};
  llvm::append_range(words, testCase.flags);
  bool showsInside = property == Property::SameResult && tool.can().seesSteps &&
                     showsSameWrongResult(tool, testCase, cpuSeconds);
  PlainRun run{versionOf(plain), joinQuoted(words), testCase.text, **exit,
               showsInside || showsFault(plain, testCase, property, **exit)};
  if (WIFEXITED(run.exit.waitStatus))
    run.diff = diffInCustomSyntax(plain, testCase, cpuSeconds);
  if (mustStop())
    return std::nullopt;
  return run;
}

} // namespace plumb
