// Erases nested ops whose uses run every way, cycles included, and checks each
// announcement at the moment when it is made.

#include "generators/drills/Fixture.h"
#include "mlir/IR/BuiltinOps.h"

namespace plumb::drill {
namespace {

class Witness : public RewriterBase::Listener {
public:
  explicit Witness(Drill &drill) : drill(drill) {}

  /// All that is to be announced.
  llvm::SmallPtrSet<const void *, 32> awaited;

private:
  void notifyOperationErased(Operation *op) override {
    // With rollback off, a cast of the driver may stand in for a result.
    if (op->getName().getStringRef() == Fixture::triggerName ||
        isa<UnrealizedConversionCastOp>(op))
      return;
    drill.expectThat("an erased op is news", awaited.erase(op));
    drill.expectThat("an erased op is unused", op->use_empty());
    drill.expectThat(
        "an erased op is empty",
        llvm::all_of(op->getRegions(), std::mem_fn(&Region::empty)));
    drill.expect("an erased op has a null operand",
                 llvm::is_contained(op->getOperands(), Value()), false);
    for (Value operand : op->getOperands())
      if (Operation *definer = operand ? operand.getDefiningOp() : nullptr)
        drill.expectThat("an operand outlasts its user",
                         awaited.contains(definer) ||
                             isa<UnrealizedConversionCastOp>(definer));
    for (Block *successor : op->getSuccessors())
      drill.expectThat("an erased branch has a successor",
                       successor != nullptr);
  }

  void notifyBlockErased(Block *block) override {
    drill.expectThat("an erased block is news", awaited.erase(block));
    drill.expectThat("an erased block is empty", block->empty());
    drill.expectThat("an erased block is unused",
                     block->use_empty() &&
                         llvm::all_of(block->getArguments(),
                                      std::mem_fn(&Value::use_empty)));
  }

  Drill &drill;
};

void addTree(Drill &drill, Block &block, unsigned depth,
             SmallVectorImpl<Value> &values) {
  gen::Choices &choices = drill.choices;
  Operation *op = drill.append(block, "drill.value", drill.type(32), {},
                               depth < 3 + choices.extra(1) &&
                                       choices.chance(depth == 0 ? 80 : 30)
                                   ? 1 + choices.count(2) + choices.extra(2, 0)
                                   : 0);
  values.push_back(op->getResult(0));
  for (Region &region : op->getRegions()) {
    SmallVector<Block *> blocks;
    for (unsigned left = choices.count(4); left != 0; --left)
      blocks.push_back(drill.addBlock(region, drill.type(32)));
    for (Block *inner : blocks) {
      values.push_back(inner->getArgument(0));
      for (unsigned left = choices.count(3); left != 0; --left)
        addTree(drill, *inner, depth + 1, values);
      SmallVector<Block *> successors;
      for (unsigned left = choices.count(3); left != 0; --left)
        successors.push_back(choices.pick(blocks));
      drill.addBranch(*inner, successors);
    }
  }
}

} // namespace

void drillErasure(Drill &drill) {
  Fixture fixture(drill, "scn.graph");
  Block *block = fixture.nest();
  SmallVector<Value> values;
  // With rollback off, an op must be unused by the time that it is erased.
  for (unsigned left = drill.rollback ? 1 + drill.choices.count(3) : 1;
       left != 0; --left)
    addTree(drill, *block, 0, values);
  SmallVector<Operation *> trees(llvm::make_pointer_range(*block));
  Witness witness(drill);
  unsigned density = drill.choices.below(60);
  for (Operation *tree : trees) {
    tree->walk([&](Block *inner) { witness.awaited.insert(inner); });
    tree->walk([&](Operation *op) {
      witness.awaited.insert(op);
      for (unsigned left = drill.choices.streak(density); left != 0; --left)
        op->insertOperands(0, drill.choices.pick(values));
    });
  }
  bool erasesBlock = drill.choices.chance(30);
  if (erasesBlock)
    witness.awaited.insert(block);
  drill.tell("erase ", erasesBlock ? "the block" : "each op", " in ",
             *block->getParentOp());
  fixture.trial.config.listener = &witness;
  fixture.mustRun([&](Rewriter &rewriter) {
    // What was erased may be erased again, alone or with what is around it.
    for (unsigned times = 1 + drill.choices.below(2); times != 0; --times) {
      if (erasesBlock)
        rewriter.eraseBlock(block);
      else
        for (Operation *tree : trees)
          rewriter.eraseOp(tree);
    }
  });
  drill.expect("how many erasures are not announced", witness.awaited.size(),
               0);
}

} // namespace plumb::drill
