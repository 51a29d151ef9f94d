#include "properties/plan/Oracle.h"

#include "properties/plan/Dataflow.h"
#include "properties/plan/Rules.h"

namespace plumb::oracle {

Oracle::Oracle(Operation *scenario, scn::Plan plan)
    : plan(std::move(plan)), input(scenario->clone()),
      planned(*input, this->plan) {}

Verdicts Oracle::checkSuccess(Operation *output, Reuse reuse) {
  Verdicts verdicts;
  loose.clear();
  verdicts.add(Property::Legal, planned.checkSuccess(output));
  if (plan.mode == scn::Plan::Mode::Analysis)
    return verdicts;
  if (!verdicts.findings.empty()) {
    verdicts.skip({Property::Dataflow, Property::Casts}, Skip::EarlierFinding);
    return verdicts;
  }

  Lineages lineages(output);
  Forecast forecast = runModel(*input, plan, [&](Operation *op) {
    return llvm::any_of(lineages.ops.lookup(op->getLoc()), [](Operation *heir) {
      return !scn::stepsOf(heir).empty();
    });
  });
  verdicts.add(Property::Dataflow,
               checkDataflow(forecast, lineages, plan, loose));
  // Casts are judged only where they join the right values.
  Verdict casts = verdicts.findings.empty()
                      ? checkCastsAreUnmarked(output)
                      : Verdict::skipped(Skip::EarlierFinding);
  if (reuse == Reuse::AsBuilt && !convertsInOrder(*input))
    reuse = Reuse::None;
  if (!casts.skip && !casts.isViolated())
    casts = checkCasts(output, plan, forecast, reuse);
  verdicts.add(Property::Casts, std::move(casts));
  return verdicts;
}

Verdicts Oracle::checkFailure(Operation *output, const Remark &error) const {
  Verdicts verdicts;
  verdicts.add(Property::Legal, planned.checkFailure(error));
  verdicts.add(Property::Casts, checkCastsAreUnmarked(output));
  return verdicts;
}

Verdict
Oracle::checkTurns(ArrayRef<std::pair<Location, Location>> nestedVisits) const {
  Verdict verdict;
  for (auto [outer, inner] : nestedVisits)
    verdict += planned.checkTurn(outer, inner);
  return verdict;
}

bool Oracle::needsNoRollback() const {
  scn::Plan without = plan;
  without.rollback = false;
  return plan.rollback && !planned.hasStuckOp() &&
         !findBrokenRule(*input, without);
}

} // namespace plumb::oracle
