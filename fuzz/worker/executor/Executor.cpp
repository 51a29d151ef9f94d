// A worker that checks `same-result`. It runs in MLIR's own mlir-opt, and needs
// nothing of the user's tool but its IR in the generic form.
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/Server.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "properties/results/SameResult.h"

namespace plumb {
using namespace mlir;

static LogicalResult lowerByDefault(ModuleOp module, bool isInput) {
  bool hasCall = false;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    hasCall |= op->getName().getStringRef() == "func.call";
    if (op->getName().getDialectNamespace() != "transform")
      return WalkResult::advance();
    // A script is no part of the program.
    op->dropAllUses();
    op->erase();
    return WalkResult::skip();
  });
  std::string pipeline = "convert-elementwise-to-linalg,";
  // The loops would hide that the shapes of an op's operands do not agree.
  if (isInput)
    pipeline += "generate-runtime-verification{verbose-level=0},";
  pipeline += "convert-tensor-to-linalg,one-shot-bufferize{bufferize-function-"
              "boundaries allow-unknown-ops allow-return-allocs-from-loops "
              "function-boundary-type-conversion=identity-layout-map";
  // With this there is no analysis to trust, but it crashes on a call.
  if (!hasCall)
    pipeline += " copy-before-write";
  pipeline += "},convert-linalg-to-loops,convert-complex-to-standard";
  PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  return success(succeeded(parsePassPipeline(pipeline, passes)) &&
                 succeeded(passes.run(module)));
}

static OwningOpRef<ModuleOp> read(StringRef text, MLIRContext &context,
                                  bool verifies) {
  auto module =
      parseSourceString<ModuleOp>(text, ParserConfig(&context, verifies));
  // What a user's lowering leaves between two of its own types is gone with
  // these.
  SmallVector<UnrealizedConversionCastOp> casts;
  if (module && text.contains("unrealized_conversion_cast"))
    module->walk(
        [&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  if (!casts.empty())
    reconcileUnrealizedCasts(casts);
  return module;
}

static CompareReply compare(const CompareRequest &request, MLIRContext &context,
                            double cpuSeconds) {
  OwningOpRef<ModuleOp> before = read(request.before, context,
                                      /*verifies=*/!request.isGenerated),
                        after = read(request.after, context,
                                     /*verifies=*/!request.isGenerated &&
                                         !request.stimulus);
  if (!before || !after)
    return {Verdict::skipped(Skip::Unreadable)};
  auto startClock = [&] { limitCpuTime(cpuSeconds); };
  // The solver is asked up to three things.
  auto startProof = [&] { limitCpuTime(1 + (3 * request.solverSeconds)); };
  semantics::Effort effort{request.isGenerated ? 12U : 256U,
                           request.isGenerated ? 4'000U : 150'000U,
                           request.solverSeconds, startProof};
  ResultVerdict result = checkSameResult(
      *before, *after,
      {effort, request.indexWidth, request.function, request.stimulus,
       request.unlowered, lowerByDefault, startClock});
  return {std::move(result.verdict), std::move(result.counts)};
}

Handler makeHandler(const Host &host) {
  auto context = std::make_shared<MLIRContext>(
      host.registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  return [context, &host](const TimedRequest &timed) -> Reply {
    host.activity.parsed = true;
    return compare(std::get<CompareRequest>(timed.request), *context,
                   timed.cpuSeconds);
  };
}

} // namespace plumb
