// Breaks each of the rewriter's rules. The conversion must fail with an error
// that says what was done, and by which pattern.

#include "generators/drills/Fixture.h"

namespace plumb::drill {

static void expectRefusal(Fixture &fixture, bool succeeded, StringRef words) {
  Drill &drill = fixture.drill;
  drill.tell("break the rule behind: ", words);
  drill.expect("a conversion with a broken pattern succeeds", succeeded, false);
  const std::vector<std::string> &errors = fixture.trial.errors;
  if (drill.expect("the number of errors", errors.size(), 1) &&
      !StringRef(errors.front()).contains(words))
    drill.expect("the error", errors.front(), words.str());
  fixture.root->walk([&](Operation *op) {
    drill.expect("an operand is null",
                 llvm::is_contained(op->getOperands(), Value()), false);
    for (Block *successor : op->getSuccessors())
      drill.expectThat("a branch leads into its region",
                       successor &&
                           successor->getParent() == op->getParentRegion());
  });
}

static void replaceWrongly(Drill &drill) {
  Fixture fixture(drill);
  Value first = fixture.value(), second = fixture.value();
  Operation *user = fixture.use({first, second});
  fixture.addTrigger();
  unsigned way = drill.choices.below(drill.rollback ? 5 : 3), runs = 0;
  bool succeeded = fixture.run([&](Rewriter &rewriter) {
    ++runs;
    if (way == 0)
      rewriter.replaceOp(first.getDefiningOp(), {second, second});
    else if (way == 1)
      rewriter.replaceAllUsesWith(first, Value());
    else if (way == 2)
      rewriter.replaceAllUsesWith(Value(), first);
    else if (way == 3)
      rewriter.replaceUsesWithIf(first, second,
                                 [](OpOperand &) { return true; });
    else
      for (auto [from, to] : {std::pair(first, second), {second, first}})
        rewriter.replaceAllUsesWith(from, to);
  });
  expectRefusal(fixture, succeeded,
                std::array{"pattern 'drill' replaced 'drill.value', which has "
                           "1 results, by 2 values",
                           "passed a null value", "passed a null value",
                           "conditional value replacement is not supported",
                           "replaced a value by itself"}[way]);
  drill.expect("how often a pattern runs after it broke a rule", runs, 1);
  drill.expect("a refused replacement is made", user->getOperand(0) != first,
               false);
}

static void removeWhatIsUsed(Drill &drill) {
  Fixture fixture(drill);
  Value spare = fixture.value();
  Block *outer = fixture.nest(), *inner = outer;
  for (unsigned left = drill.choices.count(3); left != 0; --left)
    inner = drill.nest(*inner);
  unsigned way = drill.choices.below(8);
  bool isArgument = way < 2 && drill.choices.chance(40);
  Value value = isArgument ? inner->addArgument(drill.type(32), drill.nowhere())
                           : drill.addValue(*inner);
  fixture.use(way < 6 ? value : spare);
  bool succeeded = fixture.run([&](Rewriter &rewriter) {
    Operation *op = value.getDefiningOp();
    if (way == 0 || way == 6)
      rewriter.eraseOp(outer->getParentOp());
    else if (way == 1 || way == 7)
      rewriter.eraseBlock(outer);
    else if (way == 2)
      rewriter.eraseOp(op);
    else if (way == 5)
      for (Value from : {spare, value})
        rewriter.replaceOp(from.getDefiningOp(),
                           from == value ? (drill.rollback ? spare : value)
                                         : value);
    else
      rewriter.replaceOp(op, way == 3 ? Value() : value);
    // An erased value gets a user.
    if (way >= 6)
      rewriter.replaceOp(spare.getDefiningOp(), value);
  });
  std::string words = "from () to ('i32') that remained live after conversion";
  if (way < 3 && !isArgument)
    words += ": pattern 'drill' erased 'drill.value', which is still in use";
  expectRefusal(fixture, succeeded, words);
  drill.expectThat("a note shows the live user",
                   llvm::any_of(fixture.trial.notes, [](StringRef note) {
                     return note.starts_with(
                         "see existing live user here: \"drill.use");
                   }));
}

static void misuseBlock(Drill &drill) {
  Fixture fixture(drill);
  Value spare = fixture.value();
  Block *entry = fixture.nest(), *dest = fixture.nest();
  Block *block = drill.addBlock(*entry->getParent(), drill.type(32));
  if (drill.choices.chance(50))
    drill.addValue(*block);
  unsigned way = drill.choices.below(5);
  if (way == 0)
    drill.addBranch(*entry, block);
  bool succeeded = fixture.run([&](Rewriter &rewriter) {
    TypeConverter::SignatureConversion signature(1);
    signature.addInputs(0, drill.type(2));
    if (way < 3)
      rewriter.eraseBlock(block);
    SmallVector<Value> arguments(way == 3 ? 2 : 1, way == 4 ? Value() : spare);
    if (way == 1)
      rewriter.applySignatureConversion(block, signature);
    else if (way != 0)
      rewriter.inlineBlockBefore(block, dest, dest->end(), arguments);
  });
  const char *miscounted = "did not give one value for each of the 1 arguments";
  expectRefusal(fixture, succeeded,
                std::array{"pattern 'drill' erased a block that 'drill.branch' "
                           "still branches to",
                           "converted a block that was erased",
                           "inlined a block that was erased", miscounted,
                           miscounted}[way]);
  drill.expectThat("a refused block is inlined", dest->empty());
}

static void failAfterEdit(Drill &drill) {
  Fixture fixture(drill);
  Value first = fixture.value(), second = fixture.value();
  Operation *user = fixture.use(first);
  Block *block = fixture.nest();
  fixture.addTrigger();
  unsigned way = drill.choices.below(8);
  fixture.onTriggers([&](Operation *, Rewriter &rewriter) {
    switch (way) {
    case 0:
      fixture.create(rewriter);
      break;
    case 1:
      rewriter.replaceOp(first.getDefiningOp(), second);
      break;
    case 2:
      rewriter.eraseOp(user);
      break;
    case 3:
      rewriter.replaceAllUsesWith(first, second);
      break;
    case 4:
      rewriter.eraseBlock(block);
      break;
    case 5:
      rewriter.createBlock(block);
      break;
    case 6:
      rewriter.moveOpBefore(user, block, block->end());
      break;
    default:
      rewriter.modifyOpInPlace(user, [] {});
    }
    return failure();
  });
  expectRefusal(fixture, fixture.convert(),
                "pattern 'drill' failed after it changed the IR while "
                "converting 'drill.trigger'");
}

/// The converter gives nothing, or the very cast that it is to replace.
static void materializeWrongly(Drill &drill) {
  Fixture fixture(drill);
  Value value = fixture.value();
  Operation *user = fixture.use(value);
  bool givesCast = drill.choices.chance(50);
  TypeConverter converter;
  converter.addSourceMaterialization(
      [&](OpBuilder &, Type, ValueRange, Location) {
        return givesCast ? user->getOperand(0) : Value();
      });
  bool succeeded = fixture.run(
      [&](Rewriter &rewriter) {
        rewriter.replaceOp(value.getDefiningOp(), fixture.create(rewriter, 8));
      },
      &converter);
  expectRefusal(fixture, succeeded,
                "from ('i8') to ('i32') that remained live after conversion");
}

/// The pattern that has called `legalize` is told, and so is the listener.
static void breakRuleInside(Drill &drill) {
  struct Verdicts : RewriterBase::Listener {
    void notifyPatternEnd(const Pattern &, LogicalResult status) override {
      anySuccess |= status.succeeded();
    }
    bool anySuccess = false;
  } verdicts;
  Fixture fixture(drill);
  fixture.trial.config.listener = &verdicts;
  Value value = fixture.value();
  fixture.addTrigger();
  Operation *inner = fixture.addTrigger();
  fixture.onTriggers([&](Operation *op, Rewriter &rewriter) {
    if (op == inner)
      rewriter.replaceAllUsesWith(value, Value());
    else
      drill.expect("an op is legalized by a broken pattern",
                   succeeded(rewriter.legalize(inner)), false);
    return success();
  });
  expectRefusal(fixture, fixture.convert(), "passed a null value");
  drill.expect("a broken pattern is announced as applied", verdicts.anySuccess,
               false);
}

/// A failed pattern has given one of its values a user, and has not said so.
/// The operand must not point to freed memory.
static void useInSecret(Drill &drill) {
  Fixture fixture(drill);
  Operation *user = fixture.use(fixture.value());
  Region *region = fixture.nest()->getParent();
  fixture.addTrigger();
  unsigned way = drill.choices.below(3);
  fixture.onTriggers([&](Operation *, Rewriter &rewriter) {
    Value value;
    if (way == 0) {
      value = fixture.create(rewriter);
    } else if (way == 1) {
      value = rewriter.createBlock(region, {}, drill.type(32), drill.nowhere())
                  ->getArgument(0);
    } else {
      Operation *holder = drill.makeOp("drill.holder", {}, {}, 1);
      value = drill.addValue(*drill.addBlock(holder->getRegion(0)));
      rewriter.insert(holder);
    }
    user->setOperand(0, value);
    return failure();
  });
  fixture.convert();
  drill.expectThat("a use of a freed value is cleared", !user->getOperand(0));
}

void drillMisuse(Drill &drill) {
  breakRuleInside(drill);
  replaceWrongly(drill);
  removeWhatIsUsed(drill);
  misuseBlock(drill);
  materializeWrongly(drill);
  if (drill.rollback)
    useInSecret(drill);
  else
    failAfterEdit(drill);
}

} // namespace plumb::drill
