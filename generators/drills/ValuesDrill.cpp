// Replaces values again and again, by one value or several, and checks what
// later patterns see of them and what their legal users get in the end.

#include "generators/drills/Fixture.h"

#include <set>

namespace plumb::drill {
namespace {

using Numbers = SmallVector<unsigned>;

class Chains {
public:
  explicit Chains(Drill &drill)
      : drill(drill), choices(drill.choices), fixture(drill) {
    for (unsigned left = 1 + choices.count(2); left != 0; --left)
      wanted.push_back(drill.type(pickWidth()));
    addRule(converter, drill.type(firstWidth), wanted);
    addMaterializations(converter);
    drill.tell("the converter turns i1 into ", wanted);
  }

  void run() {
    unsigned originals = 1 + choices.count(3);
    for (unsigned left = originals; left != 0; --left)
      adopt(fixture.value(firstWidth));
    for (unsigned left = 2 + choices.streak(88); left != 0; --left) {
      unsigned subject = choices.below(originals);
      StringRef name = choices.pick(
          std::array<StringRef, 5>{"drill.edit", "drill.edit", "drill.plain",
                                   "drill.typed", "drill.keep"});
      ValueRange operands = nodes[subject].value;
      setNumber(drill.append(fixture.body, name, {},
                             name == "drill.edit" ? ValueRange() : operands),
                "subject", subject);
    }
    on("drill.edit", &converter, &Chains::edit);
    on("drill.plain", nullptr, &Chains::askPlain);
    on("drill.typed", &converter, &Chains::askTyped);
    if (fixture.mustConvert())
      checkSurvivors();
  }

private:
  static constexpr unsigned firstWidth = 1;

  struct Node {
    Value value;
    Type type;
    /// Empty until it is replaced.
    Numbers next = {};
  };
  using Step = bool (Chains::*)(unsigned, ValueRange, Rewriter &);

  unsigned pickWidth() { return firstWidth + choices.below(3); }

  void on(StringRef name, const TypeConverter *with, Step step) {
    fixture.trial.target.addDynamicallyLegalOp(
        OperationName(name, drill.context), [](Operation *) { return false; });
    fixture.trial.on(
        name,
        [this, step](Operation *op, ArrayRef<ValueRange> operands,
                     Rewriter &rewriter) {
          if (!(this->*step)(numberOf(op, "subject"),
                             operands.empty() ? ValueRange() : operands.front(),
                             rewriter))
            return failure();
          rewriter.eraseOp(op);
          return success();
        },
        with);
    // For when that one fails.
    fixture.trial.patterns.add<LambdaPattern>(
        "fallback", /*recurses=*/false,
        [](Operation *op, ArrayRef<ValueRange>, Rewriter &rewriter) {
          rewriter.eraseOp(op);
          return success();
        },
        name, /*benefit=*/0, drill.context);
  }

  unsigned adopt(Value value) {
    setNumber(value.getDefiningOp(), "node", nodes.size());
    nodes.push_back({value, value.getType()});
    return nodes.size() - 1;
  }

  /// Moves each value one replacement on. Returns false at the chain's end.
  bool advance(Numbers &stage) const {
    Numbers before = std::exchange(stage, {});
    for (unsigned node : before)
      llvm::append_range(stage, nodes[node].next.empty() ? Numbers{node}
                                                         : nodes[node].next);
    return stage != before;
  }

  Numbers leavesOf(unsigned node) const {
    Numbers stage{node};
    while (advance(stage))
      continue;
    return stage;
  }

  SmallVector<Type> typesOf(const Numbers &stage) const {
    return llvm::map_to_vector(stage,
                               [&](unsigned node) { return nodes[node].type; });
  }

  static bool isCast(Operation *op) { return op->getNumOperands() != 0; }

  /// A cast's result has no number.
  static SmallVector<std::optional<unsigned>> numbersOf(ValueRange values) {
    return llvm::map_to_vector(values, [](Value value) {
      Operation *op = value.getDefiningOp();
      return op->hasAttr("node") ? std::optional(numberOf(op, "node"))
                                 : std::nullopt;
    });
  }

  void expectExactly(StringRef question, ValueRange values,
                     const Numbers &stage) {
    drill.expect(question, numbersOf(values),
                 llvm::to_vector_of<std::optional<unsigned>>(stage));
  }

  /// The leaves that `values` stand for, through casts and replacements.
  Numbers meaningOf(ValueRange values) const {
    Numbers leaves;
    for (Value value : values) {
      Operation *op = value.getDefiningOp();
      if (op->hasAttr("node"))
        leaves.append(leavesOf(numberOf(op, "node")));
      else if (value == op->getResult(0))
        leaves.append(meaningOf(op->getOperands()));
    }
    return leaves;
  }

  void replaceLeaf(unsigned subject, Rewriter &rewriter) {
    Numbers leaves = leavesOf(subject), next;
    unsigned leaf = choices.pick(leaves);
    if (unsigned other = leavesOf(choices.below(nodes.size())).front();
        choices.chance(10) && other != leaf)
      next = {other};
    else if (choices.chance(55))
      next = {adopt(
          fixture.create(rewriter, nodes[leaf].type.getIntOrFloatBitWidth()))};
    else
      for (unsigned left = leaves.size() < 4 && choices.chance(35)
                               ? 2 + choices.extra(2)
                               : 1;
           left != 0; --left)
        next.push_back(adopt(fixture.create(rewriter, pickWidth())));
    drill.tell("replace ", leaf, " by ", next, " of the types ", typesOf(next));
    nodes[leaf].next = next;
    SmallVector<Value> values = llvm::map_to_vector(
        next, [&](unsigned node) { return nodes[node].value; });
    rewriter.replaceOpWithMultiple(nodes[leaf].value.getDefiningOp(), {values});
  }

  bool edit(unsigned subject, ValueRange, Rewriter &rewriter) {
    std::vector<Node> before = nodes;
    for (unsigned left = 1 + choices.streak(70); left != 0; --left)
      replaceLeaf(subject, rewriter);
    if (!drill.rollback || !choices.chance(30))
      return true;
    // A lookup may leave traces that the rollback must take back.
    rewriter.getRemappedValue(nodes[subject].value);
    drill.tell("look up ", subject, " and roll back");
    nodes = before;
    return false;
  }

  bool askPlain(unsigned subject, ValueRange seen, Rewriter &) {
    drill.tell("a pattern without a converter uses ", subject);
    drill.expect("what a plain pattern gets", meaningOf(seen),
                 leavesOf(subject));
    // Stock may show it the casts that it built for another pattern.
    if (drill.beyondStock || !hasSeenCast)
      expectExactly("what a pattern without a converter sees", seen,
                    leavesOf(subject));
    return true;
  }

  bool askTyped(unsigned subject, ValueRange seen, Rewriter &rewriter) {
    drill.tell("a pattern with the converter uses ", subject);
    Numbers leaves = leavesOf(subject), stage{subject}, fitting;
    unsigned stages = 0;
    do {
      if (typesOf(stage) == wanted)
        fitting = stage;
    } while (++stages < 8 && advance(stage));
    drill.expect("the types that a pattern sees",
                 llvm::to_vector(seen.getTypes()), wanted);
    drill.expect("what the operands of a pattern stand for", meaningOf(seen),
                 leaves);
    if (typesOf(leaves) == wanted)
      expectExactly("what a pattern sees where no cast is needed", seen,
                    leaves);
    else if (drill.beyondStock && drill.rollback && wanted.size() == 1 &&
             !fitting.empty() && stage == leaves && !hasSeenCast)
      drill.expect("a pattern gets a cast where an earlier value fits",
                   isCast(seen.front().getDefiningOp()), false);
    hasSeenCast |= isCast(seen.front().getDefiningOp());
    setNumber(rewriter.insert(drill.makeOp("drill.keep", {}, seen)), "subject",
              subject);
    return true;
  }

  void checkSurvivors() {
    for (Operation &op : fixture.body) {
      StringRef name = op.getName().getStringRef();
      if (name == "drill.cast")
        drill.expect("a cast is unused", op.use_empty(), false);
      drill.expect("an unrealized cast is left", name.starts_with("builtin"),
                   false);
      if (name != "drill.keep")
        continue;
      Numbers leaves = leavesOf(numberOf(&op, "subject"));
      drill.expect("what a legal user gets", meaningOf(op.getOperands()),
                   leaves);
      if (drill.beyondStock &&
          llvm::equal(op.getOperandTypes(), typesOf(leaves)) &&
          leaves.size() == 1)
        expectExactly("what a legal user gets where no cast is needed",
                      op.getOperands(), leaves);
    }
  }

  Drill &drill;
  gen::Choices &choices;
  TypeConverter converter;
  Fixture fixture;
  SmallVector<Type> wanted;
  std::vector<Node> nodes;
  /// A shared cast comes before an earlier value.
  bool hasSeenCast = false;
};

} // namespace

/// Notes all that a materialization is told, for a value that may have been
/// replaced by pieces of another type.
static void watchMaterializations(Drill &drill) {
  Fixture fixture(drill);
  Type original = drill.type(32);
  SmallVector<Type> wanted(1 + drill.choices.extra(3), drill.type(8)),
      pieces(drill.choices.extra(3), drill.type(16));
  Value value = fixture.value();
  value.setLoc(drill.line(1));
  fixture.use(value);
  Operation *first = fixture.addTrigger();
  first->moveAfter(value.getDefiningOp());
  fixture.addTrigger(value)->setLoc(drill.line(2));
  drill.tell("replace an i32 by ", pieces, ", and look it up as ", wanted);

  std::set<std::string> calls;
  TypeConverter converter;
  addRule(converter, original, wanted);
  addMaterializations(converter);
  converter.addTargetMaterialization([&](OpBuilder &, TypeRange types,
                                         ValueRange inputs, Location loc,
                                         Type given) {
    calls.insert(join("target ", types, " from ", inputs.getTypes(), " for ",
                      given, " at ", loc));
    return SmallVector<Value>();
  });
  converter.addSourceMaterialization(
      [&](OpBuilder &, Type type, ValueRange, Location loc) {
        calls.insert(join("source ", type, " at ", loc));
        return Value();
      });
  fixture.onTriggers(
      [&](Operation *op, ArrayRef<ValueRange> operands, Rewriter &rewriter) {
        if (op != std::exchange(first, nullptr))
          rewriter.insert(drill.makeOp("drill.use", {}, operands.front()));
        else if (!pieces.empty())
          rewriter.replaceOpWithMultiple(
              value.getDefiningOp(),
              {SmallVector<Value>(
                  rewriter.insert(drill.makeOp("drill.value", pieces))
                      ->getResults())});
        rewriter.eraseOp(op);
        return success();
      },
      &converter);
  fixture.mustConvert();

  std::set<std::string> expected;
  if (!pieces.empty())
    expected.insert(join("source ", original, " at ", drill.line(1)));
  expected.insert(join("target ", wanted, " from ",
                       pieces.empty() ? ArrayRef(original) : ArrayRef(pieces),
                       " for ", original, " at ", drill.line(2)));
  drill.expect("what the materializations are told", calls, expected);
}

void drillValues(Drill &drill) {
  Chains(drill).run();
  watchMaterializations(drill);
}

} // namespace plumb::drill
