#include "fuzz/InProcess.h"

#include "fuzz/sources/GeneratedCase.h"
#include "fuzz/worker/CaseRunner.h"
#include "generators/scenario/Dialect.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

/// MLIR is not instrumented, and keeps much until the process ends.
extern "C" const char *sanitizerDefaults() asm("__asan_default_options");
const char *sanitizerDefaults() {
  return "allow_user_poisoning=0:detect_leaks=0";
}

namespace plumb {

namespace {
struct Checker {
  Checker() : runner(registry, makeConfig(), activity) {
    registry.insert<scn::ScnDialect, func::FuncDialect>();
  }

  static MlirOptMainConfig makeConfig() {
    return MlirOptMainConfig().setPassPipelineSetupFn([](PassManager &passes) {
      passes.addPass(scn::createConvertPass());
      return success();
    });
  }

  DialectRegistry registry;
  Activity activity;
  CaseRunner runner;
};
} // namespace

CheckedCase checkChoices(ArrayRef<uint8_t> bytes,
                         const gen::GeneratorOptions &options) {
  static Checker checker;
  gen::Choices choices(bytes);
  Case testCase = generateCase(choices, options).testCase;
  Outcome outcome =
      checker.runner.run({testCase.name, testCase.conditions, /*cpuSeconds=*/0,
                          /*reuseContext=*/true},
                         testCase.text);
  return {std::move(testCase), std::move(outcome)};
}

std::string CheckedCase::describe() const {
  std::string text;
  for (const Finding &finding : outcome.findings)
    text +=
        llvm::formatv("line {0}: [{1}] {2}\n", finding.message.position.line,
                      finding.property, finding.message.text);
  if (outcome.findings.empty())
    text += outcome.brokenRule.text + outcome.error.text + "\n";
  return text + testCase.text;
}

void abortOnFinding(const CheckedCase &checked) {
  if (checked.passed())
    return;
  llvm::errs() << checked.describe();
  std::abort();
}

} // namespace plumb
