#include "oracle/Prospects.h"

#include "properties/Legality.h"

namespace plumb::oracle {
using Mode = scn::Plan::Mode;

Prospects::Prospects(Operation *input, const scn::Plan &plan) : plan(plan) {
  consider(input, Visit::Surely, /*inTurn=*/true, /*underEagerOp=*/false);
}

bool Prospects::consider(Operation *op, Visit visit, bool inTurn,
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

void Prospects::checkFailure(const Remark &error, Findings &findings) const {
  StringRef text = error.text;
  bool lacksCast =
      text.starts_with("failed to legalize unresolved materialization");
  auto isWanted = [&](Type type) {
    return text.contains(llvm::formatv(") to ('{0}'", type).str());
  };
  if (mayFail || (lacksCast && plan.buildCasts &&
                  llvm::any_of(plan.converters, [&](const auto &entry) {
                    return llvm::any_of(entry.second.noSource, isWanted) ||
                           llvm::any_of(entry.second.noTarget, isWanted);
                  })))
    return;
  findings.push_back(
      {property::legal.str(),
       lacksCast ? "fails-on-a-cast" : "fails",
       {error.position, "the plan can be carried out, but: " + error.text}});
}

void Prospects::checkTurn(Location outer, Location inner,
                          Findings &findings) const {
  Operation *running = ops.lookup(outer), *early = ops.lookup(inner);
  if (!running || !early ||
      (running->isAncestor(early) && Script(running).mayLegalizeNested()))
    return;
  findings.push_back(findingAt(early, property::legal, "out-of-turn",
                               "this op was legalized ahead of its turn"));
  findings.back().notes.push_back(
      {positionOf(outer), "the pattern for this op was under way"});
}

void Prospects::checkSuccess(Operation *output, Findings &findings) const {
  if (plan.mode != Mode::Analysis) {
    if (surelyStuck)
      findings.push_back(findingAt(surelyStuck, property::legal, "succeeds",
                                   "no pattern can legalize this op, but the "
                                   "conversion succeeded"));
    return;
  }
  output->walk([&](Operation *op) {
    auto found = legalizable.find(op->getLoc());
    if (found != legalizable.end() &&
        found->second != op->hasAttr(scn::legalizableAttrName))
      findings.push_back(findingAt(
          op, property::legal, "wrong-analysis",
          found->second
              ? "the analysis missed that this op can be legalized"
              : "the analysis says that this stuck op can be legalized"));
  });
}

} // namespace plumb::oracle
