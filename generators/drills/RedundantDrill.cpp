// Makes calls that have nothing left to do, such as a second erasure of one op.
// The engine takes each as no edit at all, also when the pattern then fails.

#include "generators/drills/Fixture.h"

namespace plumb::drill {
namespace {

struct Scene {
  explicit Scene(Drill &drill)
      : drill(drill), fixture(drill), value(fixture.value()),
        user(fixture.use(value)), full(fixture.nest()),
        empty(fixture.nest(drill.type(32))),
        inner(drill.append(*full, "drill.use", {}, value)),
        hollow(drill.append(fixture.body, "drill.holder", {}, {}, 1)) {}

  Drill &drill;
  Fixture fixture;
  Value value;
  Operation *user;
  Block *full, *empty;
  Operation *inner, *hollow;
};

struct Call {
  StringLiteral name;
  /// How many ops and blocks it erases.
  unsigned ops, blocks;
  void (*make)(Scene &, Rewriter &);
};

} // namespace

static void cancelNested(Scene &scene, Rewriter &rewriter) {
  if (!scene.drill.rollback)
    return;
  for (unsigned mark : {1, 2}) {
    rewriter.startOpModification(scene.user);
    setNumber(scene.user, "mark", mark);
  }
  // Another edit keeps the modifications in the journal.
  rewriter.moveOpBefore(scene.user, scene.user->getNextNode());
  for (unsigned mark : {1, 0}) {
    rewriter.cancelOpModification(scene.user);
    scene.drill.expect("the mark after a cancelled modification",
                       numberOf(scene.user, "mark"), mark);
  }
}

static void legalizeNothing(Scene &scene, Rewriter &rewriter) {
  rewriter.clearInsertionPoint();
  scene.drill.expectThat(
      "a legal op and an empty region are legalized",
      succeeded(rewriter.legalize(scene.user)) &&
          succeeded(rewriter.legalize(&scene.hollow->getRegion(0))));
  scene.drill.expect("the insertion point is set",
                     rewriter.saveInsertionPoint().isSet(), false);
}

static constexpr std::array<Call, 10> calls{{
    {"erase an op twice", 1, 0,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.eraseOp(scene.user);
       rewriter.eraseOp(scene.user);
     }},
    {"erase a block twice", 1, 1,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.eraseBlock(scene.full);
       rewriter.eraseBlock(scene.full);
     }},
    {"erase an op after the one around it", 2, 1,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.eraseOp(scene.full->getParentOp());
       rewriter.eraseOp(scene.inner);
     }},
    {"erase a block after the op around it", 2, 1,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.eraseOp(scene.full->getParentOp());
       rewriter.eraseBlock(scene.full);
     }},
    {"replace a value by itself", 0, 0,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.replaceAllUsesWith(scene.value, scene.value);
     }},
    {"inline an empty block", 0, 1,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.inlineBlockBefore(scene.empty, scene.inner, scene.value);
     }},
    {"inline a block, with its unused argument for itself", 0, 1,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.inlineBlockBefore(scene.empty, scene.inner,
                                  scene.empty->getArgument(0));
     }},
    {"inline a block that the insertion point is not in", 0, 1,
     [](Scene &scene, Rewriter &rewriter) {
       rewriter.inlineBlockBefore(scene.full, scene.empty, scene.empty->end());
       scene.drill.expectThat("the insertion point stays in its block",
                              rewriter.getInsertionBlock() ==
                                  &scene.fixture.body);
     }},
    {"cancel two modifications of one op", 0, 0, cancelNested},
    {"legalize what is legal, with no insertion point", 0, 0, legalizeNothing},
}};

static void makeCall(Drill &drill, const Call &call) {
  Scene scene(drill);
  Trial &trial = scene.fixture.trial;
  Tally tally;
  trial.config.listener = &tally;
  TypeConverter converter;
  bool fails = drill.rollback && drill.choices.chance(50);
  scene.fixture.addTrigger();
  trial.on(
      Fixture::triggerName,
      [&](Operation *trigger, Rewriter &rewriter) {
        call.make(scene, rewriter);
        rewriter.eraseOp(trigger);
        return failure(fails);
      },
      &converter);
  drill.tell(call.name, fails ? ", and fail" : "");
  std::string before = join(**scene.fixture.root);
  drill.expectThat("the conversion succeeds", trial.run(*scene.fixture.root));
  if (fails)
    drill.expect("the IR after a failed pattern", join(**scene.fixture.root),
                 before);
  drill.expect("the ops announced as erased", tally.erased.size(),
               fails ? 0 : call.ops + 1);
  drill.expect("the blocks announced as erased", tally.erasedBlocks,
               fails ? 0 : call.blocks);
  drill.expect("an op is announced as replaced after its erasure",
               llvm::count(tally.replaced, scene.user) > 1 ||
                   llvm::is_contained(tally.replaced, scene.inner),
               false);
  drill.expect("the ops announced as modified", tally.modified.size(), 0);
}

/// A nested pattern erases again what its caller has erased, modifies an op
/// that nothing can convert, and fails. None of that concerns the caller.
static void repeatAndFail(Drill &drill) {
  Scene scene(drill);
  Fixture &fixture = scene.fixture;
  Operation *stubborn = fixture.addTrigger(), *inner = fixture.addTrigger(),
            *outer = fixture.addTrigger();
  bool isNested = false;
  fixture.onTriggers([&](Operation *op, Rewriter &rewriter) {
    if (op != outer && !isNested)
      return failure();
    rewriter.eraseOp(scene.user);
    rewriter.eraseBlock(scene.full);
    if (op == inner) {
      rewriter.modifyOpInPlace(stubborn, [] {});
      return failure();
    }
    isNested = true;
    std::ignore = rewriter.legalize(inner);
    isNested = false;
    // The target hears of these only if they are taken to be
    // alive again.
    std::ignore = rewriter.legalize(scene.inner);
    std::ignore = rewriter.legalize(scene.user);
    rewriter.eraseOp(op);
    return success();
  });
  bool asked = false;
  fixture.trial.target.addDynamicallyLegalOp(
      scene.user->getName(), [&](Operation *) {
        asked |= !scene.full->getParent();
        return true;
      });
  drill.tell("erase again in a nested pattern, which fails");
  fixture.convert();
  drill.expect("the outer pattern is applied",
               countOps(*fixture.root, Fixture::triggerName), 2);
  drill.expect("the target is asked about an erased op", asked, false);
}

void drillRedundant(Drill &drill) {
  makeCall(drill, drill.choices.pick(calls));
  if (drill.rollback)
    repeatAndFail(drill);
}

} // namespace plumb::drill
