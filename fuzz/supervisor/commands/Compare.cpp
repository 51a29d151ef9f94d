// mlir-plumb compare and test-semantics.
#include "fuzz/supervisor/commands/Compare.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/tool/Backends.h"
#include "fuzz/supervisor/tool/BlackBox.h"

namespace plumb {

std::optional<Remark> readVersion(const Tool &tool, double timeout,
                                  const Case &file, Input &version) {
  version = {file.name, file.text};
  if (tool.isDefault() && file.flags.empty())
    return std::nullopt;
  Tool plain = tool.fromOutside();
  version.text = BlackBox(plain).transform(file, timeout, /*isGeneric=*/true);
  if (!version.text.empty())
    return std::nullopt;
  Remark error = BlackBox(plain).check(file, {}, timeout).error;
  if (error.position.file.empty())
    error.position.file = file.name;
  if (error.text.empty())
    error.text = tool.opt() + " cannot read this file";
  return error;
}

static std::string commandOf(const char *name, const Invocation &invocation,
                             const Tool &tool) {
  Flags words{tool.installation().program(), name, "--known=none"};
  llvm::append_range(words, flagsForResults(tool));
  if (!tool.isDefault())
    words.push_back("--opt=" + tool.opt());
  llvm::append_range(words, invocation.paths);
  if (invocation.passFlags) {
    words.emplace_back("--");
    llvm::append_range(words, *invocation.passFlags);
  }
  return joinQuoted(words);
}

/// The first line that names it, apart from comments. 0 if there is none.
static unsigned lineOfSymbol(StringRef text, const std::string &name) {
  unsigned number = 1;
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.split("//").first.contains("@" + name + "("))
      return number;
    ++number;
  }
  return 0;
}

static void record(CompareReply reply, const Case &before, bool wasLowered,
                   const KnownList &known, Summary &summary) {
  Verdicts verdicts;
  if (reply.verdict)
    verdicts.add(Property::SameResult, *reply.verdict);
  markProofs(reply.counts, verdicts);
  ++summary.cases;
  summary.verdicts.add(verdicts);
  summary.functions.add(reply.counts);
  llvm::append_range(summary.comparison->remarks, reply.remarks);
  DriverTally &tally = summary.drivers[Driver::Stock];
  ++(verdicts.findings.empty() ? tally.succeeded : tally.withFindings);
  for (Finding &finding : verdicts.findings) {
    auto &wrong = std::get<WrongResult>(finding.violation);
    wrong.hasNoPipeline = true;
    // A lowering prints no locations.
    if (wasLowered && wrong.position.file == before.name)
      wrong.position = {before.name, lineOfSymbol(before.text, wrong.function),
                        1};
    Diagnosis found = diagnose(finding);
    Sighting seen = Sighting::of(finding, found, Driver::Stock, before);
    summary.sightings.try_emplace(seen, asUtf8(found.message.text));
    summary.faults.try_emplace(seen.id, Fault{finding, OtherDriver::Unknown,
                                              Driver::Stock, before, 1,
                                              known.contains(seen)});
  }

  if (std::optional<Skip> skip = verdicts[Property::SameResult].skip)
    summary.firstSkips.try_emplace({Property::SameResult, *skip},
                                   Position{before.name});
}

void requireComparison(const std::string &file, Summary &summary) {
  const FunctionCounts &counts = summary.functions;

  bool areAllUnchanged = counts.unchanged != 0 && counts.skipped.empty();
  if (counts.proved + counts.tested + counts.violated == 0 && !areAllUnchanged)
    summary.errors.push_back(
        {{file},
         "no function could be compared: " +
             (summary.firstSkips.empty()
                  ? "it has none"
                  : reasonOf(summary.firstSkips.begin()->first.second).str())});
}

int runCompare(const Invocation &invocation) {
  if (invocation.paths.size() != (invocation.dumps.empty() ? 2 : 0))
    return refuse("compare needs two files, the one before and the one after, "
                  "or else --dumps");
  Flags flags = invocation.passFlags.value_or(Flags());
  if (flagsForReading(flags) != flags)
    return refuse("compare runs no pass, so only flags for reading a file may "
                  "follow '--'");
  if (!invocation.dumps.empty())
    return runCompareDumps(invocation);
  auto run = [&](const Tool &tool, const RunSettings &settings) {
    Summary summary;
    summary.comparison = {commandOf("compare", invocation, tool)};
    Stopwatch clock;
    std::array<Case, 2> files;
    std::array<Input, 2> versions;
    for (auto [path, file, version] :
         llvm::zip(invocation.paths, files, versions)) {
      file = {path, "", flags};
      std::optional<Remark> error = readInput(path, file.text);
      if (!error)
        error = readVersion(tool, settings.timeout, file, version);
      if (error)
        summary.errors.push_back(*error);
    }
    if (!summary.errors.empty())
      return summary;

    CompareReply reply = ResultChecker(tool).compareFiles(
        files[0], versions[0], versions[1], settings.timeout);
    if (reply.error) {
      summary.errors.push_back(*reply.error);
    } else {
      record(std::move(reply), files[0], Lowerer(tool).passesFor(files[0].text),
             settings.known, summary);
      requireComparison(files[0].name, summary);
    }
    summary.seconds = clock.seconds();
    summary.interrupted = wasInterrupted();
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

/// All the forms of one op are one fault. The function has the op's name and a
/// number.
static void nameAfterOp(WrongResult &wrong) {
  wrong.path = wrong.function =
      StringRef(wrong.function).rsplit('.').first.str();

  wrong.witness.restsOnFolders = false;
  wrong.witness.conditions.emplace_back(
      "its folder takes the place of the plugin");
}

int runTestSemantics(const Invocation &invocation) {
  if (invocation.paths.empty() || invocation.plugins.empty())
    return refuse(
        "test-semantics needs --semantics, and files with examples of the ops");
  Flags flags = invocation.passFlags.value_or(Flags());
  if (flagsForReading(flags) != flags)
    return refuse("test-semantics runs no pass, so only flags for reading a "
                  "file may follow '--'");
  flags.emplace_back("--split-input-file");
  auto run = [&](const Tool &tool, const RunSettings &settings) {
    Summary summary;
    summary.comparison = {commandOf("test-semantics", invocation, tool)};
    Stopwatch clock;
    LoadedCases loaded =
        loadCases(invocation.paths, flags, tool.lit(), outputOf(invocation));
    summary.errors = loaded.errors;
    std::unique_ptr<Backend> reader = createBackend(tool, tool.drivers.back());
    ResultChecker checker(tool);
    for (Case &file : loaded.cases) {
      // A test of an error has no examples to give.
      file.text.insert(0, std::exchange(file.linesToPad, 0), '\n');
      std::string text =
          replyIn(reader->ask(file,
                              TransformRequest{.input = file.input(),
                                               .isGeneric = true,
                                               .hasLocations = true},
                              settings.timeout))
              .text;
      CompareReply reply =
          checker.testPlugins(file, {file.name, text}, settings.timeout);
      // Of thousands of ops, only those that were not compared are of interest.
      std::erase_if(reply.remarks, [](const Remark &remark) {
        return !StringRef(remark.text).contains("whose meaning");
      });
      if (reply.verdict)
        for (Violation &violation : reply.verdict->violations)
          nameAfterOp(std::get<WrongResult>(violation));
      record(std::move(reply), file, /*wasLowered=*/false, settings.known,
             summary);
    }
    requireComparison(invocation.paths.front(), summary);
    summary.seconds = clock.seconds();
    summary.interrupted = wasInterrupted();
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

} // namespace plumb
