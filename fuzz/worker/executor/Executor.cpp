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

/// A copy before each write keeps the meaning of tensors, with no analysis to
/// trust.
static constexpr StringLiteral defaultLowering =
    "convert-tensor-to-linalg,"
    "one-shot-bufferize{bufferize-function-boundaries copy-before-write "
    "allow-unknown-ops allow-return-allocs-from-loops "
    "function-boundary-type-conversion=identity-layout-map},"
    "convert-bufferization-to-memref,convert-linalg-to-loops,convert-complex-"
    "to-standard";

static LogicalResult lowerByDefault(ModuleOp module, bool isInput) {
  // A script is no part of the program.
  module.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (op->getName().getDialectNamespace() != "transform")
      return WalkResult::advance();
    op->dropAllUses();
    op->erase();
    return WalkResult::skip();
  });
  PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  // The loops would hide that the shapes of an op's operands do not agree.
  std::string pipeline =
      std::string("convert-elementwise-to-linalg,") +
      (isInput ? "generate-runtime-verification{verbose-level=0}," : "") +
      defaultLowering.str();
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
