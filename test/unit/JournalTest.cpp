#include "engine/JournalingEditor.h"
#include "generators/Choices.h"
#include "test/support/IRTest.h"

namespace plumb::test {
namespace {
using namespace engine;

class JournalTest : public IRTest {
protected:
  void SetUp() override {
    std::string source = "\"x.holder\"() ({\n";
    for (unsigned index = 0; index < 24; ++index) {
      if (index % 8 == 0)
        source += "^b" + std::to_string(index) + ":\n";
      source += "\"x.op" + std::to_string(index) + "\"() : () -> ()\n";
    }
    parse(source + "}) : () -> ()");
    region = &find("x.holder")->getRegion(0);
  }

  Region *region = nullptr;
};

TEST_F(JournalTest, SplittingABlockTakesOneEntryForAllItsMoves) {
  struct Feeder : RewriterBase::Listener {
    Journal journal{/*listMovedOps=*/true};
    void notifyOperationInserted(Operation *op,
                                 OpBuilder::InsertPoint previous) override {
      journal.addMove(op, op, previous);
    }
  } feeder;
  IRRewriter(&context, &feeder)
      .splitBlock(&region->front(), find("x.op1")->getIterator());
  ASSERT_EQ(feeder.journal.entries().size(), 1U);
  auto move = std::get<Journal::OpsMoved>(feeder.journal.entries().front());
  EXPECT_EQ(feeder.journal.opsOf(move).size(), 7U);
}

TEST_F(JournalTest, RollbackUndoesAnyMixOfEdits) {
  ConversionConfig config;
  Workspace space(&context, config, {});
  JournalingEditor editor(space);
  IRRewriter rewriter(&context, &editor);
  gen::Choices choices(2, 0);
  std::vector<std::pair<Checkpoint, std::string>> saved;

  for (unsigned step = 0; step < 3000 && !HasFailure(); ++step) {
    if (saved.empty() || choices.chance(15))
      saved.emplace_back(editor.checkpoint(), print());
    SmallVector<Operation *> ops(llvm::make_pointer_range(region->getOps()));
    Operation *op = choices.pick(ops), *other = choices.pick(ops);
    Block *block = op->getBlock();
    switch (choices.below(7)) {
    case 0:
      rewriter.splitBlock(block, op->getIterator());
      break;
    case 1:
      // Neighbours, so that runs form.
      for (unsigned count = 0; count < 3 && op && op != other; ++count)
        rewriter.moveOpBefore(std::exchange(op, op->getNextNode()), other);
      break;
    case 2:
      if (block != other->getBlock()) {
        editor.moveAllOps(block, other->getBlock(), other->getIterator());
        editor.eraseBlock(block);
      }
      break;
    case 3:
      if (block != other->getBlock())
        rewriter.moveBlockBefore(block, other->getBlock());
      break;
    case 4:
      rewriter.setInsertionPoint(op);
      rewriter.clone(*other);
      break;
    case 5:
      editor.startModification(op);
      op->setAttr("step", rewriter.getIndexAttr(step));
      editor.finalizeModification(op);
      break;
    default:
      ASSERT_TRUE(succeeded(editor.rollBack(saved.back().first)));
      EXPECT_EQ(print(), saved.back().second);
      saved.pop_back();
    }
  }
  ASSERT_TRUE(succeeded(editor.rollBack(Checkpoint())));
}

} // namespace
} // namespace plumb::test
