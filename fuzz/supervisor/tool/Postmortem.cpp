#include "fuzz/supervisor/tool/Postmortem.h"

#include "fuzz/protocol/Channel.h"
#include "fuzz/supervisor/tool/Symbolizer.h"

namespace plumb {

static DeathScene sceneOf(const Activity &activity, Callee callee) {
  std::optional<StepRef> transform;
  if (std::string name = activity.transform.view().str(); !name.empty())
    transform = {name,
                 {name,
                  {activity.scriptFile.view().str(), activity.scriptLine,
                   activity.scriptColumn}}};
  return {
      .phase = activity.phase,
      .running = {activity.pattern.view().str(),
                  {activity.op.view().str(),
                   {activity.file.view().str(), activity.line,
                    activity.column}},
                  activity.isDriversPattern,
                  /*isFold=*/false,
                  activity.pastStep != 0 ? activity.pastStep : activity.steps},
      .callee = callee,
      .depth = activity.depth,
      .calls = activity.calls,
      .ranDriver = activity.ranDriver,
      .isInjected = activity.injection != Injection::NotYet,
      .isFolding = activity.isFolding,
      .foldedOpUsesItself = activity.foldedOpUsesItself,
      .inputHasCastCycle = activity.inputHasCastCycle,
      .wasHandedNull = activity.wasHandedNull,
      .transform = transform};
}

/// Whether the property would have had a verdict.
static bool applies(Property property, const Activity &activity) {
  if (activity.isDrill || property == Property::Api)
    return activity.isDrill &&
           llvm::is_contained({Property::Api, Property::Crash, Property::Hang},
                              property);
  switch (property) {
  case Property::Dataflow:
  case Property::Casts:
    return activity.isScenario;
  case Property::Contract:
    return !activity.isScenario;
  case Property::Rollback:
    return activity.rollback != false;
  // Whoever compares outputs says so.
  case Property::DriversAgree:
  case Property::SameResult:
  case Property::RoundTrip:
    return false;
  default:
    return true;
  }
}

CheckReply examineDeath(const Exit &exit, const Activity &activity,
                        StringRef program) {
  CheckReply reply{Status::Died};
  Salvage salvage = decodeSalvage(activity.salvage.view());
  for (Finding &finding : salvage.findings)
    reply.verdicts.add(std::move(finding));
  // After an injected failure, the pass goes on with IR that it never expected.
  if (activity.injection == Injection::Over) {
    reply.verdicts.hold(Property::Rollback);
    return reply;
  }

  std::vector<CodeAddress> stack;
  // A write is noticed long after, in whatever frees a block next.
  if (activity.heapFault != HeapFault::WriteAfterFree)
    for (const Activity::Call &call :
         ArrayRef(activity.stack).take_front(activity.stackSize))
      stack.push_back({call.file.view().str(), call.offset});
  auto innermost = [&](size_t calls) {
    return symbolize(ArrayRef(stack).take_front(calls), program,
                     /*isFromSignal=*/true);
  };
  Finding death = classifyDeath(exit, activity.heapFault,
                                findMlirsFrame(innermost(stack.size())));
  if (death.property != Property::Hang)
    std::get<Death>(death.violation).usersFunction =
        findUsersFunction(innermost(activity.callsInDriver));
  recognizeAssertion(death, activity.phase);
  death.evidence = {
      .pass = activity.pass.view().str(),
      .rollback = activity.rollback,
      .scene = sceneOf(activity, findCallee(innermost(activity.callsInStep))),
      .earlierBreach = std::move(salvage.earlierBreach),
      .keepsRules = activity.keepsRules,
      .usersCode = findUsersCode(innermost(activity.callsInDriver)),
      .cycle = std::move(salvage.cycle),
      .outermostPass = activity.outermostPass};
  for (Property property : allProperties)
    if (property != death.property && applies(property, activity))
      reply.verdicts.skip(property, Skip::Died);
  reply.verdicts.add(std::move(death));
  return reply;
}

} // namespace plumb
