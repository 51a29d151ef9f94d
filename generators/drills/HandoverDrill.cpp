// Hands a value's users over to other values, and checks who ends up with what,
// and that a listener could follow.

#include "generators/drills/Errand.h"

namespace plumb::drill {

/// The users that stand ahead of a value's replacement keep the old value. Then
/// its op is replaced too, or erased.
static void replaceInTwoSteps(Drill &drill) {
  gen::Choices &choices = drill.choices;
  bool inGraph = choices.chance(60), erases = inGraph && choices.chance(50),
       triesFirst = drill.rollback && choices.chance(50);
  Errand errand(drill, inGraph ? "scn.isolated_graph" : "scn.isolated");
  Value other = errand.value(), old = errand.value();
  Operation *early = errand.use(old);
  Value next = errand.value();
  Operation *late = errand.use(old);
  drill.tell("in a ", inGraph ? "graph region" : "block",
             ", replace the uses of a value, ",
             triesFirst ? "replace its op in a pattern that fails, " : "",
             erases ? "and erase its op" : "and replace its op");

  unsigned turn = 0;
  for (unsigned left = 3; left != 0; --left)
    errand.addTrigger();
  errand.trial.on(
      Errand::triggerName,
      [&](Operation *trigger, ArrayRef<ValueRange>, Rewriter &rewriter) {
        ++turn;
        // With rollback off, the second step must come in the same pattern.
        if (turn == 1)
          rewriter.replaceAllUsesWith(old, next);
        bool isLastStep = turn == (drill.rollback ? 3 : 1),
             fails = turn == 2 && triesFirst;
        if (isLastStep && erases)
          rewriter.eraseOp(old.getDefiningOp());
        else if (isLastStep || fails)
          rewriter.replaceOp(old.getDefiningOp(), other);
        rewriter.eraseOp(trigger);
        return failure(fails);
      });
  drill.expect("the conversion succeeds", errand.trial.run(*errand.root), true);
  drill.expect("the later user has the first replacement",
               late->getOperand(0) == next, true);
  drill.expect("the earlier user has the first replacement",
               early->getOperand(0) == next, erases);
  drill.expect("the earlier user has the second replacement",
               early->getOperand(0) == other, !erases);
}

namespace {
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
  Errand errand(drill);
  TypeConverter converter;
  addRule(converter, drill.type(32), drill.type(8));
  addMaterializations(converter);
  Tracker tracker;
  errand.trial.config.listener = &tracker;
  Value old = tracker.tracked = errand.value(), kept = errand.value();
  Operation *user = errand.use(old), *unusedCast = nullptr;
  drill.tell(
      "replace a value by one of another type, while a legal op uses it");
  auto replace = [&](Rewriter &rewriter) {
    unusedCast = rewriter.getRemappedValue(kept).getDefiningOp();
    rewriter.replaceOp(old.getDefiningOp(), errand.create(rewriter, 8));
  };
  // With a cast at each user, no one value takes the place of the old one.
  withEngineOptions("", [&] { errand.run(replace, &converter); });
  drill.expect("the announcements lead to what the user has",
               tracker.tracked == user->getOperand(0), true);
  drill.expect("a cast that was shown is announced as erased",
               llvm::is_contained(tracker.erased, tracker.shown.front()), true);
  drill.expect("a cast that was never shown is announced as erased",
               llvm::is_contained(tracker.erased, unusedCast), false);
}

/// A pattern holds on to a value, converts the block that defines it, and then
/// gives it a new user.
static void useAfterReplacement(Drill &drill) {
  Errand errand(drill);
  TypeConverter converter;
  addRule(converter, drill.type(32), drill.type(8));
  addMaterializations(converter);
  Block *block = errand.nest(drill.type(32));
  Region *region = block->getParent();
  Value old = block->getArgument(0);
  Operation *user = nullptr;
  drill.tell("use a block argument after its block was converted");
  bool succeeded = errand.run(
      [&](Rewriter &rewriter) {
        std::ignore = rewriter.convertRegionTypes(region, converter);
        rewriter.setInsertionPointToEnd(&region->front());
        user = rewriter.insert(drill.makeOp("drill.use", {}, old));
      },
      &converter);
  if (!drill.expect("the conversion succeeds", succeeded, true))
    return;
  Operation *cast = user->getOperand(0).getDefiningOp();
  drill.expect("a late user gets a cast of the new argument",
               cast && llvm::equal(cast->getOperands(), region->getArguments()),
               true);
}

void drillHandover(Drill &drill) {
  for (auto part : {replaceInTwoSteps, trackThroughCast, useAfterReplacement})
    part(drill);
}

} // namespace plumb::drill
