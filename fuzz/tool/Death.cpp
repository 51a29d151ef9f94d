#include "fuzz/tool/Death.h"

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

/// Without its parameters, and a template's arguments and result.
static std::string nameOfFunction(const std::string &mangled) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction())
    return mangled;
  using Text = std::unique_ptr<char, decltype(&free)>;
  Text scope(demangler.getFunctionDeclContextName(nullptr, nullptr), free),
      name(demangler.getFunctionBaseName(nullptr, nullptr), free);
  return (StringRef(scope.get()) + "::" + StringRef(name.get())).str();
}

Finding classifyDeath(const Death &death, HeapFault fault,
                      const Frames &frames) {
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
  Finding finding = classifyMemory(lastWords, fault)
                        .value_or(Finding{property::crash.str(),
                                          cause,
                                          {{}, "the worker died of " + cause}});
  // A write is noticed long after, in whatever frees a block next.
  auto top = llvm::find_if(frames, [](const Frame &frame) {
    return frame.function.starts_with("_ZN4mlir") ||
           frame.function.starts_with("_ZNK4mlir");
  });
  if (top != frames.end() && fault != HeapFault::WriteAfterFree)
    finding.frame = nameOfFunction(top->function);
  if (!finding.frame.empty())
    finding.message.text += " in " + finding.frame;
  if (!lastWords.empty())
    finding.notes.push_back({{}, lastWords.str()});
  return finding;
}

namespace {
/// What lies on the stack above the innermost proxy or conversion.
enum class Callee : uint8_t { Unknown, Driver, Converter, Target, Folder };
} // namespace

static Callee findCallee(const Frames &frames) {
  Callee callee = Callee::Unknown;
  for (const Frame &frame : frames) {
    StringRef name = frame.function;
    if (name.contains("5plumb12PatternWatch10runPattern") ||
        name.contains("5plumb5Probe9runDriver"))
      break;
    if (name.starts_with("_ZNK4mlir13TypeConverter"))
      return Callee::Converter;
    if (name.starts_with("_ZNK4mlir16ConversionTarget"))
      return Callee::Target;
    if (name.starts_with("_ZN4mlir9Operation4fold"))
      return Callee::Folder;
    if (name.contains("29ConversionPatternRewriterImpl") ||
        name.contains("5plumb6engine"))
      callee = Callee::Driver;
  }
  return callee;
}

static void place(Finding &finding, const Site &site) {
  finding.message.position = {site.file.view().str(), site.line, site.column};
  finding.pattern = site.pattern.view();
  finding.op = site.op.view();
}

void blameDeath(Finding &finding, const Activity &activity,
                const Frames &frames) {
  place(finding, activity.running);
  finding.pass = activity.pass.view();
  finding.rollback = activity.rollbackMode();
  auto blame = [&](StringRef culprit, bool isProven, StringRef evidence = {}) {
    finding.culprit = culprit;
    finding.isProven = isProven;
    if (!evidence.empty())
      finding.notes.push_back({{}, evidence.str()});
  };
  if (finding.property == property::contract)
    return blame(culprit::pattern, true);
  if (activity.phase == Phase::Conversion || finding.pass.empty())
    return;

  // More than any lowering needs, and far less than a loop reaches.
  constexpr unsigned endlessDepth = 200, endlessCalls = 10'000;
  // Where the clock stopped a loop says little.
  bool isHang = finding.property == property::hang;
  Callee callee = findCallee(frames);
  bool inPattern = activity.phase == Phase::Pattern &&
                   callee != Callee::Driver && !activity.isDriversPattern;
  if (inPattern && activity.injection == Injection::NotYet)
    return blame(culprit::pattern, !activity.ranDriver);
  if (activity.phase == Phase::Verifier && !finding.pattern.empty())
    return blame(culprit::pattern, true,
                 "the verifier was looking at an op that the pattern had made");
  if (!activity.offender.pattern.view().empty()) {
    place(finding, activity.offender);
    return blame(culprit::pattern, true,
                 "before that, " + activity.offence.view().str());
  }
  if (activity.phase == Phase::Verifier)
    return blame(finding.rollback ? "" : StringRef(culprit::pass), false,
                 "the verifier was looking at the output");
  if (activity.phase == Phase::Pass)
    return blame(culprit::pass, true);
  if (activity.depth > endlessDepth || activity.calls > endlessCalls)
    return blame(culprit::pattern, true,
                 "the rewriting does not come to an end");
  if (!isHang && callee == Callee::Converter)
    return blame(culprit::pattern, false, "the type converter was running");
  if (!isHang && callee == Callee::Target)
    return blame(activity.depth ? culprit::pattern : culprit::pass, false,
                 "the target's legality callback was running");
  if (!isHang && callee == Callee::Folder)
    return blame(culprit::pattern, false, "an op's folder was running");
  if (activity.phase == Phase::RewriterCall && !activity.isDriversPattern &&
      !isHang)
    return blame(culprit::pattern, false,
                 "the pattern had called the rewriter");
  if (isHang && activity.isFolding)
    finding.frame = "folding";
  blame(culprit::driver, false);
}

} // namespace plumb
