// Hands a value's users over to other values, and checks who ends up with what,
// and that a listener could follow.

#include "generators/drills/Fixture.h"
#include "mlir/IR/BuiltinOps.h"

namespace plumb::drill {

/// The users that stand ahead of a value's replacement keep the old value. Then
/// its op is kept, replaced or erased. Only a graph region lets those users
/// have the first replacement instead.
static void replaceInTwoSteps(Drill &drill) {
  gen::Choices &choices = drill.choices;
  StringRef fate = choices.pick(std::array{"keep", "replace", "erase"});
  bool inGraph = choices.chance(60),
       triesFirst = drill.rollback && choices.chance(50),
       filters = !drill.rollback && choices.chance(30);
  Fixture fixture(drill, inGraph ? "scn.isolated_graph" : "scn.isolated");
  Value other = fixture.value(), old = fixture.value();
  Operation *early = fixture.use(old);
  Value next = fixture.value();
  Operation *late = fixture.use(old);
  drill.tell("in a ", inGraph ? "graph region" : "block", ", replace the ",
             filters ? "last use" : "uses", " of a value, ",
             triesFirst ? "replace its op in a pattern that fails, " : "",
             "and ", fate, " its op");

  unsigned turn = 0;
  for (unsigned left = 3; left != 0; --left)
    fixture.addTrigger();
  fixture.onTriggers([&](Operation *trigger, Rewriter &rewriter) {
    if (++turn == 1 && filters)
      rewriter.replaceUsesWithIf(
          old, next, [&](OpOperand &use) { return use.getOwner() == late; });
    else if (turn == 1)
      rewriter.replaceAllUsesWith(old, next);
    // With rollback off, the second step must come in the same pattern.
    bool isLastStep = turn == (drill.rollback ? 3 : 1),
         fails = turn == 2 && triesFirst;
    if (isLastStep && fate == "erase")
      rewriter.eraseOp(old.getDefiningOp());
    else if ((isLastStep && fate == "replace") || fails)
      rewriter.replaceOp(old.getDefiningOp(), other);
    rewriter.eraseOp(trigger);
    return failure(fails);
  });
  bool succeeds = fate != "erase" || (inGraph && !filters);
  if (!drill.expect("the conversion succeeds", fixture.convert(), succeeds) ||
      !succeeds)
    return;
  drill.expectThat("the later user has the first replacement",
                   late->getOperand(0) == next);
  Value given = early->getOperand(0);
  drill.expect(
      "the earlier user has the old value, the second replacement or the first",
      std::array{given == old, given == other, given == next},
      {fate == "keep", fate == "replace", fate == "erase"});
}

namespace {
/// Turns i32 into one integer of this width, and builds casts.
struct Narrowing : TypeConverter {
  Narrowing(Drill &drill, unsigned width) {
    addRule(*this, drill.type(32), drill.type(width));
    addMaterializations(*this);
  }
};

/// Follows one value from replacement to replacement, as the listener of the
/// transform dialect follows a handle.
struct Tracker : Tally {
  using Tally::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange values) override {
    if (op == tracked.getDefiningOp())
      tracked = values.front();
    for (Value value : values)
      if (value)
        shown.push_back(value.getDefiningOp());
  }

  Value tracked;
  SmallVector<Operation *> shown;
};
} // namespace

static void trackThroughCast(Drill &drill) {
  Fixture fixture(drill);
  Narrowing converter(drill, 8);
  Tracker tracker;
  fixture.trial.config.listener = &tracker;
  Value old = tracker.tracked = fixture.value(), kept = fixture.value();
  Operation *user = fixture.use(old), *unusedCast = nullptr;
  // With rollback on, no cast is built for a user that goes.
  bool userGoes = !drill.rollback && drill.choices.chance(50);
  drill.tell(
      "replace a value by one of another type, while a legal op uses it");
  auto replace = [&](Rewriter &rewriter) {
    unusedCast = rewriter.getRemappedValue(kept).getDefiningOp();
    rewriter.replaceOp(old.getDefiningOp(), fixture.create(rewriter, 8));
    if (userGoes)
      rewriter.eraseOp(user);
  };
  // With a cast at each user, no one value takes the place of the old one.
  compat::EngineOptions defaults("");
  fixture.run(replace, &converter);
  if (!userGoes)
    drill.expectThat("the announcements lead to what the user has",
                     tracker.tracked == user->getOperand(0));
  drill.expectThat("a cast that was shown is announced as erased",
                   llvm::is_contained(tracker.erased, tracker.shown.front()));
  drill.expect("a cast that was never shown is announced as erased",
               llvm::is_contained(tracker.erased, unusedCast), false);
}

/// A pattern holds on to a value, converts the block that defines it, and then
/// gives it a new user.
static void useAfterReplacement(Drill &drill) {
  Fixture fixture(drill);
  Narrowing converter(drill, 8);
  Block *block = fixture.nest(drill.type(32));
  Region *region = block->getParent();
  Value old = block->getArgument(0);
  Operation *user = nullptr;
  drill.tell("use a block argument after its block was converted");
  bool succeeded = fixture.run(
      [&](Rewriter &rewriter) {
        std::ignore = rewriter.convertRegionTypes(region, converter);
        rewriter.setInsertionPointToEnd(&region->front());
        user = rewriter.insert(drill.makeOp("drill.use", {}, old));
      },
      &converter);
  if (!drill.expectThat("the conversion succeeds", succeeded))
    return;
  Operation *cast = user->getOperand(0).getDefiningOp();
  drill.expectThat(
      "a late user gets a cast of the new argument",
      cast && llvm::equal(cast->getOperands(), region->getArguments()));
}

/// A pattern gives a new user to a value that was replaced in a nested
/// `legalize`. The op that is legalized holds a cast of the engine's, which is
/// no op to convert.
static void useAfterLegalize(Drill &drill) {
  Fixture fixture(drill);
  Narrowing converter(drill, 8);
  fixture.trial.target.addIllegalOp<UnrealizedConversionCastOp>();
  Operation *outer = fixture.addTrigger(), *user = nullptr;
  Block *block = fixture.nest();
  Value heir = drill.addValue(*block),
        old = drill.append(*block, Fixture::triggerName, drill.type(32))
                  ->getResult(0);
  drill.tell("use a value after a nested pattern has replaced it");
  fixture.onTriggers(
      [&](Operation *op, Rewriter &rewriter) {
        if (op != outer) {
          rewriter.replaceOp(op, heir);
          return success();
        }
        rewriter.getRemappedValue(heir);
        drill.expectThat("an op with a cast inside is legalized",
                         succeeded(rewriter.legalize(block->getParentOp())));
        rewriter.setInsertionPointToEnd(block);
        user = rewriter.insert(drill.makeOp("drill.use", {}, old));
        rewriter.eraseOp(op);
        return success();
      },
      &converter);
  if (fixture.mustConvert())
    drill.expectThat("a late user gets the replacement",
                     user->getOperand(0) == heir);
}

/// The ops of a block that is converted or inlined are announced as moved, and
/// not as modified too.
static void moveUsers(Drill &drill) {
  if (drill.rollback)
    return;
  Fixture fixture(drill);
  Tally tally;
  fixture.trial.config.listener = &tally;
  Narrowing converter(drill, 8);
  Value value = fixture.value();
  Block *block = fixture.nest(drill.type(32)), *dest = fixture.nest();
  Operation *user =
      drill.append(*block, "drill.use", {}, block->getArguments());
  bool inlines = drill.choices.chance(50);
  drill.tell(inlines ? "inline" : "convert", " a block whose argument is used");
  fixture.run([&](Rewriter &rewriter) {
    if (inlines)
      rewriter.inlineBlockBefore(block, dest, dest->end(), value);
    else
      std::ignore = rewriter.convertRegionTypes(block->getParent(), converter);
    drill.expect("a moved user is announced as modified",
                 llvm::is_contained(tally.modified, user), false);
  });
}

/// The chain passes more types than the engine searches for a value to reuse.
static void changeTypeOften(Drill &drill) {
  Fixture fixture(drill);
  Narrowing converter(drill, 4);
  Value first = fixture.value(), last = first;
  Operation *oldUser = fixture.use(first), *newUser = nullptr;
  unsigned length = 10 + drill.choices.below(30);
  drill.tell("change the type of a value ", length, " times");
  auto replace = [&](Rewriter &rewriter) {
    for (unsigned index : llvm::seq(length)) {
      Value next = fixture.create(rewriter, 33 + index);
      rewriter.replaceOp(std::exchange(last, next).getDefiningOp(), next);
    }
    newUser = rewriter.insert(drill.makeOp(
        "drill.use", {}, rewriter.getRemappedValue(oldUser->getOperand(0))));
  };
  if (!fixture.mustRun(replace, &converter))
    return;
  for (auto [user, width] : {std::pair(oldUser, 32), {newUser, 4}}) {
    Value value = user->getOperand(0);
    drill.expect("the type that a user gets", value.getType(),
                 drill.type(width));
    while (value.getDefiningOp()->getNumOperands() != 0)
      value = value.getDefiningOp()->getOperand(0);
    drill.expectThat("a user's value comes from the end of the chain",
                     value == last);
  }
}

void drillHandover(Drill &drill) {
  for (auto part : {replaceInTwoSteps, trackThroughCast, useAfterReplacement,
                    useAfterLegalize, moveUsers, changeTypeOften})
    part(drill);
}

} // namespace plumb::drill
