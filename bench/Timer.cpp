// A worker that times the tool's pass pipeline, as mlir-opt would run it but
// without the verifier.
#include "fuzz/worker/Server.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/ParseUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "properties/Evidence.h"
#include "properties/ThroughCasts.h"
#include "properties/interpose/Interposers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SourceMgr.h"

#include <chrono>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace plumb {
namespace {

template <typename Work>
uint64_t nanosecondsOf(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start)
      .count();
}

/// Sums the fields of the engine's remarks, and keeps the first error.
void note(Diagnostic &diagnostic, Outcome &outcome) {
  std::string text = diagnostic.str();
  if (StringRef fields = text; fields.consume_front("engine statistics: ")) {
    for (StringRef field : llvm::split(fields, ' '))
      if (uint64_t number = 0;
          llvm::to_integer(field.split('=').second, number))
        outcome.measures[field.split('=').first.str()] += number;
  } else if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
             outcome.error.text.empty()) {
    outcome.error = {positionOf(diagnostic.getLocation()), text};
  }
}

Status measure(const Request &request, StringRef text, MLIRContext &context,
               const MlirOptMainConfig &config, Activity &activity,
               Outcome &outcome) {
  context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(text, request.name), SMLoc());
  OwningOpRef<Operation *> root;
  outcome.measures["parse_ns"] = nanosecondsOf([&] {
    root = parseSourceFileForTool(sources, &context,
                                  !config.shouldUseExplicitModule());
  });
  if (!root)
    return Status::BadInput;
  activity.parsed = true;
  PassManager passes(root.get()->getName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(false);
  if (failed(config.setupPassPipeline(passes)))
    return Status::BadInput;
  // Loading dialects is set-up.
  DialectRegistry dependencies;
  passes.getDependentDialects(dependencies);
  context.appendDialectRegistry(dependencies);
  for (StringRef name : dependencies.getDialectNames())
    context.getOrLoadDialect(name);
  root.get()->walk([&](Operation *) { ++outcome.ops; });

  bool passed = false;
  // For `perf report --comm=passes`.
  prctl(PR_SET_NAME, "passes");
  outcome.measures["pass_ns"] =
      nanosecondsOf([&] { passed = succeeded(passes.run(*root)); });
  prctl(PR_SET_NAME, "set-up");
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  outcome.measures["peak_bytes"] = usage.ru_maxrss * 1024;
  uint64_t &casts = outcome.measures["casts_in_output"];
  root.get()->walk([&](Operation *op) { casts += isCast(op); });
  if (!request.reuseContext)
    llvm::BuryPointer(root.release());
  return passed ? Status::Success : Status::Failure;
}

} // namespace

Handler makeHandler(DialectRegistry &registry, const MlirOptMainConfig &config,
                    Activity &activity) {
  auto context = std::make_shared<MLIRContext>(registry);
  return [context, &config, &activity](const Request &request, StringRef text) {
    setenv("PLUMB_ENGINE_OPTIONS", request.conditions.engineOptions.c_str(), 1);
    overrideRollback(request.conditions.rollback);
    Outcome outcome;
    ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
      note(diagnostic, outcome);
    });
    outcome.status =
        measure(request, text, *context, config, activity, outcome);
    return outcome;
  };
}

} // namespace plumb
