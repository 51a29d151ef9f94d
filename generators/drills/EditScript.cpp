#include "generators/drills/EditScript.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::drill {

static constexpr unsigned argumentCount = 3;

std::string Edit::describe() const {
  static constexpr std::array texts = {
      "create op {0} at the end of block {1}",
      "create op {0} before op {1}",
      "move op {0} before op {1}",
      "move op {0} after op {1}",
      "move op {0} to the end of block {1}",
      "give op {0} the mark {1}",
      "give op {0} the result type i{1}",
      "start to give op {0} the mark {1}, and cancel",
      "replace op {0} by argument {1}",
      "erase op {0}",
      "create block {0} in op {1}",
      "create block {0} before block {1}",
      "split off block {0} at op {1}",
      "move block {0} before block {1}",
      "inline the region of op {0} before block {1}",
      "inline block {0} before op {1}",
      "erase block {0}",
      "legalize an op, whose pattern goes on",
      "that pattern succeeds",
      "that pattern fails"};
  return llvm::formatv(/*Validate=*/false, texts[verb], subject, place);
}

Stage::Stage(const Drill &drill)
    : drill(drill),
      owner(drill.makeRoot(SmallVector<Type>(argumentCount, drill.type(32)))) {
  bodyOf(root()).push_back(makeOp(firstOp));
  blocks[firstBlock] = drill.addBlock(op(firstOp)->getRegion(0));
  numbers[block(firstBlock)] = firstBlock;
}

Operation *Stage::makeOp(unsigned number) {
  Operation *made =
      drill.makeOp("scn.op", drill.type(32), bodyOf(root()).getArgument(0), 1);
  numbers[made] = numbers[&made->getRegion(0)] = number;
  return ops[number] = made;
}

Operation *Stage::withoutNumber(Operation *op) {
  numbers.erase(op);
  return op;
}

void Stage::apply(const Edit &edit, RewriterBase &rewriter) {
  if (edit.verb < Edit::AddBlock)
    editOp(edit, rewriter);
  else
    editBlock(edit, rewriter);
}

void Stage::editOp(const Edit &edit, RewriterBase &rewriter) {
  Operation *subject = op(edit.subject), *anchor = op(edit.place);
  Block *parent = block(edit.place);
  Value argument = bodyOf(root()).getArgument(edit.place % argumentCount);
  auto mark = [&] {
    setNumber(subject, "mark", edit.place);
    subject->setLoc(FileLineColLoc::get(drill.context, "mark", edit.place, 0));
    subject->setOperands(SmallVector<Value>(edit.place % 4, argument));
  };
  switch (edit.verb) {
  case Edit::Append:
    rewriter.setInsertionPointToEnd(parent);
    rewriter.insert(makeOp(edit.subject));
    return;
  case Edit::InsertBefore:
    rewriter.setInsertionPoint(anchor);
    rewriter.insert(makeOp(edit.subject));
    return;
  case Edit::MoveBefore:
    return rewriter.moveOpBefore(subject, anchor);
  case Edit::MoveAfter:
    return rewriter.moveOpAfter(subject, anchor);
  case Edit::MoveToEnd:
    return rewriter.moveOpBefore(subject, parent, parent->end());
  case Edit::Mark:
    return rewriter.modifyOpInPlace(subject, mark);
  case Edit::Retype:
    return rewriter.modifyOpInPlace(subject, [&] {
      subject->getResult(0).setType(drill.type(edit.place));
    });
  case Edit::Cancel:
    rewriter.startOpModification(subject);
    mark();
    return rewriter.cancelOpModification(subject);
  case Edit::Replace:
    // With rollback off, an unused result is announced as replaced by null.
    rewriter.setInsertionPointToEnd(&bodyOf(root()));
    rewriter.insert(
        withoutNumber(drill.makeOp("scn.op", {}, subject->getResults())));
    return rewriter.replaceOp(subject, argument);
  default:
    return rewriter.eraseOp(subject);
  }
}

void Stage::editBlock(const Edit &edit, RewriterBase &rewriter) {
  Operation *anchor = op(edit.place);
  auto create = [&](auto make) {
    newBlock = edit.subject;
    Block *made = make();
    numbers[blocks[edit.subject] = made] = std::exchange(newBlock, 0);
  };
  switch (edit.verb) {
  case Edit::AddBlock:
    return create([&] {
      return rewriter.createBlock(&anchor->getRegion(0),
                                  anchor->getRegion(0).end());
    });
  case Edit::AddBlockBefore:
    return create([&] { return rewriter.createBlock(block(edit.place)); });
  case Edit::Split:
    return create([&] {
      return rewriter.splitBlock(anchor->getBlock(), anchor->getIterator());
    });
  case Edit::MoveBlock:
    return rewriter.moveBlockBefore(block(edit.subject), block(edit.place));
  case Edit::InlineRegion:
    return rewriter.inlineRegionBefore(op(edit.subject)->getRegion(0),
                                       block(edit.place));
  case Edit::InlineBlock:
    return rewriter.inlineBlockBefore(block(edit.subject), anchor);
  default:
    return rewriter.eraseBlock(block(edit.subject));
  }
}

std::string Stage::describe(Operation *op) const {
  std::string text = join("op ", numberOf(op));
  if (unsigned mark = drill::numberOf(op, "mark"))
    text += join(" marked ", mark);
  if (auto place = dyn_cast<FileLineColLoc>(op->getLoc()))
    text += join(" at ", place.getLine());
  text += join(" i", op->getResult(0).getType().getIntOrFloatBitWidth(), " ",
               llvm::map_range(op->getOperands(), [](Value value) {
                 return cast<BlockArgument>(value).getArgNumber();
               }));
  for (Block &block : op->getRegion(0)) {
    text += join(" block ", numberOf(&block), " {");
    for (Operation &inner : block)
      text += describe(&inner) + "; ";
    text += "}";
  }
  return text;
}

void Stage::notifyOperationInserted(Operation *op,
                                    OpBuilder::InsertPoint previous) {
  heard[numberOf(op)].push_back(
      previous.isSet()
          ? join("moved from block ", numberOf(previous.getBlock()))
          : "created");
}

void Stage::notifyBlockInserted(Block *block, Region *previous,
                                Region::iterator) {
  heard[newBlock ? newBlock : numberOf(block)].push_back(
      previous ? join("moved from op ", numberOf(previous)) : "created");
}

void Stage::notifyOperationModified(Operation *op) {
  heard[numberOf(op)].emplace_back("modified");
}

void Stage::notifyOperationReplaced(Operation *op, ValueRange values) {
  // A conversion announces an erasure as a replacement by nothing, too.
  if (auto argument = dyn_cast_if_present<BlockArgument>(
          values.empty() ? Value() : values.front()))
    heard[numberOf(op)].push_back(
        join("replaced by argument ", argument.getArgNumber()));
}

void Stage::notifyOperationErased(Operation *op) {
  heard[numberOf(op)].emplace_back("erased");
}

} // namespace plumb::drill
