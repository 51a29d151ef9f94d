// Makes the same edits in a conversion and with a plain IRRewriter, but for
// those that are rolled back. The IR and the announcements must agree.
#include "generators/drills/EditScript.h"
#include "generators/drills/Trial.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::drill {
namespace {

constexpr StringLiteral triggerName = "drill.trigger";

void replay(ArrayRef<Edit> edits, Stage &stage, bool listens) {
  IRRewriter rewriter(stage.root()->getContext(), listens ? &stage : nullptr);
  for (const Edit &edit : edits)
    if (edit.verb != Edit::Cancel)
      stage.apply(edit, rewriter);
}

/// Picks edits that are valid, by making each on a stage of its own.
class Author {
public:
  explicit Author(Drill &drill) : drill(drill), choices(drill.choices) {
    stage.emplace(drill);
    for (unsigned left = choices.count(12); left != 0; --left)
      write(choices.chance(25) ? Edit::AddBlock : Edit::Append);
    setUp = std::exchange(script, {});
    writePattern(/*depth=*/0);
  }

  /// `kept` is the other two, without what a rollback undoes.
  std::vector<Edit> setUp, script, kept;

private:
  void writePattern(unsigned depth) {
    for (unsigned left = 1 + choices.streak(depth == 0 ? 88 : 70); left != 0;
         --left) {
      if (depth < 3 + choices.extra(1) && choices.chance(15))
        writeNestedPattern(depth + 1);
      // A journal may merge an edit with one like it.
      else if (!kept.empty() && choices.chance(25))
        write(kept.back().verb, kept.back().subject);
      else
        write(static_cast<Edit::Verb>(choices.below(Edit::Begin)));
    }
  }

  void writeNestedPattern(unsigned depth) {
    bool fails = drill.rollback && choices.chance(60);
    size_t checkpoint = kept.size();
    llvm::SaveAndRestore scope(isDoomed, isDoomed || fails);
    script.push_back({Edit::Begin});
    writePattern(depth);
    script.push_back({fails ? Edit::Fail : Edit::Succeed});
    if (fails) {
      kept.resize(checkpoint);
      replay(kept, stage.emplace(drill), /*listens=*/false);
    }
  }

  void write(Edit::Verb verb, unsigned favourite = 0) {
    if (std::optional<Edit> edit = pick(verb, favourite)) {
      script.push_back(*edit);
      kept.push_back(*edit);
      replay(*edit, *stage, /*listens=*/false);
    }
  }

  std::optional<Edit> pick(Edit::Verb verb, unsigned favourite) {
    Operation *first = stage->op(Stage::firstOp);
    SmallVector<unsigned> ops, blocks;
    first->walk([&](Block *block) {
      blocks.push_back(stage->numberOf(block));
      for (Operation &op : *block)
        ops.push_back(stage->numberOf(&op));
    });
    auto pickFrom = [&](ArrayRef<unsigned> numbers) {
      return numbers.empty() ? 0
             : llvm::is_contained(numbers, favourite)
                 ? std::exchange(favourite, 0)
                 : choices.pick(numbers);
    };
    unsigned op = pickFrom(ops), otherOp = pickFrom(ops),
             block = pickFrom(blocks), otherBlock = pickFrom(blocks);
    Operation *subject = stage->op(op);
    auto encloses = [&](Operation *inner) {
      return !subject || subject->isAncestor(inner);
    };
    auto holds = [&](Operation *inner) {
      return !inner || stage->block(block)->findAncestorOpInBlock(*inner);
    };
    auto parentOf = [&](unsigned number) {
      return stage->block(number)->getParentOp();
    };
    auto only = [&](bool isValid, unsigned what, unsigned place = 0) {
      return isValid ? std::optional(Edit{verb, what, place}) : std::nullopt;
    };
    // The stage always keeps a block.
    bool mayGo =
        block != Stage::firstBlock && !holds(parentOf(Stage::firstBlock));
    bool isSpare = !encloses(parentOf(Stage::firstBlock));
    unsigned fresh = ++lastNumber;
    switch (verb) {
    case Edit::Append:
      return only(true, fresh, block);
    case Edit::InsertBefore:
    case Edit::Split:
      return only(subject, fresh, op);
    case Edit::MoveBefore:
    case Edit::MoveAfter:
      return only(!encloses(stage->op(otherOp)), op, otherOp);
    case Edit::MoveToEnd:
      return only(!encloses(parentOf(block)), op, block);
    case Edit::Mark:
      return only(subject, op, fresh);
    // Without rollback, nothing restores what was changed.
    case Edit::Cancel:
      return only(subject && drill.rollback, op, fresh);
    // Stock does not promise to restore a type.
    case Edit::Retype:
      return only(subject && (drill.beyondStock || !isDoomed), op, fresh);
    case Edit::Replace:
      return only(isSpare && subject->getResult(0).getType() == drill.type(32),
                  op, choices.below(3));
    case Edit::Erase:
      return only(isSpare, op);
    case Edit::AddBlock:
      return only(true, fresh, subject ? op : Stage::firstOp);
    case Edit::AddBlockBefore:
      return only(true, fresh, block);
    case Edit::MoveBlock:
      return only(block != otherBlock && !holds(parentOf(otherBlock)), block,
                  otherBlock);
    case Edit::InlineRegion:
      return only(!encloses(parentOf(block)), op, block);
    case Edit::InlineBlock:
      return only(mayGo && !holds(subject), block, op);
    default:
      return only(mayGo, block);
    }
  }

  Drill &drill;
  gen::Choices &choices;
  std::optional<Stage> stage;
  unsigned lastNumber = Stage::firstBlock;
  /// The edits are to be rolled back.
  bool isDoomed = false;
};

/// Until the commit, an erased op still moves with its block.
void forgetMovesOfErased(std::vector<std::string> &heard) {
  if (llvm::is_contained(heard, "erased"))
    llvm::erase_if(heard,
                   [](StringRef each) { return each.starts_with("moved"); });
}

} // namespace

void drillEdits(Drill &drill) {
  Author author(drill);
  Stage model(drill), stage(drill);
  replay(author.setUp, model, /*listens=*/false);
  replay(ArrayRef(author.kept).drop_front(author.setUp.size()), model,
         /*listens=*/true);
  replay(author.setUp, stage, /*listens=*/false);
  drill.tell("the IR is ", stage.describe(stage.op(Stage::firstOp)));
  for (const Edit &edit : author.script)
    drill.tell(edit.describe());

  Trial trial(drill);
  trial.allowAllBut(triggerName);
  trial.forbid(triggerName);
  if (!drill.choices.chance(25))
    trial.config.listener = &stage;
  ArrayRef<Edit> script = author.script;
  trial.on(triggerName, [&](Operation *trigger, Rewriter &rewriter) {
    while (!script.empty()) {
      Edit edit = script.consume_front();
      if (edit.verb == Edit::Fail)
        return failure();
      if (edit.verb == Edit::Succeed)
        break;
      if (edit.verb != Edit::Begin) {
        stage.apply(edit, rewriter);
        continue;
      }
      rewriter.setInsertionPoint(trigger);
      Operation *nested =
          rewriter.insert(stage.withoutNumber(drill.makeOp(triggerName)));
      if (failed(rewriter.legalize(nested)))
        rewriter.eraseOp(nested);
    }
    rewriter.eraseOp(trigger);
    return success();
  });
  bodyOf(stage.root())
      .push_back(stage.withoutNumber(drill.makeOp(triggerName)));
  if (!drill.expectThat("the conversion succeeds", trial.run(stage.root())) ||
      !drill.expect("the IR after the edits",
                    stage.describe(stage.op(Stage::firstOp)),
                    model.describe(model.op(Stage::firstOp))) ||
      !trial.config.listener)
    return;
  // Triggers and users have no number.
  stage.heard.erase(0);
  model.heard.erase(0);
  for (unsigned number : llvm::make_first_range(model.heard))
    stage.heard[number];
  for (auto &[number, heard] : stage.heard) {
    forgetMovesOfErased(heard);
    forgetMovesOfErased(model.heard[number]);
    drill.expect(join("what the listener hears about number ", number), heard,
                 model.heard[number]);
  }
}

} // namespace plumb::drill
