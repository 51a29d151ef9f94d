// Calls what DialectConversion.h offers and a scenario's plan cannot ask for.

#include "generators/drills/Fixture.h"
#include "mlir/IR/BuiltinOps.h"

namespace plumb::drill {

static void convertNothing(Drill &drill) {
  Trial trial(drill);
  // Stock needs an op for an analysis.
  drill.expectThat("a conversion of no ops succeeds",
                   trial.run({}, static_cast<Mode>(drill.choices.below(
                                     drill.beyondStock ? 3 : 2))));
}

static void lookUpValues(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  SmallVector<Value> keys;
  SmallVector<unsigned> widths;
  for (unsigned left = drill.choices.count(4); left != 0; --left) {
    widths.push_back(drill.choices.pick(
        std::array{32U, 8U, 8U, 3U, drill.beyondStock ? 2U : 8U}));
    keys.push_back(fixture.value(widths.back()));
  }
  drill.tell("look up values of the widths ", widths);
  bool converts =
      llvm::all_of(widths, [](unsigned width) { return width >= 8; });
  std::string reasons;
  auto hear = [&](Diagnostic &reason) { reasons += reason.str(); };
  fixture.trial.config.notifyCallback = hear;
  fixture.run(
      [&](Rewriter &rewriter) {
        SmallVector<Value> seen;
        drill.expect("a lookup succeeds",
                     succeeded(rewriter.getRemappedValues(keys, seen)),
                     converts);
        drill.expect(
            "the types from a lookup",
            llvm::to_vector(ValueRange(seen).getTypes()),
            SmallVector<Type>(converts ? keys.size() : 0, drill.type(8)));
      },
      &converter);
  if (drill.beyondStock)
    drill.expect(
        "a failed lookup gives its reason",
        StringRef(reasons).starts_with("unable to convert type for value #"),
        !converts);
}

namespace {
/// A pattern of the 1:1 kind, which copies its op with converted types.
struct CopyConverted : ConversionPattern {
  CopyConverted(const TypeConverter &converter, MLIRContext *context)
      : ConversionPattern(converter, Fixture::triggerName, /*benefit=*/1,
                          context) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                Rewriter &rewriter) const override {
    std::optional<SmallVector<Value>> values =
        getOneToOneAdaptorOperands(operands);
    std::optional<Operation *> copy =
        values ? std::optional<Operation *>(convertOpResultTypes(
                     op, *values, *typeConverter, rewriter))
               : std::nullopt;
    if (!copy)
      return failure();
    setNumber(*copy, "done", 1);
    rewriter.replaceOp(op, *copy);
    return success();
  }
};
} // namespace

static void copyWithConvertedTypes(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  unsigned operand = drill.choices.pick(std::array{32U, 8U, 1U, 2U, 3U}),
           result = drill.choices.pick(std::array{32U, 8U, 3U});
  drill.tell("copy an op from i", operand, " to i", result);
  drill
      .append(fixture.body, Fixture::triggerName, drill.type(result),
              fixture.value(operand))
      ->setLoc(drill.line(1));
  setNumber(&fixture.body.back(), "mark", 1);
  fixture.trial.target.addDynamicallyLegalOp(
      OperationName(Fixture::triggerName, drill.context),
      [](Operation *op) { return op->hasAttr("done"); });
  fixture.trial.patterns.add<CopyConverted>(converter, drill.context);
  std::string reasons;
  auto hear = [&](Diagnostic &reason) { reasons += reason.str(); };
  fixture.trial.config.notifyCallback = hear;
  bool copies = operand >= 8 && result >= 8 && operand + result != 16;
  drill.expect("the op is copied", fixture.convert(), copies);
  Operation &op = fixture.body.back();
  drill.expectThat("a copy keeps its attributes and its location",
                   numberOf(&op, "mark") == 1 && op.getLoc() == drill.line(1));
  if (copies)
    drill.expect("the types of the copy",
                 SmallVector<Type>{op.getOperand(0).getType(),
                                   op.getResult(0).getType()},
                 SmallVector<Type>(2, drill.type(8)));
  else if (drill.beyondStock)
    drill.expect("the ops that a failed pattern leaves",
                 fixture.body.getOperations().size(), 2);
  if (drill.beyondStock && operand == 3)
    drill.expect("the reason", reasons,
                 "unable to convert type for operand #0, type was 'i3'");
}

/// Values of one type may convert to different ones.
static void convertByContext(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addRule(converter, drill.type(32), drill.type(8));
  addMaterializations(converter);
  Value first = fixture.value(), second = fixture.value();
  bool addsLate = drill.choices.chance(50);
  drill.tell(addsLate ? "add a rule between two lookups" : "convert by value");
  if (!addsLate)
    converter.addConversion([&](Value value) -> std::optional<Type> {
      return drill.type(value == first ? 8 : 16);
    });
  fixture.run(
      [&](Rewriter &rewriter) {
        drill.expect("the type of the first value",
                     rewriter.getRemappedValue(first).getType(),
                     Type(drill.type(8)));
        if (addsLate)
          addRule(converter, drill.type(32), drill.type(16));
        drill.expect("the type of the second value",
                     rewriter.getRemappedValue(second).getType(),
                     Type(drill.type(16)));
      },
      &converter);
}

static void convertRegion(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  Region &region =
      drill.append(fixture.body, "drill.holder", {}, {}, 1)->getRegion(0);
  for (unsigned left = drill.choices.count(4); left != 0; --left) {
    Block *block =
        drill.addBlock(region, drill.type(drill.choices.chance(70) ? 32 : 8));
    block->getArgument(0).setLoc(drill.line(region.getBlocks().size()));
    drill.append(*block, "drill.use", {}, block->getArguments());
  }
  bool convertsEntry = drill.choices.chance(50),
       hasExtra = convertsEntry && !region.empty() && drill.beyondStock &&
                  drill.choices.chance(50);
  if (hasExtra)
    region.front().back().insertOperands(
        1, region.addArgument(drill.type(4), drill.nowhere()));
  TypeConverter::SignatureConversion entry(1);
  entry.addInputs(0, drill.type(16));
  drill.tell("convert the types in ", *region.getParentOp(),
             convertsEntry ? ", with a signature for the entry" : "");
  Block *unchanged = !region.empty() && !convertsEntry &&
                             region.getArgument(0).getType() == drill.type(8)
                         ? &region.front()
                         : nullptr;
  fixture.mustRun([&](Rewriter &rewriter) {
    drill.expectThat("a region is legalized",
                     succeeded(rewriter.legalize(&region)));
    Block *first = rewriter
                       .convertRegionTypes(&region, converter,
                                           convertsEntry ? &entry : nullptr)
                       .value_or(nullptr);
    drill.expectThat("the entry block is returned",
                     first == (region.empty() ? nullptr : &region.front()));
    if (unchanged)
      drill.expectThat("a block with legal types is kept", first == unchanged);
  });
  for (auto [index, block] : llvm::enumerate(region)) {
    drill.expect("the location of a block argument",
                 block.getArgument(0).getLoc(), drill.line(1 + index));
    SmallVector<Type> wanted{
        drill.type(convertsEntry && block.isEntryBlock() ? 16 : 8)};
    if (hasExtra && block.isEntryBlock())
      wanted.push_back(drill.type(4));
    drill.expect("the types of a block",
                 llvm::to_vector(block.getArgumentTypes()), wanted);
  }
}

static void markCasts(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  bool marks = drill.choices.chance(70);
  fixture.trial.config.buildMaterializations = false;
  fixture.trial.config.attachDebugMaterializationKind = marks;
  Value kept = fixture.value(), replaced = fixture.value();
  Operation *oldUser = fixture.use(replaced), *newUser = nullptr;
  fixture.run(
      [&](Rewriter &rewriter) {
        newUser = rewriter.insert(
            drill.makeOp("drill.use", {}, rewriter.getRemappedValue(kept)));
        rewriter.replaceOp(replaced.getDefiningOp(),
                           fixture.create(rewriter, 8));
      },
      &converter);
  for (auto [user, kind] :
       {std::pair(oldUser, "source"), {newUser, "target"}}) {
    auto mark = user->getOperand(0).getDefiningOp()->getAttrOfType<StringAttr>(
        "__kind__");
    drill.expect("the kind on a cast", mark ? mark.str() : "",
                 marks ? kind : "");
  }
}

/// The users of a value that stand ahead of its replacement keep it.
static void replaceSomeUses(Drill &drill) {
  Fixture fixture(drill);
  Value old = fixture.value(), next;
  bool filters = !drill.rollback && drill.choices.chance(50);
  unsigned count = 1 + drill.choices.count(4),
           place = filters ? 0 : drill.choices.below(count + 1),
           spared = drill.choices.below(count + 1);
  SmallVector<Operation *> users;
  for (unsigned index : llvm::seq(count + 1)) {
    if (index == place)
      next = drill
                 .append(fixture.body, "drill.value", old.getType(),
                         filters ? ValueRange() : old)
                 ->getResult(0);
    for (unsigned left = drill.choices.chance(10) ? 70 : drill.choices.below(2);
         left != 0; --left)
      fixture.value();
    if (index != count)
      users.push_back(fixture.use(old));
  }
  drill.tell("replace ", count, " uses by a value that stands before use ",
             place, filters ? join(", but for use ", spared) : "");
  fixture.run([&](Rewriter &rewriter) {
    if (!filters)
      return rewriter.replaceAllUsesWith(old, next);
    bool replacedAll = spared != count;
    rewriter.replaceUsesWithIf(
        old, next,
        [&](OpOperand &use) {
          return spared == count || use.getOwner() != users[spared];
        },
        &replacedAll);
    // Stock does not support this flag.
    if (drill.beyondStock)
      drill.expect("all uses are replaced", replacedAll, spared == count);
  });
  for (auto [index, user] : llvm::enumerate(users))
    drill.expect("a use is replaced", user->getOperand(0) == next,
                 index >= place && (!filters || index != spared));
  drill.expect("the replacement uses itself",
               llvm::is_contained(next.getUsers(), next.getDefiningOp()),
               false);
}

/// An op that no pattern converts is reported, unless it is erased later.
static void reportUnlegalized(Drill &drill) {
  Fixture fixture(drill);
  DenseSet<Operation *> left;
  fixture.trial.config.unlegalizedOps = &left;
  Operation *stubborn = fixture.addTrigger();
  fixture.addTrigger();
  bool erases = drill.choices.chance(50);
  fixture.onTriggers([&](Operation *op, Rewriter &rewriter) {
    if (op == stubborn)
      return failure();
    if (erases)
      rewriter.eraseOp(stubborn);
    rewriter.eraseOp(op);
    return success();
  });
  fixture.convert();
  drill.expect("the number of unlegalized ops", left.size(), erases ? 0 : 1);
}

/// Each new op is legalized inside the pattern that made it.
static void nestDeeply(Drill &drill) {
  Fixture fixture(drill);
  unsigned depth = drill.beyondStock && drill.choices.chance(10) ? 2000 : 20,
           runs = 0;
  fixture.addTrigger();
  fixture.consumeTriggers([&](Operation *, Rewriter &rewriter) {
    if (++runs < depth)
      rewriter.insert(drill.makeOp(Fixture::triggerName));
  });
  fixture.convert();
  drill.expect("how often a pattern applies to its own product", runs, depth);
  drill.expectThat("the ops are gone", fixture.body.empty());
}

/// A pattern runs another, which has a converter of its own.
static void delegate(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter outer, inner;
  addRule(outer, drill.type(32), drill.type(8));
  addRule(inner, drill.type(32), drill.type(16));
  Value value = fixture.value();
  auto expectWidth = [&](Rewriter &rewriter, unsigned width) {
    drill.expect("the type that a lookup gives around a call to a pattern",
                 rewriter.getRemappedValue(value).getType(), drill.type(width));
  };
  LambdaPattern callee(
      "drill", false,
      [&](Operation *, ArrayRef<ValueRange>, Rewriter &rewriter) {
        expectWidth(rewriter, 16);
        return success();
      },
      inner, "drill.value", 1, drill.context);
  fixture.run(
      [&](Rewriter &rewriter) {
        std::ignore = callee.matchAndRewrite(value.getDefiningOp(), rewriter);
        expectWidth(rewriter, 8);
      },
      &outer);
}

/// A pattern with a converter legalizes a region, and so converts its
/// arguments.
static void legalizeRegion(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  Region *region = fixture.nest(drill.type(32))->getParent();
  fixture.run(
      [&](Rewriter &rewriter) { std::ignore = rewriter.legalize(region); },
      &converter);
  drill.expect("the argument of a legalized region",
               region->getArgument(0).getType(), drill.type(8));
}

/// A rule adds a type, and then fails or leaves the matter to an older rule.
static void declineLate(Drill &drill) {
  if (!drill.beyondStock)
    return;
  TypeConverter converter;
  addMixedRules(drill, converter);
  bool fails = drill.choices.chance(50);
  converter.addConversion([&](Type type, SmallVectorImpl<Type> &results) {
    results.push_back(type);
    return fails ? std::optional(failure()) : std::nullopt;
  });
  SmallVector<Type> types;
  drill.expect("a null type converts",
               succeeded(converter.convertType(Type(), types)), false);
  std::ignore = converter.convertType(drill.type(32), types);
  drill.expect("the types after a rule has declined", types,
               SmallVector<Type>(fails ? 0 : 1, drill.type(8)));
}

/// In a graph region, casts can feed each other.
static void reconcileRing(Drill &drill) {
  if (!drill.beyondStock)
    return;
  Fixture fixture(drill, "scn.isolated_graph");
  DenseSet<UnrealizedConversionCastOp> casts;
  auto addCast = [&](Value input, unsigned width) {
    Operation *op =
        drill.append(fixture.body, castName, drill.type(width), input);
    casts.insert(cast<UnrealizedConversionCastOp>(op));
    return op->getResult(0);
  };
  Value first = addCast(fixture.value(), 1), last = first;
  for (unsigned index : llvm::seq(drill.choices.count(3)))
    last = addCast(last, 2 + index);
  first.getDefiningOp()->setOperand(0, last);
  last = addCast(last, 8);
  bool isUsed = drill.choices.chance(60);
  if (isUsed)
    fixture.use(last);
  drill.tell("reconcile the casts in ", **fixture.root);
  reconcileUnrealizedCasts(casts);
  drill.expect("a ring of casts is kept",
               countOps(*fixture.root, castName) != 0, isUsed);
}

void drillHelpers(Drill &drill) {
  for (auto part :
       {convertNothing, lookUpValues, copyWithConvertedTypes, convertByContext,
        convertRegion, markCasts, replaceSomeUses, reportUnlegalized,
        nestDeeply, delegate, legalizeRegion, declineLate, reconcileRing})
    part(drill);
}

} // namespace plumb::drill
