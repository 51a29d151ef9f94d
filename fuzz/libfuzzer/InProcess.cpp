#include "fuzz/libfuzzer/InProcess.h"

#include "fuzz/protocol/GeneratedCase.h"
#include "fuzz/worker/CaseRunner.h"
#include "generators/ConvertPass.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "properties/findings/Wording.h"
#include "scenario/Dialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <dlfcn.h>
#include <sys/mman.h>

/// MLIR is not instrumented, and keeps much until the process ends.
extern "C" const char *sanitizerDefaults() asm("__asan_default_options");
const char *sanitizerDefaults() {
  return "allow_user_poisoning=0:detect_leaks=0";
}

namespace plumb {

namespace {
struct Checker {
  Checker() { registry.insert<scn::ScnDialect, func::FuncDialect>(); }

  static MlirOptMainConfig makeConfig() {
    return MlirOptMainConfig().setPassPipelineSetupFn([](PassManager &passes) {
      passes.addPass(scn::createConvertPass());
      return success();
    });
  }

  DialectRegistry registry;
  Activity activity;
  Host host{registry, makeConfig(), activity};
  Parser parser{host};
  CaseRunner runner{parser};
};
} // namespace

/// For the supervisor that started this fuzzer, if one did.
static void count(Verdicts verdicts) {
  static auto *counts = []() -> VerdictCounts * {
    int fd = -1;
    if (!llvm::to_integer(StringRef(getenv(verdictsVariable)), fd))
      return nullptr;
    void *shared = mmap(nullptr, sizeof(VerdictCounts), PROT_READ | PROT_WRITE,
                        MAP_SHARED, fd, 0);
    return shared == MAP_FAILED ? nullptr
                                : static_cast<VerdictCounts *>(shared);
  }();
  static const bool isSanitized = dlsym(RTLD_DEFAULT, "__asan_init");
  verdicts.add(Property::Memory, isSanitized
                                     ? Verdict()
                                     : Verdict::skipped(Skip::SilentHeapHook));
  if (counts)
    counts->add(verdicts);
}

CheckedCase checkChoices(ArrayRef<uint8_t> bytes,
                         const gen::GeneratorOptions &options) {
  static Checker checker;
  gen::Choices choices(bytes);
  GeneratedCase made = generateCase(choices, options);
  CheckReply reply = checker.runner.run({{"<generated>", made.scenario.text},
                                         made.conditions,
                                         /*reusesContext=*/true});
  // One with a finding is run again, and counted then.
  if (reply.findings().empty())
    count(reply.verdicts);
  return {std::move(made.scenario.text), std::move(reply)};
}

std::string CheckedCase::describe() const {
  std::string lines;
  for (const Finding &finding : reply.findings()) {
    Remark message = wordingOf(finding.violation).message;
    lines += llvm::formatv("line {0}: [{1}] {2}\n", message.position.line,
                           nameOf(finding.property), message.text);
  }
  if (lines.empty())
    lines = reply.brokenRule.text + reply.error.text + "\n";
  return lines + text;
}

void abortOnFinding(const CheckedCase &checked) {
  if (checked.passed())
    return;
  llvm::errs() << checked.describe();
  std::abort();
}

} // namespace plumb
