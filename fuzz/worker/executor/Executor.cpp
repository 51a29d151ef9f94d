// A worker that checks `same-result`. It runs in MLIR's own mlir-opt, and needs
// nothing of the user's tool but its IR in the generic form.
#include "fuzz/protocol/Channel.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/Server.h"
#include "fuzz/worker/executor/Reader.h"
#include "fuzz/worker/executor/SingleOps.h"
#include "properties/ir/Checker.h"
#include "properties/results/SameResult.h"
#include "semantics/foreign/OwnDialects.h"

#include <malloc.h>

namespace plumb {
using namespace mlir;

/// About what Z3 does in a second. The limit is in steps, so that a verdict
/// does not depend on the machine.
static constexpr double solverStepsPerSecond = 2e6;

/// The supervisor hands the question on to the team's tool.
template <typename Asked>
static typename Asked::Reply consult(const Asked &question) {
  std::optional<Reply> reply = send<Reply>(channelFd, Question(question))
                                   ? receive<Reply>(channelFd)
                                   : std::nullopt;
  if (!reply)
    std::_Exit(EXIT_FAILURE);
  return std::get<typename Asked::Reply>(std::move(*reply));
}

namespace {
/// What one comparison leaves to the next.
struct Executor {
  explicit Executor(const Host &host)
      : context(host.registry, MLIRContext::Threading::DISABLED) {
    context.allowUnregisteredDialects();
    context.printOpOnDiagnostic(false);
  }
  CompareReply compare(const CompareRequest &request, double cpuSeconds);
  semantics::FoldingTool *toolFor(const OwnMeanings &own) {
    if (!own.folders)
      return nullptr;
    semantics::FoldingTool &tool = tools[*own.folders];
    tool.fold = consult<semantics::FoldRequest>;
    tool.makeConstants = consult<semantics::ConstantsRequest>;
    return &tool;
  }

  MLIRContext context;
  semantics::Plugins plugins;
  llvm::StringSet<> loaded;
  std::map<std::string, semantics::FoldingTool> tools;
};
} // namespace

/// Whether the module has an op that MLIR does not.
static bool hasForeignOp(ModuleOp module) {
  return module
      .walk(
          [](Operation *op) { return WalkResult(success(op->isRegistered())); })
      .wasInterrupted();
}

CompareReply Executor::compare(const CompareRequest &request,
                               double cpuSeconds) {
  for (const std::string &library : request.own.plugins)
    if (!loaded.contains(library)) {
      if (llvm::Error error = plugins.load(library))
        return {.error = Remark{{}, llvm::toString(std::move(error))}};
      loaded.insert(library);
    }
  std::optional<Remark> error;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (!error && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = Remark{positionOf(diagnostic.getLocation()), diagnostic.str()};
  });
  // A function that was not lowered may call one that was.
  bool verifies = !request.isGenerated && request.own.notLowered.empty();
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
  if (request.own.testsPlugins)
    std::tie(before, after) = makeSingleOps(*before, plugins);
  std::optional<semantics::OwnDialects> own;
  if (!loaded.empty() ||
      (request.own.folders && (hasForeignOp(*before) || hasForeignOp(*after))))
    own.emplace(plugins, toolFor(request.own), *before);
  auto startClock = [&] { limitCpuTime(cpuSeconds); };
  // Only a solver that has lost count of its steps takes this long, and
  // bytecode has a limit of its own.
  auto startProof = [&] { limitCpuTime(30 + (40 * request.solverSeconds)); };
  semantics::Effort effort{
      request.isGenerated ? 12U : 256U, request.isGenerated ? 4'000U : 150'000U,
      static_cast<uint64_t>(request.solverSeconds * solverStepsPerSecond),
      startProof};
  effort.runsLargeCalls = !request.isGenerated;
  if (request.isGenerated && request.isRare) {
    effort.calls = 128;
    effort.steps = 20'000;
  }
  ResultVerdict result = checkSameResult(
      *before, *after,
      {effort, request.target, request.function, request.stimulus,
       request.unlowered,
       request.stimulus && request.stimulus->isCompiled ? effort.willTakeLong
                                                        : startClock,
       own ? &*own : nullptr, request.own.notLowered});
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
  return [executor = std::make_shared<Executor>(host),
          &host](const TimedRequest &timed) -> Reply {
    host.activity.parsed = true;
    return executor->compare(std::get<CompareRequest>(timed.request),
                             timed.cpuSeconds);
  };
}

} // namespace plumb
