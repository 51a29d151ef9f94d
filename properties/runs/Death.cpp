#include "properties/runs/Death.h"

#include "compat/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>

namespace plumb {
using llvm::StringRef;

/// The line in which a failed assertion, LLVM or a sanitizer gave its reason.
static StringRef findLastWords(StringRef output) {
  for (StringRef line : llvm::split(output, '\n'))
    for (StringRef marker :
         {"LLVM ERROR:", "Assertion ", "UNREACHABLE",
          "SUMMARY:", "runtime error:", "std::bad_alloc",
          "free(): ", "malloc(): ", "double free", "corrupted "})
      if (line.contains(marker))
        return line.substr(line.find(marker));
  return {};
}

/// How the tool misused memory, if that is why it died.
static std::optional<Death> classifyMemory(StringRef lastWords,
                                           HeapFault fault) {
  if (fault == HeapFault::UseAfterFree)
    return Death{Death::UseAfterFree};
  if (fault == HeapFault::WriteAfterFree)
    return Death{Death::WriteAfterFree};
  if (fault == HeapFault::Uninitialised)
    return Death{Death::Uninitialised};
  if (lastWords.contains("bad_alloc") || lastWords.contains("out of memory"))
    return Death{Death::OutOfMemory};
  if (lastWords.consume_front("SUMMARY: AddressSanitizer: ") &&
      !lastWords.starts_with("SEGV") &&
      !lastWords.starts_with("stack-overflow"))
    return Death{Death::Sanitizer, lastWords.split(' ').first.str()};
  return std::nullopt;
}

void recognizeAssertion(Finding &crash, Phase phase) {
  auto &death = std::get<Death>(crash.violation);
  StringRef words = death.lastWords;
  bool isAfterFold =
      phase == Phase::Folder && death.frame == "mlir::Operation::fold";
  Death::Cause cause{};
  if (phase == Phase::Pattern && words.contains(compat::nullTypeWords))
    cause = Death::AssertedNullType;
  else if (isAfterFold && words.contains(compat::foldCountWords))
    cause = Death::AssertedFoldCount;
  else if (isAfterFold && words.contains(compat::foldTypeWords))
    cause = Death::AssertedFoldType;
  else
    return;
  crash.property = Property::Contract;
  death = {.cause = cause, .lastWords = words.str()};
}

bool Exit::isOnPurpose() const {
  return !WIFSIGNALED(waitStatus) || WTERMSIG(waitStatus) == SIGABRT;
}

Finding classifyDeath(const Exit &exit, HeapFault fault, std::string frame) {
  int signal = WIFSIGNALED(exit.waitStatus) ? WTERMSIG(exit.waitStatus) : 0;
  if (exit.stalled || signal == SIGPROF)
    return {Property::Hang,
            Death{.cause = exit.stalled ? Death::Stalled : Death::CpuLimit,
                  .cpuLimit = exit.cpuLimit}};

  StringRef lastWords = findLastWords(exit.lastOutput);
  if (lastWords.contains(compat::needsRollbackWords))
    return {Property::Contract,
            Death{.cause = Death::NeedsRollback, .lastWords = lastWords.str()}};

  const char *abbreviation = signal ? sigabbrev_np(signal) : nullptr;
  std::optional<Death> misuse = classifyMemory(lastWords, fault);
  Death death = misuse.value_or(
      Death{Death::Crash,
            abbreviation
                ? "SIG" + std::string(abbreviation)
                : "exit status " + llvm::itostr(WEXITSTATUS(exit.waitStatus))});
  death.frame = std::move(frame);
  death.lastWords = lastWords;
  // A tool that ends on purpose has mostly said why.
  if (!misuse && exit.isOnPurpose()) {
    death.isDeliberate =
        lastWords.empty() || lastWords.starts_with("LLVM ERROR:");
    death.lastError = exit.lastError;
    StringRef output = StringRef(exit.lastOutput).rtrim();
    if (lastWords.empty())
      death.lastWords = output.substr(output.rfind('\n') + 1).take_front(1000);
  }
  return {misuse ? Property::Memory : Property::Crash, std::move(death)};
}

} // namespace plumb
