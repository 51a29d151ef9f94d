#include "fuzz/worker/Retracer.h"

#include "probe/observers/Cutter.h"
#include "probe/observers/OriginFinder.h"
#include "probe/observers/StepInspector.h"
#include "properties/ir/Snapshot.h"

namespace plumb {

/// A long chain of rewrites may need more rounds than it got, and be no cycle.
static bool convergesLater(CaseRunner &runner, const RetraceRequest &request,
                           function_ref<void()> startClock) {
  return llvm::none_of(runner.rerun(
                           request.input, request.conditions,
                           [](ProbeOptions &options, Operation *) {
                             options.extendsIterations = true;
                           },
                           startClock),
                       [](const Finding &finding) {
                         const auto *contract =
                             std::get_if<ContractBreach>(&finding.violation);
                         return contract && contract->is<NoConvergence>();
                       });
}

RetraceReply answer(CaseRunner &runner, const RetraceRequest &request,
                    function_ref<void()> startClock) {
  runner.expectSeveralRuns();
  Finding finding = request.finding;
  if (finding.property == Property::Contract)
    return convergesLater(runner, request, startClock) ? RetraceReply()
                                                       : RetraceReply{finding};
  const auto *death = std::get_if<DeathScene>(&finding.evidence.scene);
  const auto *error = std::get_if<VerifierError>(&finding.violation);
  OriginFinder finder =
      death ? OriginFinder(death->running.number)
            : OriginFinder(error ? std::optional(*error) : std::nullopt);
  auto adjust = [&](ProbeOptions &options, Operation *input) {
    options.observers.push_back(&finder);
    if (death)
      options.lastStep = death->running.number - 1;
    finder.beginRun(input);
  };
  do {
    Findings again =
        runner.rerun(request.input, request.conditions, adjust, startClock);
    // A pass may go another way in each run.
    if (!death && llvm::none_of(again, [&](const Finding &each) {
          return each.property == finding.property;
        }))
      return {finding};
  } while (finder.endRun());
  finder.amend(finding.evidence);
  return {finding};
}

StepPortrait answer(CaseRunner &runner, const PortraitRequest &request,
                    function_ref<void()> startClock) {
  StepInspector inspector(request.finding, request.step);
  runner.rerun(
      request.input, request.conditions,
      [&](ProbeOptions &options, Operation *) {
        options.observers.push_back(&inspector);
        options.lastStep = request.step - !request.runsStep;
        // The verifier may be what dies.
        options.verifies = false;
      },
      startClock);
  return std::move(inspector.portrait);
}

CutReply answer(CaseRunner &runner, const CutRequest &request,
                function_ref<void()> startClock) {
  CutReply reply;
  std::optional<Cutter> cutter;
  auto adjust = [&](ProbeOptions &options, Operation *input) {
    options.observers.push_back(
        &cutter.emplace(input, request.point, runner.activity.outermostPass));
    options.cut = &cutter->cut;
    options.checks = false;
    if (request.point)
      return;
    reply.text = printGeneric(input);
    input->walk([&](SymbolOpInterface symbol) {
      reply.symbols.try_emplace(symbol.getName().str(),
                                positionOf(symbol->getLoc()));
    });
  };
  runner.rerun(request.input, request.conditions, adjust, startClock);
  if (cutter && request.point)
    reply.text = std::move(cutter->text);
  else if (cutter)
    reply.stretches = std::move(cutter->stretches);
  return reply;
}

} // namespace plumb
