// A worker that checks `same-result`. It runs in MLIR's own mlir-opt, and needs
// nothing of the user's tool but its IR in the generic form.
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/Server.h"
#include "fuzz/worker/executor/Reader.h"
#include "properties/ir/Checker.h"
#include "properties/results/SameResult.h"

#include <malloc.h>

namespace plumb {
using namespace mlir;

/// About what Z3 does in a second. The limit is in steps, so that a verdict
/// does not depend on the machine.
static constexpr double solverStepsPerSecond = 2e6;

static CompareReply compare(const CompareRequest &request, MLIRContext &context,
                            double cpuSeconds) {
  std::optional<Remark> error;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (!error && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = Remark{positionOf(diagnostic.getLocation()), diagnostic.str()};
  });
  bool verifies = !request.isGenerated;
  OwningOpRef<ModuleOp> before = readModule(request.before.text,
                                            {request.before.name, verifies,
                                             request.mayBeForeign},
                                            context),
                        after = readModule(request.after.text,
                                           {request.after.name,
                                            verifies && !request.stimulus,
                                            request.mayBeForeign},
                                           context);
  if (!before || !after)
    return {Verdict::skipped(Skip::Unreadable), {}, error};
  auto startClock = [&] { limitCpuTime(cpuSeconds); };
  // Only a solver that has lost count of its steps takes this long, and
  // bytecode
  // has a limit of its own.
  auto startProof = [&] { limitCpuTime(30 + (40 * request.solverSeconds)); };
  semantics::Effort effort{
      request.isGenerated ? 12U : 256U, request.isGenerated ? 4'000U : 150'000U,
      static_cast<uint64_t>(request.solverSeconds * solverStepsPerSecond),
      startProof};
  effort.runsLargeCalls = !request.isGenerated;
  ResultVerdict result = checkSameResult(
      *before, *after,
      {effort, request.target, request.function, request.stimulus,
       request.unlowered,
       request.stimulus && request.stimulus->isCompiled ? effort.willTakeLong
                                                        : startClock});
  return {std::move(result.verdict),
          std::move(result.counts),
          {},
          request.wantsRemarks ? std::move(result.remarks)
                               : std::vector<Remark>()};
}

Handler makeHandler(const Host &host) {
  // Each question to Z3 takes tens of megabytes. If they went back to the
  // kernel each time, most of the work would be page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 384 << 20);
  auto context = std::make_shared<MLIRContext>(
      host.registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return [context, &host](const TimedRequest &timed) -> Reply {
    host.activity.parsed = true;
    return compare(std::get<CompareRequest>(timed.request), *context,
                   timed.cpuSeconds);
  };
}

} // namespace plumb
