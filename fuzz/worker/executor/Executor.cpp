// A worker that checks `same-result`. It runs in MLIR's own mlir-opt, and needs
// nothing of the user's tool but its IR in the generic form. It also edits the
// cases of a black box.
#include "fuzz/worker/CaseEditor.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/executor/Consultant.h"
#include "fuzz/worker/executor/Reader.h"
#include "fuzz/worker/executor/SingleOps.h"
#include "generators/mutate/Mutator.h"
#include "properties/ir/Checker.h"
#include "properties/results/SameResult.h"
#include "semantics/foreign/OwnDialects.h"

#include <malloc.h>

namespace plumb {
using namespace mlir;

/// About what Z3 does in a second. The limit is in steps, so that a verdict
/// does not depend on the machine.
static constexpr double solverStepsPerSecond = 2e6;

namespace {
/// What one comparison leaves to the next.
struct Executor {
  explicit Executor(const Host &host)
      : context(host.registry, MLIRContext::Threading::DISABLED) {
    context.allowUnregisteredDialects();
    context.printOpOnDiagnostic(false);
  }
  CompareReply compare(const CompareRequest &request, double cpuSeconds);
  /// Null if there is nobody to ask.
  Consultant *consultantFor(const OwnMeanings &own) {
    return own.folders || own.interpreter
               ? &consultants.try_emplace(own.folders, &context, own)
                      .first->second
               : nullptr;
  }
  /// Runs `compareOnce` until it has no more questions. Returns whether a round
  /// has left some.
  bool gatherAnswers(Consultant &consultant, std::optional<unsigned> round,
                     function_ref<void()> compareOnce);

  MLIRContext context;
  semantics::Plugins plugins;
  llvm::StringSet<> loaded;
  std::map<std::optional<std::string>, Consultant> consultants;
  std::optional<unsigned> lastRound;
};
} // namespace

/// Whether the module has an op that MLIR does not, and that a tool may have.
static bool hasForeignOp(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        StringRef name = op->getName().getStringRef();
        return WalkResult(
            success(op->isRegistered() || name == mutate::unknownOpName ||
                    name.starts_with(semantics::unknownFormPrefix)));
      })
      .wasInterrupted();
}

bool Executor::gatherAnswers(Consultant &consultant,
                             std::optional<unsigned> round,
                             function_ref<void()> compareOnce) {
  // Beyond this depth, an op is an unknown function.
  constexpr unsigned mostRounds = 48;
  if (std::exchange(lastRound, round) != round && consultant.hasQuestions())
    consultant.askQuestions();
  for (unsigned left = mostRounds; left > 0; --left) {
    uint64_t delays = consultant.delays;
    compareOnce();
    if (round || consultant.delays == delays)
      return consultant.delays != delays;
    consultant.askQuestions();
  }
  return false;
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
  bool verifies = (!request.isGenerated && request.own.notLowered.empty()) ||
                  request.foreignRelease;
  auto [before, doubt] = readModule(
      request.before.text,
      {request.before.name, verifies, request.foreignRelease}, context);
  auto [after, rejection] =
      readModule(request.after.text,
                 {request.after.name, verifies && !request.stimulus,
                  request.foreignRelease},
                 context);
  if (!before || !after)
    return {Verdict::skipped(Skip::Unreadable), {}, error};
  if (request.own.testsPlugins)
    std::tie(before, after) = makeSingleOps(*before, plugins);
  Consultant *consultant = consultantFor(request.own);
  bool consults = consultant && (hasForeignOp(*before) || hasForeignOp(*after));
  if (consults && request.own.interpreter)
    for (ModuleOp module : {*before, *after})
      consultant->interpreter.takeOver(module, plugins);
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
  auto compareWith = [&](const semantics::Effort &spent) {
    std::optional<semantics::OwnDialects> own;
    if (!loaded.empty() || consults)
      own.emplace(plugins, consultant ? &consultant->tool : nullptr, *before);
    return checkSameResult(*before, *after,
                           {spent, request.target, request.function,
                            request.stimulus, request.unlowered,
                            request.stimulus && request.stimulus->isCompiled
                                ? effort.willTakeLong
                                : startClock,
                            own ? &*own : nullptr, request.own.notLowered});
  };
  CompareReply reply{.rejection = doubt ? std::nullopt : rejection,
                     .restsOnTool = consults};
  if (consults && consultant->tool.answersLater)
    reply.isWaiting = gatherAnswers(*consultant, request.own.round, [&] {
      compareWith({.calls = effort.calls,
                   .steps = effort.steps,
                   .solverSteps = 0,
                   .runsLargeCalls = false});
    });
  if (request.own.round)
    return reply;
  ResultVerdict result = compareWith(effort);
  if (consults)
    consultant->dropQuestions();
  reply.verdict = std::move(result.verdict);
  reply.counts = std::move(result.counts);
  if (request.wantsRemarks)
    reply.remarks = std::move(result.remarks);
  return reply;
}

static Reply edit(Parser &parser, const Request &request) {
  auto restore = llvm::makeVisitor(
      [](TextReply &reply) { restoreNames(reply.text); },
      [](ShrinkReply &reply) {
        if (reply.text)
          restoreNames(*reply.text);
      },
      [](SliceReply &reply) {
        llvm::for_each(llvm::make_second_range(reply.texts), restoreNames);
      },
      [](SeedReply &reply) {
        llvm::for_each(reply.pieces, restoreNames);
        restoreNames(reply.reprinted);
      },
      [](TriggersReply &) {});
  return std::visit(
      [&](const auto &each) -> Reply {
        if constexpr (requires { answer(parser, each); }) {
          auto reply = answer(parser, each);
          restore(reply);
          return reply;
        } else {
          llvm::report_fatal_error(
              "this request is for another kind of worker");
        }
      },
      request);
}

Handler makeHandler(const Host &host) {
  // Each question to Z3 takes tens of megabytes. If they went back to the
  // kernel each time, most of the work would be page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 384 << 20);
  auto parser = std::make_shared<Parser>(host);
  parser->readForeign =
      [](const Input &input,
         const ParserConfig &config) -> OwningOpRef<Operation *> {
    return readForeignText(input.text, input.name, {Purpose::Editing}, config)
        .module;
  };
  return [executor = std::make_shared<Executor>(host),
          parser](const TimedRequest &timed) -> Reply {
    const auto *request = std::get_if<CompareRequest>(&timed.request);
    if (!request)
      return edit(*parser, timed.request);
    parser->host.activity.parsed = true;
    return executor->compare(*request, timed.cpuSeconds);
  };
}

} // namespace plumb
