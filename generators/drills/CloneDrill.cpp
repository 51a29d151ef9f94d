// Clones a region whose signature was just converted. Its ops and blocks look
// much alike, and yet each clone must end up with arguments of its own.

#include "generators/drills/Fixture.h"
#include "mlir/IR/BuiltinOps.h"

namespace plumb::drill {

static Location elsewhere(Drill &drill) {
  return NameLoc::get(StringAttr::get(drill.context, "elsewhere"));
}

/// Each op that uses an argument notes the number of it.
static void fill(Drill &drill, Block &block, ValueRange arguments,
                 unsigned depth) {
  gen::Choices &choices = drill.choices;
  for (unsigned left = 1 + choices.count(2); left != 0; --left) {
    if (depth < 2 + choices.extra(1) && choices.chance(30)) {
      fill(drill, *drill.nest(block), arguments, depth + 1);
      continue;
    }
    unsigned number = choices.below(arguments.size());
    Operation *op = drill.append(
        block, choices.chance(20) ? "drill.other" : "drill.use",
        drill.type(choices.chance(20) ? 16 : 8), arguments[number]);
    setNumber(op, "argument", number);
    if (choices.chance(20))
      op->setLoc(elsewhere(drill));
  }
}

static void checkArguments(Drill &drill, Operation *holder, unsigned pieces) {
  holder->walk([&](Operation *op) {
    if (!op->hasAttr("argument"))
      return;
    Value value = op->getOperand(0);
    while (Operation *cast = value.getDefiningOp())
      value = cast->getOperand(0);
    auto argument = cast<BlockArgument>(value);
    drill.expectThat("an op uses an argument of its own region",
                     argument.getOwner() == &bodyOf(holder));
    drill.expect("the argument that an op uses", argument.getArgNumber(),
                 numberOf(op, "argument") * pieces);
  });
}

static void cloneConverted(Drill &drill) {
  gen::Choices &choices = drill.choices;
  Fixture fixture(drill);
  unsigned pieces = 1 + choices.count(2), copies = 1 + choices.count(2, 5);
  TypeConverter converter;
  addRule(converter, drill.type(32), SmallVector<Type>(pieces, drill.type(8)));
  addMaterializations(converter);

  Block *entry =
      fixture.nest(SmallVector<Type>(1 + choices.count(2), drill.type(32)));
  Region &region = *entry->getParent();
  for (unsigned left = choices.count(3); left != 0; --left)
    drill.addBlock(region);
  for (Block &block : region)
    fill(drill, block, entry->getArguments(), 0);
  drill.tell("convert each argument to ", pieces, " and make ", copies,
             " clones of ", *region.getParentOp());

  SmallVector<Operation *> holders{region.getParentOp()};
  auto convertAndClone = [&](Rewriter &rewriter) {
    std::ignore = rewriter.convertRegionTypes(&region, converter);
    while (holders.size() <= copies) {
      holders.push_back(
          rewriter.insert(drill.makeOp("drill.holder", {}, {}, 1)));
      Region &copy = holders.back()->getRegion(0);
      rewriter.cloneRegionBefore(region, copy, copy.end());
    }
  };
  if (!fixture.mustRun(convertAndClone, &converter))
    return;
  for (Operation *holder : holders)
    checkArguments(drill, holder, pieces);
  drill.expect("the number of unrealized casts",
               countOps(*fixture.root, castName), 0);
}

/// The input has a cast of its own, in a block that differs in one detail from
/// one in which the engine puts a cast. A clone of it must keep that cast.
static void cloneLookalike(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addRule(converter, drill.type(32), drill.type(8));
  StringRef detail =
      drill.choices.pick(std::array{"name", "location", "type", "argument"});
  Value value = drill.addValue(*fixture.nest(drill.type(32)));
  Block *twin = fixture.nest(drill.type(detail == "argument" ? 16 : 32));
  Operation *definer =
      drill.append(*twin, detail == "name" ? "drill.other" : "drill.value",
                   drill.type(detail == "type" ? 16 : 32));
  if (detail == "location")
    definer->setLoc(elsewhere(drill));
  drill.append(*twin, castName, drill.type(8), definer->getResults());
  drill.tell("clone a block that differs in its ", detail);
  fixture.run(
      [&](Rewriter &rewriter) {
        rewriter.getRemappedValue(value);
        Region &copy = rewriter.insert(drill.makeOp("drill.holder", {}, {}, 1))
                           ->getRegion(0);
        rewriter.cloneRegionBefore(*twin->getParent(), copy, copy.end());
      },
      &converter);
  drill.expect("the casts of the input and their clones",
               countOps(*fixture.root, castName), 2);
}

void drillClone(Drill &drill) {
  cloneConverted(drill);
  cloneLookalike(drill);
}

} // namespace plumb::drill
