#include "generators/drills/AnnouncedIR.h"

#include "mlir/IR/PatternMatch.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

/// A value, its user, and an op that holds another.
class AnnouncedIRTest : public ScenarioTest {
protected:
  std::string objection() {
    announced.compare();
    return drill.mismatch ? drill.mismatch->question : "";
  }

  drill::Drill drill{&context, {}, /*tells=*/false};
  OwningOpRef<Operation *> root = drill.makeRoot();
  Block &body = drill::bodyOf(*root);
  Value value = drill.addValue(body);
  Operation *user = drill.append(body, "drill.use", {}, value);
  Operation *holder = drill.append(body, "drill.holder", {}, {}, 1);
  Block *inner = drill.addBlock(holder->getRegion(0));
  drill::AnnouncedIR announced{drill, *root};
  RewriterBase::Listener &listener = announced;
  IRRewriter rewriter{&context, &announced};
};

TEST_F(AnnouncedIRTest, AcceptsARewritersEdits) {
  rewriter.moveOpBefore(user, inner, inner->end());
  rewriter.eraseOp(holder);
  rewriter.eraseOp(value.getDefiningOp());
  EXPECT_EQ(objection(), "");
}

TEST_F(AnnouncedIRTest, SeesAnErasedOpThatIsUsed) {
  listener.notifyOperationErased(value.getDefiningOp());
  EXPECT_EQ(objection(), "an erased op is unused");
}

TEST_F(AnnouncedIRTest, SeesAnOuterOpGoFirst) {
  listener.notifyOperationErased(holder);
  EXPECT_EQ(objection(), "the blocks of an erased op have gone");
}

TEST_F(AnnouncedIRTest, SeesASilentChange) {
  drill::setNumber(user, "plan", 1);
  EXPECT_EQ(objection(), "an op is as it was announced");
}

TEST_F(AnnouncedIRTest, SeesASilentErasure) {
  user->erase();
  EXPECT_EQ(objection(), "the number of ops, as announced");
}

TEST_F(AnnouncedIRTest, SeesAMoveThatIsAnnouncedAsNew) {
  user->moveBefore(inner, inner->end());
  listener.notifyOperationInserted(user, {});
  EXPECT_EQ(objection(), "an op is announced as new");
}

TEST_F(AnnouncedIRTest, SeesADanglingOperand) {
  rewriter.modifyOpInPlace(user, [&] { value.dropAllUses(); });
  EXPECT_EQ(objection(), "an operand is still defined");
}

} // namespace
} // namespace plumb::test
