#include "fuzz/supervisor/tool/OutsideRuns.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/tool/Confinement.h"

#include <sys/wait.h>

namespace plumb {

static Flags flagsForLog() {
  return {"--log-actions-to=-",
          "--mlir-disable-threading",
          "--mlir-print-debuginfo",
          "--mlir-print-local-scope",
          "-o",
          "/dev/null"};
}

bool isRefusal(const Exit &exit) {
  return WIFEXITED(exit.waitStatus) && WEXITSTATUS(exit.waitStatus) == 1 &&
         !StringRef(exit.lastOutput).contains("LLVM ERROR:") &&
         !StringRef(exit.lastOutput).contains("Sanitizer:");
}

void concludeFromOutside(const Flags &flags, Outcome &outcome) {
  Verdicts &verdicts = outcome.verdicts;
  bool verifies = llvm::none_of(flags, [](StringRef flag) {
    return nameOfFlag(flag) == "verify-each" &&
           (flag.ends_with("=0") || flag.ends_with_insensitive("=false"));
  });
  if (outcome.status == Status::Success)
    verdicts.add(Property::Valid,
                 verifies ? Verdict() : Verdict::skipped(Skip::VerifierOff));
  if (outcome.status != Status::Died)
    for (Property property : {Property::Crash, Property::Hang})
      verdicts.hold(property);
  verdicts.skip(conversionProperties, Skip::BlackBox);
  verdicts.skip(
      {Property::DanglingUse, Property::Deterministic, Property::Memory},
      Skip::BlackBox);
}

std::string OutsideRuns::findDeadlyPass() {
  if (run(flagsForReading(testCase.flags)).waitStatus != 0)
    return {};
  std::vector<Prefix> prefixes = prefixesOf(testCase.flags);
  std::erase_if(prefixes,
                [](const Prefix &prefix) { return !runsPass({prefix.alone}); });
  for (Prefix &prefix : prefixes) {
    llvm::append_range(prefix.flags, flagsForReading(testCase.flags));
    if (&prefix == &prefixes.back() || run(prefix.flags).waitStatus != 0)
      return prefix.lastPass;
  }
  return {};
}

Outcome OutsideRuns::check() {
  ActionLog log;
  bool hasHelp = false;
  Exit logged =
      run(testCase.flags, testCase.text, flagsForLog(), [&](StringRef line) {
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
  if (isRefusal(plain)) {
    explainRefusal(plain, log, outcome);
  } else if (plain.waitStatus != 0) {
    outcome.status = Status::Died;
    Finding death = classifyDeath(plain);
    death.evidence = log.atDeath();
    if (!log.ranPass)
      death.evidence = {.pass = findDeadlyPass(), .formerPass = ""};
    for (Property other : {Property::Valid, Property::Crash, Property::Hang})
      if (other != death.property)
        verdicts.skip(other, Skip::Died);
    verdicts.add(std::move(death));
    acceptRefusal(plain, tool.refusal, outcome);
  }
  if (wasCutShort)
    return {CheckReply::skipped(reasonToStop())};
  if (!outcome.skip && !outcome.isRefused())
    concludeFromOutside(testCase.flags, outcome);
  return outcome;
}

OutsideRuns::Printed OutsideRuns::print(const Flags &flags, StringRef input) {
  std::string text;
  Exit exit =
      run(flags, input, {}, [&](StringRef line) { (text += line) += '\n'; });
  return {std::move(exit), std::move(text)};
}

ActionLog OutsideRuns::log(const Flags &flags, StringRef input) {
  ActionLog log;
  run(flags, input, flagsForLog(), [&](StringRef line) { log.read(line); });
  return log;
}

Exit OutsideRuns::run(const Flags &flags, StringRef input, const Flags &more,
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
      tool.run(std::move(*command), input, cpuSeconds, read);
  if (!exit)
    return refuse(exit.takeError());
  wasCutShort |= !*exit;
  return exit->value_or(Exit{SIGKILL});
}

Remark OutsideRuns::firstError(const Exit &exit) const {
  std::vector<Remark> errors = readErrors(exit.lastOutput, testCase.name);
  return errors.empty() ? Remark{{}, StringRef(exit.lastOutput).trim().str()}
                        : errors.front();
}

void OutsideRuns::explainRefusal(const Exit &exit, const ActionLog &log,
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

} // namespace plumb
