#include "oracle/Oracle.h"

#include "oracle/Dataflow.h"
#include "oracle/Rules.h"

namespace plumb::oracle {

Oracle::Oracle(Operation *scenario, scn::Plan plan)
    : plan(std::move(plan)), input(scenario->clone()),
      prospects(*input, this->plan) {}

Findings Oracle::checkSuccess(Operation *output, Reuse reuse) {
  Findings findings;
  loose.clear();
  prospects.checkSuccess(output, findings);
  if (!findings.empty() || plan.mode == scn::Plan::Mode::Analysis)
    return findings;

  Lineages lineages(output);
  Forecast forecast = runModel(*input, plan, [&](Operation *op) {
    return llvm::any_of(lineages.ops.lookup(op->getLoc()), [](Operation *heir) {
      return !scn::stepsOf(heir).empty();
    });
  });
  checkDataflow(forecast, lineages, plan, loose, findings);
  // Casts are judged only where they join the right values.
  if (findings.empty())
    checkCastsAreUnmarked(output, findings);
  if (reuse == Reuse::AsBuilt && !convertsInOrder(*input))
    reuse = Reuse::None;
  if (findings.empty())
    checkCasts(output, plan, forecast, reuse, findings);
  return findings;
}

Findings Oracle::checkFailure(Operation *output, const Remark &error) const {
  Findings findings;
  prospects.checkFailure(error, findings);
  checkCastsAreUnmarked(output, findings);
  return findings;
}

Findings
Oracle::checkTurns(ArrayRef<std::pair<Location, Location>> nestedVisits) const {
  Findings findings;
  for (auto [outer, inner] : nestedVisits)
    prospects.checkTurn(outer, inner, findings);
  return findings;
}

bool Oracle::needsNoRollback() const {
  scn::Plan without = plan;
  without.rollback = false;
  return plan.rollback && !prospects.hasStuckOp() &&
         !findBrokenRule(*input, without);
}

} // namespace plumb::oracle
