// Analyzes ops that lie deep in the IR, with a pattern that edits whatever it
// can reach from them. None of that may show afterwards.

#include "generators/drills/Fixture.h"

namespace plumb::drill {

void drillAnalysis(Drill &drill) {
  gen::Choices &choices = drill.choices;
  Fixture fixture(drill, choices.chance(30) ? "scn.op" : "scn.isolated");
  SmallVector<Operation *> holders;
  Block *block = &fixture.body;
  Value visible = fixture.value();
  for (unsigned left = 1 + choices.count(3); left != 0; --left) {
    bool isolated = choices.chance(50);
    holders.push_back(
        drill.append(*block, isolated ? "scn.isolated" : "scn.op", {},
                     SmallVector<Value>(choices.count(3), visible), 1));
    block = drill.addBlock(holders.back()->getRegion(0));
    if (isolated || choices.chance(30))
      visible = drill.addValue(*block);
  }
  Operation *trigger = drill.append(*block, Fixture::triggerName, {}, visible);

  auto markDefiners = [](Operation *op, Rewriter &rewriter) {
    for (Value operand : op->getOperands())
      rewriter.modifyOpInPlace(operand.getDefiningOp(), [&] {
        setNumber(operand.getDefiningOp(), "mark", 1);
      });
  };
  fixture.consumeTriggers([&](Operation *op, Rewriter &rewriter) {
    for (Operation *at = op; at; at = at->getParentOp())
      markDefiners(at, rewriter);
  });
  DenseSet<Operation *> legalizable;
  bool asks = !choices.chance(20);
  if (asks)
    fixture.trial.config.legalizableOps = &legalizable;

  holders.push_back(trigger);
  Operation *start = choices.pick(holders);
  setNumber(start, "start", 1);
  std::string before = join(**fixture.root);
  drill.tell("analyze the op marked as the start in ", before);
  drill.expectThat("the analysis succeeds",
                   fixture.trial.run(start, Mode::Analysis));
  drill.expect("the IR after an analysis", join(**fixture.root), before);
  drill.expect("the op is found to be legalizable",
               legalizable.contains(trigger), asks);
}

} // namespace plumb::drill
