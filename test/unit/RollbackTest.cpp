#include "properties/ir/Rollback.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class RollbackTest : public ScenarioTest {
protected:
  std::string after(function_ref<void()> edit) {
    parse(R"(
      %a = "x.a"() : () -> i1
      %b = "x.b"() : () -> i1
      "x.use"(%a) ({
        scn.op() ["erase"] : () -> ()
        "x.br"()[^one] : () -> ()
      ^one:
        "x.one"() : () -> ()
      ^two:
        "x.two"() : () -> ()
      }) : (i1) -> ())");
    Snapshot before(*module);
    edit();
    Verdict verdict = checkNothingChanged(before, Snapshot(*module),
                                          NotUndone::FailedPattern);
    if (!verdict.isViolated())
      return "";
    std::string text = wordingOf(verdict.violations[0]).message.text;
    return StringRef(text).split(", ").second.str();
  }
};

TEST_F(RollbackTest, SeesEveryKindOfChange) {
  auto changed = [](StringRef op) {
    return ("'" + op + "' is changed or out of place").str();
  };
  EXPECT_EQ(
      after([&] { find("x.use")->setOperands(find("x.b")->getResults()); }),
      changed("x.use"));
  EXPECT_EQ(
      after([&] { find("x.b")->setAttr("new", UnitAttr::get(&context)); }),
      changed("x.b"));
  EXPECT_EQ(after([&] { find("scn.op")->removeAttr("steps"); }),
            changed("scn.op"));
  EXPECT_EQ(
      after([&] { find("x.br")->setSuccessor(find("x.two")->getBlock(), 0); }),
      changed("x.br"));
  EXPECT_EQ(after([&] { find("x.b")->moveBefore(find("x.a")); }),
            changed("x.b"));
  EXPECT_EQ(after([&] {
              find("x.two")->getBlock()->moveBefore(find("x.one")->getBlock());
            }),
            "a block of " + changed("x.use"));
  EXPECT_EQ(after([&] { OpBuilder(find("x.b")).clone(*find("x.a")); }),
            "'x.a' is left behind");
  EXPECT_EQ(after([&] { find("x.b")->erase(); }),
            "'x.use' has lost a neighbour or a part");
}

TEST_F(RollbackTest, WantsTheVerySameOps) {
  EXPECT_NE(after([&] {
              Operation *old = find("x.b");
              OpBuilder(old).clone(*old);
              old->erase();
            }),
            "");
}

TEST_F(RollbackTest, AcceptsChangesThatWereUndone) {
  EXPECT_EQ(after([&] {
              find("x.b")->moveBefore(find("x.a"));
              find("x.a")->moveBefore(find("x.b"));
              find("x.use")->setOperands(find("x.b")->getResults());
              find("x.use")->setOperands(find("x.a")->getResults());
              OpBuilder(find("x.b")).clone(*find("x.a"))->erase();
            }),
            "");
}

} // namespace
} // namespace plumb::test
