// Checks which ops a conversion reaches, where that depends on what patterns do
// meanwhile, and which values reach a pattern through the driver's own casts.

#include "generators/drills/Fixture.h"

namespace plumb::drill {

static constexpr StringLiteral inmateName = "drill.inmate";

/// Has a pattern erase each op of that name, and count it.
static void countInmates(Fixture &fixture, unsigned &count) {
  fixture.trial.forbid(inmateName);
  fixture.trial.consume(inmateName,
                        [&count](Operation *, Rewriter &) { ++count; });
}

/// A pattern makes an op recursively legal, and may then be rolled back.
static void shieldLate(Drill &drill) {
  Fixture fixture(drill);
  fixture.addTrigger();
  Block *cell = fixture.nest();
  Operation *holder = cell->getParentOp();
  // The op lies at some depth, and in some region of each op around it.
  for (unsigned left = drill.choices.extra(5); left != 0; --left)
    cell = drill.addBlock(
        drill.append(*cell, "drill.wall", {}, {}, 1 + drill.choices.extra(3))
            ->getRegions()
            .back());
  drill.append(*cell, inmateName);
  bool shieldsAtOnce = drill.choices.chance(20),
       shields = drill.choices.chance(80),
       fails = drill.rollback && drill.beyondStock && drill.choices.chance(50);
  drill.tell("an op is recursively legal: at first ", shieldsAtOnce,
             ", after a pattern ", shields, ", which fails ", fails);
  setNumber(holder, "shields", shieldsAtOnce);
  fixture.trial.target.addLegalOp(holder->getName());
  fixture.trial.target.markOpRecursivelyLegal(
      holder->getName(),
      [](Operation *op) { return numberOf(op, "shields") != 0; });
  fixture.trial.forbid("drill.hopeless");
  fixture.consumeTriggers([&](Operation *, Rewriter &rewriter) {
    rewriter.modifyOpInPlace(holder,
                             [&] { setNumber(holder, "shields", shields); });
    if (fails)
      rewriter.insert(drill.makeOp("drill.hopeless"));
  });
  unsigned converted = 0;
  countInmates(fixture, converted);
  fixture.mustConvert();
  drill.expect("an op inside is converted", converted != 0,
               !shieldsAtOnce && (!shields || fails));
}

/// The engine wakes an unreachable block only if it would be left invalid.
static void leaveUnreachable(Drill &drill) {
  Fixture fixture(drill);
  fixture.addTrigger();
  Block *entry = fixture.nest(), *elsewhere = fixture.nest();
  Region &region = *entry->getParent();
  Block *dormant = drill.addBlock(region),
        *join = drill.addBlock(region, drill.type(32));
  drill.append(*dormant, inmateName);
  drill.append(*join, "drill.end");
  for (Block *block : {entry, dormant})
    drill.addBranch(*block, join);
  enum Change : uint8_t { None, Signature, MoveRegion, EraseHolder, Count };
  auto change = static_cast<Change>(drill.choices.below(Count));
  bool isFull = drill.choices.chance(25);
  drill.tell("make change ", change,
             " around an unreachable block; a full conversion: ", isFull);
  fixture.consumeTriggers([&](Operation *, Rewriter &rewriter) {
    TypeConverter::SignatureConversion signature(1);
    signature.addInputs(0, drill.type(8));
    if (change == Signature)
      rewriter.applySignatureConversion(join, signature);
    else if (change == MoveRegion)
      rewriter.inlineRegionBefore(region, elsewhere);
    else if (change == EraseHolder)
      rewriter.eraseOp(region.getParentOp());
  });
  unsigned converted = 0;
  countInmates(fixture, converted);
  drill.expectThat(
      "the conversion succeeds",
      fixture.trial.run(*fixture.root, isFull ? Mode::Full : Mode::Partial));
  drill.expect("an unreachable op is converted", converted != 0,
               change != EraseHolder && (isFull || change != None));
}

/// A pattern replaces its op by its own converted operand, which is a cast. A
/// later pattern without a converter must not see that cast.
static void forwardCast(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  unsigned pieces = 1 + drill.choices.count(2), hops = drill.choices.count(3);
  addRule(converter, drill.type(32), SmallVector<Type>(pieces, drill.type(8)));
  addMaterializations(converter);
  Value source = fixture.value(), latest;
  Value result =
      drill.append(fixture.body, Fixture::triggerName, drill.type(32), source)
          ->getResult(0);
  drill.append(fixture.body, inmateName, {}, result);
  drill.tell("replace an op ", hops, " times, and then by a cast to ", pieces,
             " values");
  fixture.onTriggers(
      [&](Operation *op, ArrayRef<ValueRange> operands, Rewriter &rewriter) {
        latest = result;
        for (unsigned left = hops; left != 0; --left) {
          latest = fixture.create(rewriter);
          rewriter.replaceOp(std::exchange(op, latest.getDefiningOp()), latest);
        }
        rewriter.replaceOpWithMultiple(op, {operands.front()});
        return success();
      },
      &converter);
  fixture.trial.forbid(inmateName);
  fixture.trial.on(inmateName, [&](Operation *op, ArrayRef<ValueRange> operands,
                                   Rewriter &rewriter) {
    // With rollback off the replaced ops are gone, and the cast's input is
    // left.
    drill.expectThat("a pattern sees what came before a cast",
                     llvm::equal(operands.front(),
                                 ValueRange(drill.rollback ? latest : source)));
    rewriter.eraseOp(op);
    return success();
  });
  fixture.mustConvert();
}

/// A value is in pieces, and a pattern had them packed. A legal user's cast
/// starts from the packed value if it is by the same converter.
static void castFromPacked(Drill &drill) {
  Fixture fixture(drill);
  std::array<TypeConverter, 2> converters;
  for (TypeConverter &converter : converters) {
    addRule(converter, drill.type(32), drill.type(16));
    addMaterializations(converter);
  }
  bool isSame = drill.choices.chance(60);
  Value value = fixture.value();
  Operation *user = fixture.use(value);
  drill.tell("pack a value with ",
             isSame ? "the converter that split it" : "another converter");
  fixture.trial.forbid(inmateName);
  fixture.trial.on(
      inmateName,
      [&](Operation *op, ArrayRef<ValueRange> operands, Rewriter &rewriter) {
        rewriter.insert(drill.makeOp("drill.use", {}, operands.front()));
        rewriter.eraseOp(op);
        return success();
      },
      &converters[isSame ? 0 : 1]);
  fixture.run(
      [&](Rewriter &rewriter) {
        rewriter.replaceOpWithMultiple(
            value.getDefiningOp(),
            {{fixture.create(rewriter, 8), fixture.create(rewriter, 8)}});
        rewriter.insert(drill.makeOp(inmateName, {}, value));
      },
      converters.data());
  drill.expect("the inputs of a source cast",
               user->getOperand(0).getDefiningOp()->getNumOperands(),
               isSame ? 1 : 2);
}

static void eraseBlockAhead(Drill &drill) {
  Fixture fixture(drill);
  fixture.addTrigger();
  Block *cell = fixture.nest();
  drill.append(*cell, inmateName);
  drill.tell("erase a block whose illegal op has not had its turn");
  fixture.consumeTriggers(
      [&](Operation *, Rewriter &rewriter) { rewriter.eraseBlock(cell); });
  unsigned converted = 0;
  countInmates(fixture, converted);
  fixture.mustConvert();
  drill.expect("an op of an erased block is converted", converted != 0, false);
}

void drillReach(Drill &drill) {
  shieldLate(drill);
  if (!drill.beyondStock)
    return;
  eraseBlockAhead(drill);
  leaveUnreachable(drill);
  forwardCast(drill);
  // Only a shared cast is found again.
  if (compat::EngineOptions defaults(""); drill.rollback)
    castFromPacked(drill);
}

} // namespace plumb::drill
