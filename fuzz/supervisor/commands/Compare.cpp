// mlir-plumb compare.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/tool/BlackBox.h"

namespace plumb {

/// With a tool of the user's, the text is what that prints in the generic form.
static std::optional<Remark> readVersion(const Tool &tool, double timeout,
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

static std::string commandOf(const Invocation &invocation, const Tool &tool) {
  Flags words{tool.installation().program(), "compare", "--known=none"};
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
  summary.cases = 1;
  summary.verdicts.add(verdicts);
  summary.functions = reply.counts;
  summary.comparison->remarks = std::move(reply.remarks);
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

  const FunctionCounts &counts = reply.counts;
  std::optional<Skip> skip = verdicts[Property::SameResult].skip;
  if (skip)
    summary.firstSkips[{Property::SameResult, *skip}] = {before.name};
  bool areAllUnchanged = counts.unchanged != 0 && counts.skipped.empty();
  if (counts.proved + counts.tested + counts.violated == 0 && !areAllUnchanged)
    summary.errors.push_back(
        {{before.name},
         "no function could be compared: " +
             (skip ? reasonOf(*skip).str() : "it has none")});
}

int runCompare(const Invocation &invocation) {
  if (invocation.paths.size() != 2)
    return refuse("compare needs two files: the one before, and the one after");
  Flags flags = invocation.passFlags.value_or(Flags());
  if (flagsForReading(flags) != flags)
    return refuse("compare runs no pass, so only flags for reading a file may "
                  "follow '--'");
  auto run = [&](const Tool &tool, const RunSettings &settings) {
    Summary summary;
    summary.comparison = {commandOf(invocation, tool)};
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
    if (reply.error)
      summary.errors.push_back(*reply.error);
    else
      record(std::move(reply), files[0], !tool.results.lowering.empty(),
             settings.known, summary);
    summary.seconds = clock.seconds();
    summary.interrupted = wasInterrupted();
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

} // namespace plumb
