#include "probe/observers/Cutter.h"

#include "probe/steps/StepNames.h"
#include "properties/ir/Snapshot.h"

namespace plumb {

/// A pattern for any op at all cannot know what this one gives.
static bool onlyAppliesAnalysis(const Attempt &attempt) {
  const RewritePattern *code = attempt.step.code;
  return code && !code->getRootKind() && !code->getRootInterfaceID() &&
         !code->getRootTraitID() && !attempt.created.empty() &&
         llvm::all_of(attempt.created, [](Operation *op) {
           return op->hasTrait<OpTrait::ConstantLike>();
         });
}

Origin Cutter::originOf(const Attempt &attempt) const {
  if (!attempt.matched)
    return {};
  Origin origin = Timeline::originOf(attempt);
  origin.onlyAppliesAnalysis = onlyAppliesAnalysis(attempt);
  if (!origin.onlyAppliesAnalysis)
    origin.step.effect =
        spellEffect(attempt.step.op, kindsOf(attempt.created.getArrayRef()));
  return origin;
}

void Cutter::stretchEnds(const Stretch &stretch) {
  if (stretch.hasDeclined)
    return;
  stretches.emplace_back(stretch).outermostPass = outermostPass;
  if (!wanted || cut.isMade)
    return;
  if (stretch.isInsideConversion) {
    cut.isPassed |= now == wanted;
    return;
  }
  cut.isMade = cut.isPassed || (now == wanted && !stretch.precedesAttempt);
  // This run may not get as far as the wanted attempt.
  if (cut.isMade || now == wanted ||
      (wanted->attempt != 0 && now == CutPoint{wanted->event, 0, 1}))
    text = printGeneric(root);
}

void Cutter::driverBegins(const DriverCall &call) {
  Timeline::driverBegins(call);
  if (&call == conversion)
    cut.isInNextConversion =
        wanted && wanted->event == now.event && wanted->step != 0;
}

void Cutter::patternBegins(const Attempt &attempt) {
  Timeline::patternBegins(attempt);
  starts.push_back(stretches.size() - (depth == 1 && !passes.empty()));
}

void Cutter::attemptEnds(const Attempt &attempt) {
  if (size_t start = starts.pop_back_val(); !attempt.applied)
    stretches.resize(start);
  Timeline::attemptEnds(attempt);
}

} // namespace plumb
