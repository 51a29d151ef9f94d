#include "properties/plan/PlannedOutcome.h"

#include "compat/Diagnostics.h"
#include "properties/ir/Legality.h"

namespace plumb::oracle {
using Mode = scn::Plan::Mode;

PlannedOutcome::PlannedOutcome(Operation *input, const scn::Plan &plan)
    : plan(plan) {
  consider(input, Visit::Surely, /*inTurn=*/true, /*underEagerOp=*/false);
}

bool PlannedOutcome::consider(Operation *op, Visit visit, bool inTurn,
                              bool underEagerOp) {
  Script script(op);
  ops[op->getLoc()] = op;
  mayFail |= script.isStuck && visit != Visit::Never;
  if (script.isStuck && visit == Visit::Surely && !surelyStuck)
    surelyStuck = op;

  bool hasSteps = !scn::stepsOf(op).empty();
  Visit inner = visit;
  if (scn::isSealed(op) && plan.legality == scn::Plan::Legality::Op)
    inner = underEagerOp ? std::min(visit, Visit::Maybe) : Visit::Never;
  else if (script.has(Action::Erase) && visit == Visit::Surely &&
           !script.mayLegalizeNested() && !underEagerOp)
    inner = Visit::Never;
  else if (script.has(Action::Erase) || script.has(Action::Constant) ||
           script.forwards())
    inner = std::min(visit, Visit::Maybe);
  bool visitsUnreachable =
      plan.mode == Mode::Full && !script.has(Action::Prune);

  bool holdsStuckOp = false;
  for (Region &region : op->getRegions()) {
    llvm::SmallPtrSet<Block *, 8> reachable = findReachableBlocks(region);
    for (Block &block : region)
      for (Operation &nested : block)
        holdsStuckOp |= consider(&nested,
                                 reachable.contains(&block) || visitsUnreachable
                                     ? inner
                                     : std::min(inner, Visit::Maybe),
                                 inTurn && !hasSteps,
                                 underEagerOp || script.mayLegalizeNested());
  }
  if (plan.mode == Mode::Analysis && hasSteps && inTurn &&
      visit == Visit::Surely && !holdsStuckOp)
    legalizable[op->getLoc()] = !script.isStuck;
  return holdsStuckOp || script.isStuck;
}

Verdict PlannedOutcome::checkFailure(const Remark &error) const {
  std::optional<StringRef> lacksCast = compat::unbuiltCastIn(error.text);
  auto isWanted = [&](Type type) {
    return lacksCast == llvm::formatv("{0}", type).str();
  };
  if (mayFail || (lacksCast && plan.buildCasts &&
                  llvm::any_of(plan.converters, [&](const auto &entry) {
                    return llvm::any_of(entry.second.noSource, isWanted) ||
                           llvm::any_of(entry.second.noTarget, isWanted);
                  })))
    return {};
  return {{UnplannedOutcome{lacksCast ? UnplannedOutcome::FailsOnCast
                                      : UnplannedOutcome::Fails,
                            {{}, error.position},
                            error}}};
}

Verdict PlannedOutcome::checkTurn(Location outer, Location inner) const {
  Operation *running = ops.lookup(outer), *early = ops.lookup(inner);
  if (!running || !early ||
      (running->isAncestor(early) && Script(running).mayLegalizeNested()))
    return {};
  if (compat::legalizesParentOfBlock && early == running->getParentOp())
    return {};
  return {{UnplannedOutcome{
      UnplannedOutcome::OutOfTurn, refTo(early), {positionOf(outer)}}}};
}

Verdict PlannedOutcome::checkSuccess(Operation *output) const {
  Verdict verdict;
  if (plan.mode != Mode::Analysis) {
    if (surelyStuck)
      verdict.violations.emplace_back(
          UnplannedOutcome{UnplannedOutcome::Succeeds, refTo(surelyStuck)});
    return verdict;
  }
  output->walk([&](Operation *op) {
    auto found = legalizable.find(op->getLoc());
    if (found != legalizable.end() &&
        found->second != op->hasAttr(scn::legalizableAttrName))
      verdict.violations.emplace_back(
          UnplannedOutcome{found->second ? UnplannedOutcome::AnalysisMisses
                                         : UnplannedOutcome::AnalysisOverclaims,
                           refTo(op)});
  });
  return verdict;
}

} // namespace plumb::oracle
