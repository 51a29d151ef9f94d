#include "engine/rewrite/Journal.h"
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

} // namespace
} // namespace plumb::test
