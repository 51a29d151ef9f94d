#include "properties/plan/Script.h"

namespace plumb::oracle {

Script::Script(Operation *op) {
  for (Attribute text : scn::stepsOf(op)) {
    scn::PlanStep step = *scn::parseStep(text);
    (step.isTry ? tries : steps).push_back(step);
    isStuck = step.isTry;
  }
  isStuck |= has(Action::Decline) || has(Action::Misuse);
}

bool Script::has(Action action) const {
  return llvm::any_of(
      steps, [&](const scn::PlanStep &step) { return step.action == action; });
}

bool Script::mayLegalizeNested() const {
  return llvm::any_of(llvm::concat<const scn::PlanStep>(steps, tries),
                      [](const scn::PlanStep &step) {
                        return legalizesNested(step.action) ||
                               step.action == Action::Clone;
                      });
}

bool endsUpInGraphRegion(Operation *op) {
  Operation *parent = op->getParentOp();
  return !(isa<scn::PlainOp, scn::IsolatedOp>(parent) || isFunction(parent)) ||
         (Script(parent).has(Action::Inline) && endsUpInGraphRegion(parent));
}

} // namespace plumb::oracle
