#include "fuzz/supervisor/faults/BugReport.h"

#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/faults/RunnerExample.h"
#include "fuzz/supervisor/system/BuildFacts.h"
#include "fuzz/supervisor/tool/PlainRun.h"
#include "fuzz/supervisor/tool/Worker.h"

#include <sys/wait.h>

namespace plumb {

/// More backticks than the text has in a row, so that it cannot end them.
static std::string fenceFor(StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

static std::string asCode(StringRef text) {
  std::string line = printable(asUtf8(text));
  std::ranges::replace(line, '\n', ' ');
  std::string fence = fenceFor(line, 1);
  return formatv("{0}{1}{2}{1}{0}", fence, fence.size() == 1 ? "" : " ", line);
}

static std::string asBlock(StringRef text, StringRef language = "") {
  return formatv("{0}{1}\n{2}\n{0}\n\n", fenceFor(text, 3), language,
                 printable(asUtf8(text.rtrim())));
}

static std::string shortened(StringRef output) {
  constexpr size_t mostLines = 60, mostColumns = 300;
  llvm::SmallVector<StringRef> lines;
  output.rtrim().split(lines, '\n');
  std::string text;
  for (StringRef line : ArrayRef(lines).take_front(mostLines))
    text += formatv("{0}{1}\n", line.take_front(mostColumns),
                    line.size() > mostColumns ? " ..." : "");
  if (lines.size() > mostLines)
    text += formatv("... and {0} more lines", lines.size() - mostLines);
  return text;
}

namespace {
struct Claim {
  /// What follows the name of the pass in the title, and what follows
  /// "Expected".
  const char *deed, *expectation;
};
} // namespace

static Claim claimOf(Property property) {
  switch (property) {
  case Property::SameResult:
  case Property::Dataflow:
    return {"gives a wrong result", "The output computes what the input does."};
  case Property::Memory:
    return {"misuses memory", "The pass succeeds, or fails with a diagnostic."};
  case Property::Crash:
    return {"crashes", "The pass succeeds, or fails with a diagnostic."};
  case Property::Hang:
    return {"does not end", "The pass succeeds, or fails with a diagnostic."};
  case Property::Valid:
  case Property::Dominance:
  case Property::DanglingUse:
    return {"leaves invalid IR",
            "The input verifies, so the output does too. What the pass cannot "
            "handle, it leaves alone or refuses with a diagnostic."};
  case Property::Legal:
  case Property::Casts:
  case Property::DriversAgree:
  case Property::Api:
    return {"does not convert as documented",
            "The conversion does what `DialectConversion.h` says."};
  case Property::Rollback:
    return {"does not undo a change",
            "A pattern or a conversion that fails leaves the IR as it was."};
  case Property::EraseOrder:
  case Property::Listener:
    return {"misleads a listener",
            "A listener hears of each change, and of an op's erasure only "
            "once nothing uses that op."};
  case Property::RoundTrip:
    return {"makes IR that does not parse back the same",
            "What is printed parses, and gives the same ops again."};
  case Property::Deterministic:
    return {"gives an output that varies", "Each run gives the same output."};
  case Property::Contract:
    return {"breaks the rewriter's contract",
            "A pattern makes its changes through the rewriter, with valid "
            "types and values. It reports success exactly if it changed the "
            "IR."};
  }
  llvm_unreachable("each property has a claim");
}

static std::string printTitle(const Diagnosis &found, const PlainRun &run,
                              bool isMlirs) {
  std::string title = formatv(
      "# {0}{1} {2}", isMlirs ? "[mlir] " : "",
      asCode(found.pass.empty() ? StringRef(run.command).split(' ').first
                                : found.pass),
      claimOf(found.property).deed);
  if (!found.pattern.empty())
    title += " in " + asCode(shortNameOf(found.pattern));
  else if (found.culprit == Culprit::Driver)
    title += " in the driver";
  return title + "\n\n";
}

static std::string printExpected(const Fault &fault) {
  std::string text = formatv("## Expected\n\n{0}\n\n",
                             claimOf(fault.finding.property).expectation);
  if (std::optional<WitnessText> witness = witnessOf(fault.finding);
      witness && !witness->before.empty())
    text += asBlock(formatv("@{0}({1}) gives {2}", witness->function,
                            llvm::join(witness->arguments, ", "),
                            llvm::join(witness->before, ", "))
                        .str());
  return text;
}

static std::string spellEnding(const Exit &exit) {
  if (classifyDeath(exit).property == Property::Hang)
    return formatv("is still running after {0:f0} s", exit.cpuLimit);
  if (WIFSIGNALED(exit.waitStatus))
    return formatv("dies of SIG{0}", sigabbrev_np(WTERMSIG(exit.waitStatus)));
  return formatv("ends with status {0}", WEXITSTATUS(exit.waitStatus));
}

static std::string printActual(const Diagnosis &found, const PlainRun &run) {
  std::string text = "## Actual\n\n", evidence = found.message.text;
  for (const Remark &note : found.notes)
    evidence += "\nnote: " + note.text;
  if (!run.showsFault)
    text += "**The command does not show this fault. Only mlir-plumb's "
            "checkers do.** They report:\n\n";
  else if (found.property == Property::SameResult)
    text += "mlir-plumb interpreted the input and the command's output:\n\n";
  // Our own words for a death or a verifier's error add nothing to the tool's.
  if (!run.showsFault || run.exit.waitStatus == 0)
    text += asBlock(evidence);
  text += "The command " + spellEnding(run.exit);
  if (run.exit.lastOutput.empty())
    return text + ", and prints nothing.\n\n";
  return text + ", and prints:\n\n" + asBlock(shortened(run.exit.lastOutput));
}

static std::string printBlame(const Fault &fault, const Diagnosis &found,
                              const PlainRun &run) {
  std::string text =
      "## Where it goes wrong\n\n" +
      asBlock(spellBlame(nameOf(fault.driver), found.rollback, found.pass,
                         found.pattern, nameOf(found.culprit)));
  if (!run.diff.empty())
    text += "The command makes this change:\n\n" + asBlock(run.diff, "diff");
  else if (const std::string &diff = fault.finding.evidence.diff; !diff.empty())
    text += "That step makes this change:\n\n" + asBlock(diff, "diff");
  return text;
}

static std::string printExample(const Fault &fault, const Tool &tool,
                                const PlainRun &run) {
  const auto *wrong = std::get_if<WrongResult>(&fault.finding.violation);
  std::optional<RunnerExample> example =
      wrong ? makeRunnerExample(tool, fault.example, run.input, wrong->witness)
            : std::nullopt;
  bool differs =
      example && example->outputs && !llvm::all_equal(*example->outputs);
  // Poison and undefined behaviour need not show in compiled code.
  if (!example ||
      (!differs && wrong->witness.kind != semantics::Witness::Value))
    return {};
  std::string text =
      formatv("## Running it\n\nSave this as `{0}`:\n\n{1}These commands run "
              "it without the passes, and then with them:\n\n{2}",
              exampleName, asBlock(example->text, "mlir"),
              asBlock(example->commands, "sh"));
  if (!example->outputs)
    return text;
  auto [before, after] = *example->outputs;
  if (!differs)
    return text +
           "Both print the same, so compiled code does not confirm the fault. "
           "The lowering may itself need the faulty code.\n\n" +
           asBlock(shortened(before));
  return text + "The first prints:\n\n" + asBlock(shortened(before)) +
         "The second prints:\n\n" + asBlock(shortened(after));
}

Expected<std::optional<BugReport>> writeBugReport(const Fault &given,
                                                  const Tool &tool,
                                                  double cpuSeconds,
                                                  StringRef onNewer) {
  Fault fault = given;
  if (fault.finding.evidence.diff.empty())
    Worker(tool, fault.driver)
        .portray(fault.example, fault.finding, cpuSeconds);
  Expected<std::optional<PlainRun>> ran =
      runPlainTool(tool, withFlagsToShow(fault.example, fault.finding),
                   fault.finding.property, cpuSeconds);
  if (!ran)
    return ran.takeError();
  if (!*ran)
    return std::nullopt;
  const PlainRun &run = **ran;
  Diagnosis found = fault.diagnosis();
  std::string text =
      printTitle(found, run,
                 !fault.upstream.empty() || found.isInMlir ||
                     (tool.isDefault() && !fault.example.loadsPlugin()));
  text += formatv("Version: {0}\n\n",
                  run.version.empty() ? "unknown" : asCode(run.version));
  if (!onNewer.empty())
    text += "On a newer MLIR:\n\n" + asBlock(onNewer);
  text += "## Input\n\n";
  text += fault.example.isBytecode()
              ? "The input is bytecode, and has to be attached.\n\n"
              : asBlock(run.input, "mlir");
  text += formatv("## Command\n\nWith the input saved as `{0}`:\n\n{1}",
                  plainInputName, asBlock(run.command, "sh"));
  text += printExpected(fault) + printActual(found, run) +
          printExample(fault, tool, run) + printBlame(fault, found, run) +
          "Found by mlir-plumb " + buildFacts.version.str() + ".\n";
  return BugReport{text, run.showsFault};
}

} // namespace plumb
