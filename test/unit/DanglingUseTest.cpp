#include "properties/ir/DanglingUse.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class DanglingUseTest : public IRTest {
protected:
  void SetUp() override {
    parse(R"(
      "x.holder"() ({
        %a = "x.def"() : () -> i1
        "x.use"(%a) : (i1) -> ()
        "x.br"()[^next] : () -> ()
      ^next(%b: i1):
        "x.br"()[^last] : () -> ()
      ^last:
        "x.end"(%b) : (i1) -> ()
      }) : () -> ())");
  }
  void destroy(Operation *op) {
    checker.willDestroy(op);
    op->erase();
  }
  Kinds check() { return kindsOf(checker.check(*module)); }

  DanglingUseChecker checker;
};

TEST_F(DanglingUseTest, FiresWhenAUserOutlivesItsOperand) {
  destroy(find("x.def"));
  EXPECT_EQ(check(), Kinds{"destroyed-operand"});
}

TEST_F(DanglingUseTest, StaysQuietWhenTheUserGoesToo) {
  destroy(find("x.def"));
  destroy(find("x.use"));
  EXPECT_EQ(check(), Kinds{});
}

TEST_F(DanglingUseTest, FiresForTheArgumentsOfABlockAndTheBranchesToIt) {
  Block *block = find("x.br")->getSuccessor(0);
  checker.willDestroy(block);
  block->erase();
  EXPECT_EQ(check(), (Kinds{"destroyed-successor", "destroyed-operand"}));
}

TEST_F(DanglingUseTest, FiresOnAnOpThatLeftTheIR) {
  Operation *definer = find("x.def");
  definer->remove();
  EXPECT_EQ(check(), Kinds{"detached-operand"});
  destroy(definer);
}

TEST_F(DanglingUseTest, FiresOnANullOperandOrType) {
  find("x.use")->getOpOperand(0).drop();
  find("x.def")->getResult(0).setType(nullptr);
  EXPECT_EQ(check(), (Kinds{"null-type", "null-operand"}));
}

} // namespace
} // namespace plumb::test
