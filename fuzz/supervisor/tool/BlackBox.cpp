#include "fuzz/supervisor/tool/BlackBox.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/tool/ActionLog.h"
#include "fuzz/supervisor/tool/Confinement.h"

#include <sys/wait.h>

namespace plumb {

namespace {

/// The runs of the tool on one case.
class OutsideRuns {
public:
  /// Starting the tool is part of each run.
  OutsideRuns(const Tool &tool, const Case &testCase, double cpuSeconds)
      : tool(tool), testCase(testCase),
        cpuSeconds(std::max(testCase.scaled(cpuSeconds), 0.25)) {}

  Outcome check() {
    ActionLog log;
    bool hasHelp = false;
    Exit logged = run(testCase.flags, testCase.text,
                      {"--log-actions-to=-", "--mlir-disable-threading",
                       "--mlir-print-debuginfo", "--mlir-print-local-scope",
                       "-o", "/dev/null"},
                      [&](StringRef line) {
                        log.read(line);
                        hasHelp |= line.starts_with("USAGE: ");
                      });
    if (std::optional<std::string> error =
            hasHelp ? explainHelp(testCase.flags) : std::nullopt)
      return {{Status::BadFlags, {{}, *error}}};
    // The log prints IR that is half converted, and that may go wrong in
    // itself.
    Exit plain = logged.waitStatus == 0 ? logged : run(testCase.flags);
    Outcome outcome;
    Verdicts &verdicts = outcome.verdicts;
    outcome.conversions.all = log.conversions;
    if (!log.ranSeveralPasses)
      outcome.onlyPass = log.atDeath().pass;
    if (plain.waitStatus == 0) {
      verdicts.add(Property::Valid, verifies()
                                        ? Verdict()
                                        : Verdict::skipped(Skip::VerifierOff));
    } else if (isRefusal(plain)) {
      explainRefusal(plain, log, outcome);
    } else {
      outcome.status = Status::Died;
      Finding death = classifyDeath(plain);
      death.evidence = log.atDeath();
      for (Property other : {Property::Valid, Property::Crash, Property::Hang})
        if (other != death.property)
          verdicts.skip(other, Skip::Died);
      verdicts.add(std::move(death));
      acceptRefusal(plain, tool.refusal, outcome);
    }
    if (wasCutShort)
      return {CheckReply::skipped(reasonToStop())};
    if (outcome.skip || outcome.isRefused())
      return outcome;
    if (outcome.status != Status::Died)
      for (Property property : {Property::Crash, Property::Hang})
        verdicts.hold(property);
    verdicts.skip(conversionProperties, Skip::BlackBox);
    verdicts.skip(
        {Property::DanglingUse, Property::Deterministic, Property::Memory},
        Skip::BlackBox);
    return outcome;
  }

  std::string print() {
    std::string text;
    Exit exit = run(testCase.flags, testCase.text, {},
                    [&](StringRef line) { (text += line) += '\n'; });
    return exit.waitStatus == 0 ? text : "";
  }

private:
  bool verifies() const {
    return llvm::none_of(testCase.flags, [](StringRef flag) {
      return nameOfFlag(flag) == "verify-each" &&
             (flag.ends_with("=0") || flag.ends_with_insensitive("=false"));
    });
  }

  static bool isRefusal(const Exit &exit) {
    return WIFEXITED(exit.waitStatus) && WEXITSTATUS(exit.waitStatus) == 1 &&
           !StringRef(exit.lastOutput).contains("LLVM ERROR:") &&
           !StringRef(exit.lastOutput).contains("Sanitizer:");
  }

  Exit run(const Flags &flags, StringRef input, const Flags &more,
           function_ref<void(StringRef)> read) {
    auto refuse = [&](Error error) {
      return Exit{W_EXITCODE(1, 0), false, cpuSeconds,
                  llvm::toString(std::move(error))};
    };
    Expected<Command> command = confinedCommand(
        tool, Driver::Stock, flags, testCase.isFromRunLine(), scratch);
    if (!command)
      return refuse(command.takeError());
    llvm::append_range(command->arguments, more);
    command->environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
    Expected<std::optional<Exit>> exit =
        runToEnd(std::move(*command), input, cpuSeconds, read);
    if (!exit)
      return refuse(exit.takeError());
    wasCutShort |= !*exit;
    return exit->value_or(Exit{SIGKILL});
  }
  Exit run(const Flags &flags, const Flags &more = {}) {
    return run(flags, testCase.text, more, [](StringRef) {});
  }

  Remark firstError(const Exit &exit) const {
    std::vector<Remark> errors = readErrors(exit.lastOutput, testCase.name);
    return errors.empty() ? Remark{{}, StringRef(exit.lastOutput).trim().str()}
                          : errors.front();
  }

  /// The flags, the input, a pass or the verifier may have said no.
  void explainRefusal(const Exit &exit, const ActionLog &log,
                      Outcome &outcome) {
    outcome.status = Status::Failure;
    outcome.error = firstError(exit);
    for (const Remark &error : readErrors(exit.lastOutput, testCase.name))
      outcome.allErrors.push_back(error.text);
    auto failsAlike = [&](const Exit &other) {
      return other.waitStatus != 0 && firstError(other) == outcome.error;
    };
    bool expectsErrors = testCase.conditions.expectsErrors;
    if (outcome.error.position.line == 0 &&
        failsAlike(run(testCase.flags, "", {}, [](StringRef) {}))) {
      outcome.status = Status::BadFlags;
    } else if (failsAlike(run(flagsForReading(testCase.flags)))) {
      outcome.status = expectsErrors ? Status::Skipped : Status::BadInput;
      if (expectsErrors)
        outcome.skip = Skip::ExpectsBadInput;
    } else if (!failsAlike(run(testCase.flags, {"--verify-each=false"}))) {
      const Remark &error = outcome.error;
      outcome.verdicts.add(
          Property::Valid,
          expectsErrors
              ? Verdict::skipped(Skip::ExpectsErrors)
              : Verdict{{VerifierError{{{}, error.position}, error.text}}},
          log.atLine(error.position.line));
    }
  }

  const Tool &tool;
  const Case &testCase;
  double cpuSeconds;
  ScratchFolder scratch;
  bool wasCutShort = false;
};

} // namespace

Outcome BlackBox::check(const Case &testCase, CheckRequest request,
                        double cpuSeconds) {
  Outcome outcome = OutsideRuns(tool, testCase, cpuSeconds).check();
  if (!testCase.comparesResults() || !outcome.hasSoundOutput())
    return outcome;
  if (request.wantsInput)
    outcome.output.input = cut(testCase, std::nullopt, cpuSeconds).text;
  outcome.output.printed.text =
      transform(testCase, cpuSeconds, /*isGeneric=*/true);
  return outcome;
}

/// A black box can be stopped only after a pass, by leaving out the rest.
CutReply BlackBox::cut(const Case &testCase, std::optional<CutPoint> point,
                       double cpuSeconds) {
  CutReply reply;
  Case shorter = testCase;
  shorter.flags = flagsForReading(testCase.flags);
  for (Prefix &prefix : prefixesOf(testCase.flags)) {
    CutPoint end{reply.stretches.size()};
    reply.stretches.push_back(
        {.pass = prefix.lastPass, .end = end, .endsPass = true});
    if (point == end) {
      llvm::erase_if(shorter.flags, [&](const std::string &flag) {
        return llvm::is_contained(prefix.flags, flag);
      });
      llvm::append_range(shorter.flags, prefix.flags);
    }
  }
  reply.text = transform(shorter, cpuSeconds, /*isGeneric=*/true);
  return reply;
}

Answer<Reply> BlackBox::exchange(const Case &testCase, TimedRequest request,
                                 unsigned) {
  if (const auto *cutting = std::get_if<CutRequest>(&request.request))
    return cut(testCase, cutting->point, request.cpuSeconds);
  const auto *transforming = std::get_if<TransformRequest>(&request.request);
  if (!transforming)
    return Skip::BlackBox;
  Case printing = testCase;
  printing.flags.insert(printing.flags.begin(), "--mlir-print-debuginfo");
  if (transforming->isGeneric)
    printing.flags.emplace_back("--mlir-print-op-generic");
  return TextReply{OutsideRuns(tool, printing, request.cpuSeconds).print()};
}

} // namespace plumb
