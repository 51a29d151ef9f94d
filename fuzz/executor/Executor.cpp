// A worker that runs a program and its lowered form, and compares them. Its
// pipeline lowers whatever the passes under test have left.
#include "execution/SameResult.h"
#include "fuzz/worker/Server.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/Support/TargetSelect.h"

namespace plumb {

static llvm::Error compare(StringRef before, StringRef after,
                           MLIRContext &context,
                           const MlirOptMainConfig &config, Activity &activity,
                           Findings &findings) {
  std::string error;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (error.empty())
      error = diagnostic.str();
  });
  auto program = parseSourceString<ModuleOp>(before, &context);
  if (!program)
    return llvm::createStringError("mlir-opt cannot read the input: " + error);
  llvm::Expected<execution::Meaning> meaning = execution::findMeaning(*program);
  if (!meaning)
    return meaning.takeError();

  auto lowered = parseSourceString<ModuleOp>(after, &context);
  PassManager passes(&context, ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  if (!lowered || failed(config.setupPassPipeline(passes)) ||
      failed(passes.run(*lowered)))
    return llvm::createStringError("the output does not lower to LLVM: " +
                                   error);
  llvm::Error refusal = execution::checkSameResult(
      *meaning, *lowered, [&] { activity.parsed = true; }, findings);
  if (!refusal || error.empty())
    return refusal;
  llvm::consumeError(std::move(refusal));
  return llvm::createStringError("the output does not lower to LLVM: " + error);
}

Handler makeHandler(DialectRegistry &registry, const MlirOptMainConfig &config,
                    Activity &activity) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto context =
      std::make_shared<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  registerBuiltinDialectTranslation(*context);
  registerLLVMDialectTranslation(*context);
  return [context, &config, &activity](const Request &request, StringRef text) {
    Outcome outcome;
    if (llvm::Error error = compare(text, request.secondText, *context, config,
                                    activity, outcome.findings))
      outcome = {Status::Skipped, {}, {{}, llvm::toString(std::move(error))}};
    return outcome;
  };
}

} // namespace plumb
