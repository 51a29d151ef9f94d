#include "fuzz/worker/CaseRunner.h"

#include "generators/scenario/Plan.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/ParseUtilities.h"
#include "properties/Interposers.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {

CaseRunner::CaseRunner(DialectRegistry &registry, Activity &activity)
    : registry(registry), activity(activity),
      config(MlirOptMainConfig::createFromCLOptions()),
      onEngine(isEngineLoaded()) {}

Outcome CaseRunner::run(const Request &request, StringRef text) {
  if (!context || !request.reuseContext) {
    context = std::make_unique<MLIRContext>(registry,
                                            MLIRContext::Threading::DISABLED);
    context->allowUnregisteredDialects(
        config.shouldAllowUnregisteredDialects());
    // Printing an op would follow whatever dangles from it.
    context->printOpOnDiagnostic(false);
  }
  setenv("PLUMB_ENGINE_OPTIONS", request.conditions.engineOptions.c_str(), 1);

  Outcome outcome;
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
        outcome.error.text.empty())
      outcome.error = {positionOf(diagnostic.getLocation()), diagnostic.str()};
  });
  outcome.status = runPipeline(request, text, outcome);
  return outcome;
}

Status CaseRunner::runPipeline(const Request &request, StringRef text,
                               Outcome &outcome) {
  const Conditions &conditions = request.conditions;
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(text, request.name), SMLoc());
  FallbackAsmResourceMap resources;
  ParserConfig parsing(context.get(), config.shouldVerifyOnParsing(),
                       &resources);
  OwningOpRef<Operation *> root = parseSourceFileForTool(
      sources, parsing, !config.shouldUseExplicitModule());
  if (!root)
    return conditions.expectsErrors ? Status::Skipped : Status::BadInput;
  if (root.get()->hasAttr(scn::planAttrName) && !scn::Plan::read(*root))
    return Status::BadInput;
  if (!onEngine && scn::Plan::isBeyondStock(*root))
    return Status::Skipped;

  activity.parsed = true;
  PassManager passes(root.get()->getName(), PassManager::Nesting::Implicit);
  if (failed(config.setupPassPipeline(passes)))
    return Status::BadInput;
  bool expectValid = !conditions.expectsErrors && config.shouldVerifyPasses() &&
                     config.shouldVerifyOnParsing();
  Probe probe(passes,
              {conditions.rollback, conditions.bare, expectValid, onEngine},
              activity);
  LogicalResult result = passes.run(*root);

  outcome.findings = probe.observations().findings;
  outcome.patterns = probe.observations().patterns;
  outcome.unpromised = probe.observations().unpromised;
  if (probe.foundDanglingUse())
    llvm::BuryPointer(root.release());
  return succeeded(result) ? Status::Success : Status::Failure;
}

} // namespace plumb
