// A worker that times the tool's pass pipeline, as mlir-opt would run it but
// without the verifier.
#include "bench/timer/Figures.h"
#include "bench/timer/Measured.h"
#include "compat/Engine.h"
#include "fuzz/worker/Server.h"
#include "mlir/Tools/ParseUtilities.h"
#include "probe/hooks/Hooks.h"
#include "properties/ir/ThroughCasts.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SourceMgr.h"

#include <sys/prctl.h>
#include <sys/resource.h>

namespace plumb {
namespace {

/// Sums the fields of the engine's remarks, and keeps the first error.
void note(Diagnostic &diagnostic, TimeReply &reply) {
  std::string text = diagnostic.str();
  if (StringRef fields = text; fields.consume_front("engine statistics: ")) {
    addMeasures(fields, reply);
  } else if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
             !reply.error) {
    reply.error = Remark{positionOf(diagnostic.getLocation()), text};
  }
}

/// Returns whether the pipeline succeeded.
bool measure(const TimeRequest &request, MLIRContext &context, const Host &host,
             TimeReply &reply) {
  const MlirOptMainConfig &config = host.config;
  context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(request.input.text, request.input.name),
      SMLoc());
  OwningOpRef<Operation *> root;
  reply.measures["parse_ns"] = plumbMeasured([&] {
    root = parseSourceFileForTool(sources, &context,
                                  !config.shouldUseExplicitModule());
  });
  if (!root)
    return false;
  host.activity.parsed = true;
  PassManager passes(root.get()->getName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(false);
  if (failed(config.setupPassPipeline(passes)))
    return false;
  // Loading dialects is set-up.
  DialectRegistry dependencies;
  passes.getDependentDialects(dependencies);
  context.appendDialectRegistry(dependencies);
  for (StringRef name : dependencies.getDialectNames())
    context.getOrLoadDialect(name);
  root.get()->walk([&](Operation *) { ++reply.ops; });

  bool passed = false;
  // For `perf report --comm=passes`.
  prctl(PR_SET_NAME, "passes");
  reply.measures["pass_ns"] =
      plumbMeasured([&] { passed = succeeded(passes.run(*root)); });
  prctl(PR_SET_NAME, "set-up");
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  reply.measures["peak_bytes"] = usage.ru_maxrss * 1024;
  uint64_t &casts = reply.measures["casts_in_output"];
  uint64_t &ops = reply.measures["ops_in_output"];
  root.get()->walk([&](Operation *op) {
    ++ops;
    casts += isCast(op);
  });
  if (!request.freesIR)
    llvm::BuryPointer(root.release());
  return passed;
}

} // namespace

Handler makeHandler(const Host &host) {
  return [&host, context = std::shared_ptr<MLIRContext>()](
             const TimedRequest &timed) mutable -> Reply {
    // A context's threads would not survive the fork.
    if (!context)
      context = std::make_shared<MLIRContext>(host.registry);
    const auto &request = std::get<TimeRequest>(timed.request);
    compat::EngineOptions options(request.engineOptions);
    overrideRollback(request.rollback);
    TimeReply reply;
    ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
      note(diagnostic, reply);
    });
    if (measure(request, *context, host, reply))
      reply.error.reset();
    else
      reply.error = reply.error.value_or(Remark{{}, "the pipeline failed"});
    return reply;
  };
}

} // namespace plumb
