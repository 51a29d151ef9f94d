// Replaces a value by several from the blocks of a random control-flow graph.
// The cast that joins them must see them all, and its user must see the cast.

#include "generators/drills/Fixture.h"
#include "mlir/IR/Dominance.h"

namespace plumb::drill {

/// Long paths with a few branches, loops and unreachable blocks. Each op
/// defines a value, and so does each terminator.
static SmallVector<Block *> addGraph(Drill &drill, Region &region) {
  gen::Choices &choices = drill.choices;
  SmallVector<Block *> blocks;
  for (unsigned left = 3 + choices.count(10); left != 0; --left)
    blocks.push_back(drill.addBlock(region));
  for (auto [index, block] : llvm::enumerate(blocks)) {
    // In a long block, the engine cannot tell the order from the neighbours.
    for (unsigned left = index == 0 && choices.chance(20) ? 300 : 1; left != 0;
         --left)
      drill.addValue(*block, 8);
    SmallVector<Block *> successors;
    if (index + 1 != blocks.size() && !choices.chance(15))
      successors.push_back(blocks[index + 1]);
    for (unsigned left = choices.streak(40); left != 0; --left)
      successors.push_back(choices.pick(ArrayRef(blocks).drop_front()));
    drill.addBranch(*block, successors, drill.type(8));
  }
  return blocks;
}

void drillDominance(Drill &drill) {
  Fixture fixture(drill);
  Operation *holder = drill.append(fixture.body, "scn.op", {}, {}, 1);
  SmallVector<Block *> blocks = addGraph(drill, holder->getRegion(0));
  Block *home = drill.choices.pick(blocks);
  // An unreachable block may use any value, and stock cannot cope with that.
  if (drill.beyondStock && drill.choices.chance(50)) {
    home = drill.addBlock(holder->getRegion(0));
    drill.addValue(*home, 8);
    drill.addBranch(*home, {});
  }
  DominanceInfo dominance;
  if (!drill.beyondStock && !dominance.isReachableFromEntry(home))
    home = blocks.front();
  llvm::erase_if(
      blocks, [&](Block *block) { return !dominance.dominates(block, home); });

  SmallVector<Value> pieces;
  for (unsigned left = 2 + drill.choices.count(2); left != 0; --left) {
    Block *block = drill.choices.pick(blocks);
    bool isLast = drill.beyondStock && block != home &&
                  block->getNumSuccessors() != 0 && drill.choices.chance(15);
    size_t last = block->getOperations().size() - 1;
    pieces.push_back(
        std::next(block->begin(), isLast ? last : drill.choices.below(last))
            ->getResult(0));
    setNumber(pieces.back().getDefiningOp(), "piece", pieces.size());
  }
  Operation *branch = &home->back();
  Value old = drill.addValue(*home);
  Operation *user = drill.append(*home, "drill.use", {}, old);
  branch->moveAfter(user);
  drill.tell("replace the i32 by the pieces in ", *holder);

  TypeConverter converter;
  addMaterializations(converter);
  if (!fixture.mustRun(
          [&](Rewriter &rewriter) {
            rewriter.replaceOpWithMultiple(old.getDefiningOp(), {pieces});
          },
          &converter))
    return;
  Operation *cast = user->getOperand(0).getDefiningOp();
  DominanceInfo after;
  if (after.isReachableFromEntry(cast->getBlock()))
    for (Value piece : pieces)
      drill.expectThat("an input dominates its cast",
                       after.properlyDominates(piece, cast));
  drill.expectThat("a cast dominates its user",
                   after.properlyDominates(cast, user));
  drill.expect("a cast follows a terminator", !cast->getNextNode(), false);
}

} // namespace plumb::drill
