#include "fuzz/Death.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>

namespace plumb {
using llvm::StringRef;

/// The line in which a failed assertion, LLVM or a sanitizer gave its reason.
static StringRef findLastWords(StringRef output) {
  for (StringRef line : llvm::split(output, '\n'))
    for (StringRef marker : {"LLVM ERROR:", "Assertion ", "UNREACHABLE",
                             "SUMMARY:", "runtime error:", "std::bad_alloc"})
      if (line.contains(marker))
        return line.substr(line.find(marker));
  return {};
}

/// How the worker misused memory, if that is why it died.
static std::optional<Finding> classifyMemory(StringRef lastWords,
                                             HeapFault fault) {
  auto found = [](StringRef kind, StringRef message) {
    return Finding{property::memory.str(), kind.str(), {{}, message.str()}};
  };
  if (fault == HeapFault::UseAfterFree)
    return found("use-after-free", "freed memory was read");
  if (fault == HeapFault::WriteAfterFree)
    return found("write-after-free", "freed memory was written to");
  if (fault == HeapFault::Uninitialised)
    return found("uninitialised", "uninitialised memory was read");
  if (lastWords.contains("bad_alloc") || lastWords.contains("out of memory"))
    return found("limit", "the case ran out of memory");
  if (lastWords.consume_front("SUMMARY: AddressSanitizer: ") &&
      !lastWords.starts_with("SEGV") &&
      !lastWords.starts_with("stack-overflow"))
    return found(lastWords.split(' ').first, "AddressSanitizer objected");
  return std::nullopt;
}

static Finding classify(const Death &death, const Activity &activity) {
  int signal = WIFSIGNALED(death.waitStatus) ? WTERMSIG(death.waitStatus) : 0;
  if (death.stalled)
    return {
        property::hang.str(), "stalled", {{}, "the case stopped responding"}};
  if (signal == SIGPROF)
    return {property::hang.str(),
            "cpu-limit",
            {{},
             llvm::formatv("the case did not end within {0:f1} s of CPU time",
                           death.cpuLimit)}};

  StringRef lastWords = findLastWords(death.lastOutput);
  // Stock aborts by design on a pattern that needs rollback when that is off.
  if (lastWords.contains("produced IR that could not be legalized"))
    return {property::contract.str(),
            "needs-rollback",
            {{}, "a pattern needs rollback, which is off: " + lastWords.str()}};

  const char *abbreviation = signal ? sigabbrev_np(signal) : nullptr;
  std::string cause =
      abbreviation
          ? "SIG" + std::string(abbreviation)
          : "exit status " + llvm::itostr(WEXITSTATUS(death.waitStatus));
  Finding finding = classifyMemory(lastWords, activity.heapFault)
                        .value_or(Finding{property::crash.str(),
                                          cause,
                                          {{}, "the worker died of " + cause}});
  // A write is noticed long after, in whatever frees a block next.
  std::string function = llvm::demangle(activity.frame.view());
  if (activity.heapFault != HeapFault::WriteAfterFree)
    finding.frame = StringRef(function).split('(').first;
  if (!finding.frame.empty())
    finding.message.text += " in " + finding.frame;
  if (!lastWords.empty())
    finding.notes.push_back({{}, lastWords.str()});
  return finding;
}

Finding explainDeath(const Death &death, const Activity &activity) {
  Finding finding = classify(death, activity);
  finding.message.position = {activity.file.view().str(), activity.line,
                              activity.column};
  finding.pass = activity.pass.view();
  finding.pattern = activity.pattern.view();
  finding.op = activity.op.view();
  finding.rollback = activity.rollbackMode();
  return finding;
}

} // namespace plumb
