// Makes long series of like edits to a few ops, which a journal may merge, in
// nested patterns. A pattern that fails must leave the IR as it found it.

#include "generators/drills/Fixture.h"

namespace plumb::drill {
namespace {

class Shuffler {
public:
  explicit Shuffler(Drill &drill)
      : drill(drill), choices(drill.choices), fixture(drill) {
    for (unsigned left = 2 + choices.count(2); left != 0; --left)
      blocks.push_back(fixture.nest());
    for (unsigned number : llvm::seq(3 + choices.count(6))) {
      ops.push_back(drill.addValue(*choices.pick(blocks)).getDefiningOp());
      setNumber(ops.back(), "n", number);
    }
  }

  void run() {
    fixture.addTrigger();
    for (StringRef name : {Fixture::triggerName, spareName})
      fixture.trial.on(name, [&](Operation *trigger, Rewriter &rewriter) {
        return play(trigger, rewriter);
      });
    // A new op or a fold would be an edit between two moves, and keep them
    // apart.
    for (unsigned left = choices.count(6); left != 0; --left)
      spares.push_back(drill.append(fixture.body, spareName));
    fixture.trial.target.addDynamicallyLegalOp(
        OperationName(spareName, drill.context),
        [&](Operation *op) { return op != armed; });
    // Stock may then convert a running op again, and without rollback it cannot
    // live to have that reported.
    if (!spares.empty() && (drill.rollback || drill.beyondStock))
      fixture.trial.config.foldingMode = DialectConversionFoldingMode::Never;
    std::string before = picture();
    drill.tell("the blocks hold ", before);
    fixture.mustConvert();
    drill.expect("the IR after the outermost pattern", picture(),
                 last.value_or(before));
  }

private:
  static constexpr StringLiteral spareName = "drill.spare";

  std::string picture() const {
    std::string text;
    for (Block *block : blocks)
      text += join(llvm::map_to_vector(*block, [](Operation &op) {
        return join(numberOf(&op, "n"), "=", numberOf(&op, "mark"));
      }));
    return text;
  }

  /// Moves neighbours one by one, forwards or backwards, as a split does.
  void moveSeries(Rewriter &rewriter) {
    Operation *op =
        choices.chance(50) && movedLast ? movedLast : choices.pick(ops);
    Block *dest = choices.pick(blocks);
    Block::iterator place = std::next(
        dest->begin(), choices.below(dest->getOperations().size() + 1));
    bool backwards = choices.chance(50);
    if (backwards && choices.chance(50))
      op = &op->getBlock()->back();
    for (unsigned left = 1 + choices.count(3);
         left != 0 && op && place != op->getIterator(); --left) {
      Operation *next = backwards ? op->getPrevNode() : op->getNextNode();
      rewriter.moveOpBefore(op, dest, place);
      drill.tell("move ", numberOf(op, "n"), ": ", picture());
      if (backwards)
        place = op->getIterator();
      movedLast = op;
      op = next;
      // Another pattern may go on with the series.
      if (op && place != op->getIterator() && choices.chance(30))
        return nest(rewriter, [&] { rewriter.moveOpBefore(op, dest, place); });
    }
  }

  /// Several are under way at once, and end in any order.
  void modifySeries(Rewriter &rewriter) {
    SmallVector<std::pair<Operation *, unsigned>> open;
    for (unsigned left = 1 + choices.count(3); left != 0; --left) {
      Operation *op = choices.pick(ops);
      if (llvm::is_contained(llvm::make_first_range(open), op))
        continue;
      open.emplace_back(op, numberOf(op, "mark"));
      rewriter.startOpModification(op);
      setNumber(op, "mark", ++lastMark);
    }
    while (!open.empty()) {
      auto *chosen = open.begin() + choices.below(open.size());
      auto [op, mark] = *chosen;
      open.erase(chosen);
      if (!drill.rollback || choices.chance(50)) {
        rewriter.finalizeOpModification(op);
        continue;
      }
      rewriter.cancelOpModification(op);
      drill.expect("the mark after a cancelled modification",
                   numberOf(op, "mark"), mark);
    }
    drill.tell("modify: ", picture());
  }

  void nest(Rewriter &rewriter, function_ref<void()> first = nullptr) {
    if (underWay.size() >= 3 + choices.extra(1))
      return;
    std::string before = picture();
    rewriter.setInsertionPointToEnd(&fixture.body);
    bool isSpare = !spares.empty();
    Operation *nested =
        isSpare ? armed = spares.pop_back_val()
                : rewriter.insert(drill.makeOp(Fixture::triggerName));
    opening = first;
    std::ignore = rewriter.legalize(nested);
    armed = nullptr;
    if (!last && !isSpare)
      rewriter.eraseOp(nested);
    drill.expect("the IR after a nested pattern", picture(),
                 last.value_or(before));
  }

  LogicalResult play(Operation *trigger, Rewriter &rewriter) {
    if (!drill.expect("a pattern runs on an op whose own pattern is under way",
                      llvm::is_contained(underWay, trigger), false))
      return failure();
    drill.tell("begin a pattern on ", trigger->getName());
    underWay.push_back(trigger);
    if (opening)
      std::exchange(opening, nullptr)();
    for (unsigned left = 1 + choices.streak(65); left != 0; --left) {
      if (choices.chance(20))
        nest(rewriter);
      else if (choices.chance(25))
        modifySeries(rewriter);
      else
        moveSeries(rewriter);
    }
    underWay.pop_back();
    bool fails = drill.rollback && choices.chance(60);
    drill.tell(fails ? "fail" : "succeed");
    last = fails ? std::nullopt : std::optional(picture());
    if (!fails)
      rewriter.eraseOp(trigger);
    return failure(fails);
  }

  Drill &drill;
  gen::Choices &choices;
  Fixture fixture;
  SmallVector<Block *> blocks;
  SmallVector<Operation *> ops;
  /// Each is legal, but for the one that is armed.
  SmallVector<Operation *> spares;
  Operation *armed = nullptr, *movedLast = nullptr;
  /// The first edit of the next pattern.
  function_ref<void()> opening;
  /// What the last pattern to end has left, if it succeeded.
  std::optional<std::string> last;
  SmallVector<Operation *> underWay;
  unsigned lastMark = 0;
};

} // namespace

void drillUndo(Drill &drill) { Shuffler(drill).run(); }

} // namespace plumb::drill
