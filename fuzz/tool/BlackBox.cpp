#include "fuzz/tool/BlackBox.h"

#include "fuzz/Jobs.h"
#include "fuzz/tool/ActionLog.h"
#include "fuzz/tool/Death.h"
#include "properties/Messages.h"

#include <sys/wait.h>

namespace plumb {
using llvm::StringRef;

Flags flagsForReading(llvm::ArrayRef<std::string> flags) {
  Flags kept;
  for (StringRef flag : flags)
    if (llvm::is_contained({"allow-unregistered-dialect", "load-dialect-plugin",
                            "irdl-file", "no-implicit-module",
                            "mlir-very-unsafe-disable-verifier-on-parsing"},
                           flag.ltrim('-').split('=').first))
      kept.push_back(flag.str());
  return kept;
}

namespace {

class BlackBox {
public:
  BlackBox(const Toolbox &toolbox, const Case &testCase, double cpuSeconds)
      : toolbox(toolbox), testCase(testCase), cpuSeconds(cpuSeconds) {}

  Outcome check() {
    ActionLog log;
    Death logged = run(testCase.flags, testCase.text,
                       {"--log-actions-to=-", "--mlir-disable-threading",
                        "--mlir-print-debuginfo", "--mlir-print-local-scope",
                        "-o", "/dev/null"},
                       [&](StringRef line) { log.read(line); });
    // The log prints IR that is half converted, and that may go wrong in
    // itself.
    Death plain = logged.waitStatus == 0 ? logged : run(testCase.flags);
    Outcome outcome = plain.waitStatus == 0 ? Outcome()
                      : isRefusal(plain)    ? explainRefusal(plain)
                                            : Outcome{Status::Died};
    outcome.conversions.all = log.conversions;
    if (outcome.status == Status::Died) {
      outcome.findings = {classifyDeath(plain, HeapFault::None, {})};
      log.blameDeath(outcome.findings.back());
    } else if (!outcome.findings.empty()) {
      log.blameInvalid(outcome.findings.back());
    }
    return outcome;
  }

  Outcome print() {
    Outcome outcome;
    Death death = run(testCase.flags, testCase.text, {},
                      [&](StringRef line) { (outcome.text += line) += '\n'; });
    if (death.waitStatus != 0)
      return {Status::Failure};
    return outcome;
  }

private:
  static bool isRefusal(const Death &death) {
    return WIFEXITED(death.waitStatus) && WEXITSTATUS(death.waitStatus) == 1 &&
           !StringRef(death.lastOutput).contains("LLVM ERROR:") &&
           !StringRef(death.lastOutput).contains("Sanitizer:");
  }

  Death run(const Flags &flags, StringRef input, const Flags &more,
            llvm::function_ref<void(StringRef)> read) const {
    Command command = toolbox.command(Driver::Stock, flags);
    llvm::append_range(command.arguments, more);
    command.environment.emplace_back("LLVM_DISABLE_SYMBOLIZATION=1");
    llvm::Expected<Death> death = runToEnd(command, input, cpuSeconds, read);
    return death ? *death
                 : Death{W_EXITCODE(1, 0), false, cpuSeconds,
                         llvm::toString(death.takeError())};
  }

  Death run(const Flags &flags, const Flags &more = {}) const {
    return run(flags, testCase.text, more, [](StringRef) {});
  }

  Remark firstError(const Death &death) const {
    std::vector<Remark> errors = readErrors(death.lastOutput, testCase.name);
    return errors.empty() ? Remark{{}, StringRef(death.lastOutput).trim().str()}
                          : errors.front();
  }

  /// The flags, the input, a pass or the verifier may have said no.
  Outcome explainRefusal(const Death &death) const {
    Outcome outcome{Status::Failure, {}, firstError(death)};
    for (const Remark &error : readErrors(death.lastOutput, testCase.name))
      outcome.errors += error.text + "\n";
    auto failsAlike = [&](const Death &other) {
      return other.waitStatus != 0 && firstError(other) == outcome.error;
    };
    bool expectsErrors = testCase.conditions.expectsErrors;
    if (outcome.error.position.line == 0 &&
        failsAlike(run(testCase.flags, "", {}, [](StringRef) {}))) {
      outcome.status = Status::BadInput;
      outcome.flagsRefused = true;
    } else if (failsAlike(run(flagsForReading(testCase.flags)))) {
      outcome.status = expectsErrors ? Status::Skipped : Status::BadInput;
    } else if (!expectsErrors &&
               !failsAlike(run(testCase.flags, {"--verify-each=false"}))) {
      outcome.findings = {fromVerifierError(outcome.error)};
    }
    return outcome;
  }

  const Toolbox &toolbox;
  const Case &testCase;
  double cpuSeconds;
};

} // namespace

Outcome runBlackBox(const Toolbox &toolbox, const Case &testCase,
                    const Request &request) {
  // Starting the tool is part of each run.
  constexpr double secondsToStart = 0.25;
  Case adapted = testCase;
  if (request.wantsOutput)
    adapted.flags.insert(adapted.flags.begin(), "--mlir-print-debuginfo");
  BlackBox box(toolbox, adapted, std::max(request.cpuSeconds, secondsToStart));
  Outcome outcome = request.wantsOutput ? box.print() : box.check();
  return wasInterrupted() ? Outcome{Status::Skipped} : outcome;
}

} // namespace plumb
