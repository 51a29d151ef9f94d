#include "probe/observers/Cutter.h"

#include "probe/steps/StepNames.h"
#include "properties/ir/Snapshot.h"

namespace plumb {

void Cutter::print() {
  text = printGeneric(root);
  cut.isMade = true;
}

void Cutter::endStretch(Origin origin, bool endsPass) {
  if (depth != 0 || passes.empty())
    return;
  now = {now.event + 1};
  stretches.push_back({std::exchange(applied, {}).value_or(std::move(origin)),
                       passes.back().str(), rollback, now, endsPass,
                       outermostPass});
  if (now == wanted)
    print();
}

void Cutter::passBegins(StringRef name, Operation *) {
  endStretch({Origin::Pass});
  if (depth == 0)
    rollback.reset();
  passes.push_back(name);
}

void Cutter::passEnds() {
  endStretch({Origin::Pass}, /*endsPass=*/true);
  passes.pop_back();
}

void Cutter::driverBegins(const DriverCall &call) {
  endStretch({Origin::Pass});
  if (!call.isConversion() || depth++ != 0)
    return;
  conversion = &call;
  rollback = call.rollback;
  cut.isInNextConversion =
      wanted && wanted->event == now.event && wanted->step != 0;
}

void Cutter::driverEnds(const DriverCall &call, Operation *) {
  depth -= call.isConversion();
  if (&call == conversion && cut.isPassed && !cut.isMade)
    print();
  if (&call == conversion)
    conversion = nullptr;
  endStretch({call.isConversion() ? Origin::Conversion : Origin::Driver});
}

void Cutter::patternBegins(const Attempt &) {
  if (applied)
    endStretch({});
  starts.push_back(stretches.size());
  if (depth++ != 0 || passes.empty())
    return;
  ++now.attempt;
  stretches.push_back({{Origin::Driver},
                       passes.back().str(),
                       rollback,
                       now,
                       /*endsPass=*/false,
                       outermostPass});
  // This run may not get as far as the wanted attempt.
  if (wanted && wanted->event == now.event && wanted->attempt != 0 &&
      (now.attempt == 1 || now.attempt == wanted->attempt))
    text = printGeneric(root);
}

/// A pattern for any op at all cannot know what this one gives.
static bool onlyAppliesAnalysis(const Attempt &attempt) {
  const RewritePattern *code = attempt.step.code;
  return code && !code->getRootKind() && !code->getRootInterfaceID() &&
         !code->getRootTraitID() && !attempt.created.empty() &&
         llvm::all_of(attempt.created, [](Operation *op) {
           return op->hasTrait<OpTrait::ConstantLike>();
         });
}

void Cutter::patternEnds(const Attempt &attempt) {
  if (!attempt.matched)
    return;
  Origin origin{.kind = Origin::Step,
                .step = attempt.step.ref(),
                .onlyAppliesAnalysis = onlyAppliesAnalysis(attempt)};
  if (!origin.onlyAppliesAnalysis)
    origin.step.effect =
        spellEffect(attempt.step.op, kindsOf(attempt.created.getArrayRef()));
  if (&attempt.call == conversion) {
    ++now.step;
    stretches.push_back(
        {origin, passes.empty() ? "" : passes.back().str(), rollback, now});
    cut.isPassed |= now == wanted;
  } else if (depth == 1) {
    applied = origin;
  }
}

void Cutter::attemptEnds(const Attempt &attempt) {
  --depth;
  if (size_t start = starts.pop_back_val(); !attempt.applied)
    stretches.resize(start);
  else if (!attempt.step.isFold && applied)
    endStretch({});
}

} // namespace plumb
