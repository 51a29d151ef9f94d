// Checks where the rewriter's insertion point is after the IR around it has
// been erased, moved or legalized.

#include "generators/drills/Fixture.h"

namespace plumb::drill {

static constexpr unsigned marker = 99;

static void fill(Drill &drill, Block &block, unsigned first, unsigned count) {
  for (unsigned number : llvm::seq(first, first + count))
    setNumber(drill.addValue(block).getDefiningOp(), "n", number);
}

static SmallVector<unsigned> numbersIn(Block &block) {
  return llvm::map_to_vector(block,
                             [](Operation &op) { return numberOf(&op, "n"); });
}

static void mark(Drill &drill, Rewriter &rewriter) {
  setNumber(rewriter.insert(drill.makeOp("drill.value")), "n", marker);
}

static void standAtRemovedOp(Drill &drill) {
  Fixture fixture(drill);
  Value spare = fixture.value();
  Block *block = fixture.nest();
  unsigned count = 1 + drill.choices.count(4),
           cursor = drill.choices.below(count + 1),
           victim = drill.choices.below(count), verb = drill.choices.below(4);
  fill(drill, *block, 0, count);
  Operation *op = &*std::next(block->begin(), victim);
  if (verb == 3 && !drill.beyondStock)
    verb = 0;
  drill.tell("of ", count, " ops, stand before ", cursor, " and remove ",
             victim, " in way ", verb);
  SmallVector<unsigned> wanted = numbersIn(*block);
  wanted.insert(wanted.begin() + cursor, marker);
  llvm::erase(wanted, victim);

  OperationName nested("drill.nested", drill.context);
  fixture.trial.target.addIllegalOp(nested);
  fixture.trial.consume(
      nested.getStringRef(),
      [&](Operation *, Rewriter &rewriter) { rewriter.eraseOp(op); });
  fixture.run([&](Rewriter &rewriter) {
    Operation *helper =
        verb == 3 ? rewriter.insert(drill.makeOp(nested.getStringRef()))
                  : nullptr;
    rewriter.setInsertionPoint(block, std::next(block->begin(), cursor));
    if (verb == 0)
      rewriter.eraseOp(op);
    else if (verb == 1)
      rewriter.replaceOp(op, spare);
    else if (verb == 2)
      rewriter.replaceOpWithMultiple(op, {{spare}});
    else
      drill.expectThat("a nested op is legalized",
                       succeeded(rewriter.legalize(helper)));
    mark(drill, rewriter);
  });
  drill.expect("the ops after a removal", numbersIn(*block), wanted);
}

static void standInMovedBlock(Drill &drill) {
  Fixture fixture(drill);
  Block *source = fixture.nest(drill.type(1)), *dest = fixture.nest();
  Region *region = source->getParent();
  unsigned count = drill.choices.count(3),
           cursor = drill.choices.below(count + 1),
           place = drill.choices.below(3);
  bool inlines = drill.choices.chance(50),
       standsInSource = drill.choices.chance(70);
  fill(drill, *source, 0, count);
  fill(drill, *dest, 100, 2);
  drill.tell(inlines ? "inline" : "convert", " a block of ", count,
             " ops; stand before ",
             standsInSource ? join(cursor) : "another block's first op");
  SmallVector<unsigned> moved = numbersIn(*source), others = numbersIn(*dest);
  if (standsInSource)
    moved.insert(moved.begin() + cursor, marker);
  if (inlines)
    others.insert(others.begin() + place, moved.begin(), moved.end());
  if (!standsInSource)
    others.insert(llvm::find(others, 100), marker);

  Value spare = fixture.value(1);
  fixture.run([&](Rewriter &rewriter) {
    rewriter.setInsertionPointToStart(dest);
    if (standsInSource)
      rewriter.setInsertionPoint(source, std::next(source->begin(), cursor));
    TypeConverter::SignatureConversion signature(1);
    signature.addInputs(0, drill.type(2));
    if (inlines)
      rewriter.inlineBlockBefore(source, dest, std::next(dest->begin(), place),
                                 spare);
    else
      rewriter.applySignatureConversion(source, signature);
    mark(drill, rewriter);
  });
  drill.expect("the ops of the block that stays", numbersIn(*dest), others);
  if (!inlines)
    drill.expect("the ops of a converted block", numbersIn(region->front()),
                 moved);
}

void drillCursor(Drill &drill) {
  standAtRemovedOp(drill);
  // Stock leaves the insertion point in a block whose signature it converts.
  if (drill.beyondStock)
    standInMovedBlock(drill);
}

} // namespace plumb::drill
