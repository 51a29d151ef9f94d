// Replaces ops by several values each, which lie far apart. The cast that joins
// them must come after them all, and before the use.
#include "generators/drills/Trial.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb::drill {
namespace {

/// IR in which each value dominates all that were made after it.
class Path {
public:
  explicit Path(Drill &drill) : drill(drill), root(drill.makeRoot()) {
    enter(&bodyOf(*root));
    for (unsigned left = 2 + drill.choices.count(14); left != 0; --left) {
      unsigned step = drill.choices.below(10);
      if (step < 2)
        descend();
      else if (step < 4)
        branch();
      else if (step < 7 || values.empty())
        define();
      else
        addVictim();
    }
    define();
    addVictim();
  }

  bool dominates(Value value, Operation *user) const {
    Block *home = value.getParentBlock();
    user = home->getParent()->findAncestorOpInRegion(*user);
    if (!user || user->getBlock() != home)
      return user && ranks.lookup(home) < ranks.lookup(user->getBlock());
    Operation *definition = value.getDefiningOp();
    return !definition ||
           llvm::is_contained(llvm::make_pointer_range(llvm::make_range(
                                  home->begin(), user->getIterator())),
                              definition);
  }

  struct Victim {
    Operation *user;
    SmallVector<Value> replacement;
  };
  Drill &drill;
  OwningOpRef<Operation *> root;
  std::vector<Victim> victims;

private:
  void enter(Block *block) {
    ranks.try_emplace(current = block, ranks.size());
    for (unsigned left = drill.choices.count(3); left != 0; --left) {
      drill.tell("value ", values.size(), " is an argument");
      values.push_back(block->addArgument(drill.type(32), drill.nowhere()));
    }
  }

  Operation *append(Operation *op) {
    current->push_back(op);
    return op;
  }

  void descend() {
    drill.tell("enter a region");
    enter(drill.addBlock(
        append(drill.makeOp("scn.op", {}, {}, 1))->getRegion(0)));
  }

  /// The order of the blocks in their region says nothing of dominance.
  void branch() {
    Region &region = *current->getParent();
    Block *next = drill.addBlock(region);
    if (drill.choices.chance(50) && region.front().getNextNode() != next)
      next->moveBefore(region.front().getNextNode());
    OperationState state(drill.nowhere(), "drill.branch");
    state.addSuccessors(next);
    append(Operation::create(state));
    drill.tell("branch to a block");
    enter(next);
  }

  /// A driver may search a long block in another way than a short one.
  void define() {
    unsigned count =
        1 + drill.choices.below(drill.choices.chance(20) ? 150 : 3);
    drill.tell("values ", values.size(), " to ", values.size() + count - 1,
               " are results");
    for (; count != 0; --count)
      values.push_back(
          append(drill.makeOp("scn.op", drill.type(32)))->getResult(0));
  }

  void addVictim() {
    Operation *victim = append(drill.makeOp("drill.victim", drill.type(8)));
    setNumber(victim, "number", victims.size());
    SmallVector<unsigned> picked(2 + drill.choices.count(3));
    for (unsigned &index : picked)
      index = drill.choices.chance(30)
                  ? values.size() - 1 -
                        drill.choices.below(std::min<size_t>(values.size(), 4))
                  : drill.choices.below(values.size());
    drill.tell("op ", victims.size(), " is to be replaced by values ", picked);
    victims.push_back({append(drill.makeOp("scn.op", {}, victim->getResults())),
                       llvm::map_to_vector(picked, [&](unsigned index) {
                         return values[index];
                       })});
  }

  Block *current = nullptr;
  std::vector<Value> values;
  DenseMap<Block *, unsigned> ranks;
};

} // namespace

void drillPlacement(Drill &drill) {
  Path path(drill);
  Trial trial(drill);
  trial.allowAllBut("drill.victim");
  trial.config.buildMaterializations = false;
  trial.on("drill.victim", [&](Operation *op, Rewriter &rewriter) {
    const SmallVector<Value> &values =
        path.victims[numberOf(op, "number")].replacement;
    // A new op makes a block forget the order of its ops.
    if (Operation *near = values.front().getDefiningOp();
        near && drill.choices.chance(40)) {
      rewriter.setInsertionPoint(near);
      rewriter.insert(drill.makeOp("scn.op"));
    }
    rewriter.replaceOpWithMultiple(op, {values});
    return success();
  });
  if (!drill.expectThat("the conversion succeeds", trial.run(*path.root)))
    return;
  for (auto [number, victim] : llvm::enumerate(path.victims)) {
    auto cast =
        victim.user->getOperand(0).getDefiningOp<UnrealizedConversionCastOp>();
    if (!drill.expectThat(
            join("op ", number, " gives way to a cast of its replacement"),
            cast && llvm::equal(cast.getInputs(), victim.replacement)))
      return;
    drill.expectThat(join("the cast for op ", number, " dominates its use"),
                     path.dominates(cast.getResult(0), victim.user));
    for (auto [index, input] : llvm::enumerate(cast.getInputs()))
      drill.expectThat(
          join("input ", index, " dominates the cast for op ", number),
          path.dominates(input, cast));
  }
}

} // namespace plumb::drill
