// A worker that runs a program and its lowered form, and compares them. Its
// pipeline lowers whatever the passes under test have left.
#include "fuzz/worker/Server.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "properties/results/SameResult.h"
#include "llvm/Support/TargetSelect.h"

namespace plumb {

static Verdict compare(const CompareRequest &request, MLIRContext &context,
                       const Host &host) {
  auto program = parseSourceString<ModuleOp>(request.before, &context);
  if (!program)
    return Verdict::skipped(Skip::Unreadable);
  std::variant<Meaning, Skip> meaning = findMeaning(*program);
  if (const Skip *skip = std::get_if<Skip>(&meaning))
    return Verdict::skipped(*skip);

  auto lowered = parseSourceString<ModuleOp>(request.after, &context);
  PassManager passes(&context, ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  if (!lowered || failed(host.config.setupPassPipeline(passes)) ||
      failed(passes.run(*lowered)))
    return Verdict::skipped(Skip::NotLowered);
  return checkSameResult(std::get<Meaning>(meaning), *lowered,
                         [&] { host.activity.parsed = true; });
}

Handler makeHandler(const Host &host) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto context = std::make_shared<MLIRContext>(
      host.registry, MLIRContext::Threading::DISABLED);
  registerBuiltinDialectTranslation(*context);
  registerLLVMDialectTranslation(*context);
  return [context, &host](const TimedRequest &timed) -> Reply {
    CompareReply reply;
    ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
      if (reply.error.empty())
        reply.error = diagnostic.str();
    });
    reply.verdict =
        compare(std::get<CompareRequest>(timed.request), *context, host);
    return reply;
  };
}

} // namespace plumb
