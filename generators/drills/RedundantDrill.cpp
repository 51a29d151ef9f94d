// Makes calls that have nothing left to do, such as a second erasure of one op.
// The engine takes each as no edit at all, also when the pattern then fails.

#include "generators/drills/Errand.h"

namespace plumb::drill {
namespace {

struct Stage {
  explicit Stage(Drill &drill)
      : drill(drill), errand(drill), value(errand.value()),
        user(errand.use(value)), full(errand.nest()),
        empty(errand.nest(drill.type(32))),
        inner(drill.append(*full, "drill.use", {}, value)),
        hollow(drill.append(errand.body, "drill.holder", {}, {}, 1)) {}

  Drill &drill;
  Errand errand;
  Value value;
  Operation *user;
  Block *full, *empty;
  Operation *inner, *hollow;
};

struct Call {
  StringLiteral name;
  /// How many ops and blocks it erases.
  unsigned ops, blocks;
  void (*make)(Stage &, Rewriter &);
};

} // namespace

static void cancelNested(Stage &stage, Rewriter &rewriter) {
  if (!stage.drill.rollback)
    return;
  for (unsigned mark : {1, 2}) {
    rewriter.startOpModification(stage.user);
    setNumber(stage.user, "mark", mark);
  }
  // Another edit keeps the modifications in the journal.
  rewriter.moveOpBefore(stage.user, stage.user->getNextNode());
  for (unsigned mark : {1, 0}) {
    rewriter.cancelOpModification(stage.user);
    stage.drill.expect("the mark after a cancelled modification",
                       numberOf(stage.user, "mark"), mark);
  }
}

static void legalizeNothing(Stage &stage, Rewriter &rewriter) {
  rewriter.clearInsertionPoint();
  stage.drill.expect(
      "a legal op and an empty region are legalized",
      succeeded(rewriter.legalize(stage.user)) &&
          succeeded(rewriter.legalize(&stage.hollow->getRegion(0))),
      true);
  stage.drill.expect("the insertion point is set",
                     rewriter.saveInsertionPoint().isSet(), false);
}

static constexpr std::array<Call, 10> calls{{
    {"erase an op twice", 1, 0,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.eraseOp(stage.user);
       rewriter.eraseOp(stage.user);
     }},
    {"erase a block twice", 1, 1,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.eraseBlock(stage.full);
       rewriter.eraseBlock(stage.full);
     }},
    {"erase an op after the one around it", 2, 1,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.eraseOp(stage.full->getParentOp());
       rewriter.eraseOp(stage.inner);
     }},
    {"erase a block after the op around it", 2, 1,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.eraseOp(stage.full->getParentOp());
       rewriter.eraseBlock(stage.full);
     }},
    {"replace a value by itself", 0, 0,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.replaceAllUsesWith(stage.value, stage.value);
     }},
    {"inline an empty block", 0, 1,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.inlineBlockBefore(stage.empty, stage.inner, stage.value);
     }},
    {"inline a block, with its unused argument for itself", 0, 1,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.inlineBlockBefore(stage.empty, stage.inner,
                                  stage.empty->getArgument(0));
     }},
    {"inline a block that the insertion point is not in", 0, 1,
     [](Stage &stage, Rewriter &rewriter) {
       rewriter.inlineBlockBefore(stage.full, stage.empty, stage.empty->end());
       stage.drill.expect("the insertion point stays in its block",
                          rewriter.getInsertionBlock() == &stage.errand.body,
                          true);
     }},
    {"cancel two modifications of one op", 0, 0, cancelNested},
    {"legalize what is legal, with no insertion point", 0, 0, legalizeNothing},
}};

static void makeCall(Drill &drill, const Call &call) {
  Stage stage(drill);
  Trial &trial = stage.errand.trial;
  Tally tally;
  trial.config.listener = &tally;
  TypeConverter converter;
  bool fails = drill.rollback && drill.choices.chance(50);
  stage.errand.addTrigger();
  trial.on(
      Errand::triggerName,
      [&](Operation *trigger, ArrayRef<ValueRange>, Rewriter &rewriter) {
        call.make(stage, rewriter);
        rewriter.eraseOp(trigger);
        return failure(fails);
      },
      &converter);
  drill.tell(call.name, fails ? ", and fail" : "");
  std::string before = join(**stage.errand.root);
  drill.expect("the conversion succeeds", trial.run(*stage.errand.root), true);
  if (fails)
    drill.expect("the IR after a failed pattern", join(**stage.errand.root),
                 before);
  drill.expect("the ops announced as erased", tally.erased.size(),
               fails ? 0 : call.ops + 1);
  drill.expect("the blocks announced as erased", tally.erasedBlocks,
               fails ? 0 : call.blocks);
  drill.expect("an op is announced as replaced after its erasure",
               llvm::count(tally.replaced, stage.user) > 1 ||
                   llvm::is_contained(tally.replaced, stage.inner),
               false);
  drill.expect("the ops announced as modified", tally.modified.size(), 0);
}

/// A nested pattern erases again what its caller has erased, modifies an op
/// that nothing can convert, and fails. None of that concerns the caller.
static void repeatAndFail(Drill &drill) {
  Stage stage(drill);
  Errand &errand = stage.errand;
  Operation *stubborn = errand.addTrigger(), *inner = errand.addTrigger(),
            *outer = errand.addTrigger();
  bool isNested = false;
  errand.trial.on(Errand::triggerName,
                  [&](Operation *op, ArrayRef<ValueRange>, Rewriter &rewriter) {
                    if (op != outer && !isNested)
                      return failure();
                    rewriter.eraseOp(stage.user);
                    rewriter.eraseBlock(stage.full);
                    if (op == inner) {
                      rewriter.modifyOpInPlace(stubborn, [] {});
                      return failure();
                    }
                    isNested = true;
                    std::ignore = rewriter.legalize(inner);
                    isNested = false;
                    // The target hears of these only if they are taken to be
                    // alive again.
                    std::ignore = rewriter.legalize(stage.inner);
                    std::ignore = rewriter.legalize(stage.user);
                    rewriter.eraseOp(op);
                    return success();
                  });
  bool asked = false;
  errand.trial.target.addDynamicallyLegalOp(stage.user->getName(),
                                            [&](Operation *) {
                                              asked |= !stage.full->getParent();
                                              return true;
                                            });
  drill.tell("erase again in a nested pattern, which fails");
  errand.trial.run(*errand.root);
  drill.expect("the outer pattern is applied",
               countOps(*errand.root, Errand::triggerName), 2);
  drill.expect("the target is asked about an erased op", asked, false);
}

void drillRedundant(Drill &drill) {
  makeCall(drill, drill.choices.pick(calls));
  if (drill.rollback)
    repeatAndFail(drill);
}

} // namespace plumb::drill
