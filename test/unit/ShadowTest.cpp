#include "properties/contract/Shadow.h"

#include "test/support/IRTest.h"

namespace plumb::test {
namespace {

using Verb = UnannouncedChange::Verb;
using Kind = Edit::Kind;

/// The parameter is how many ops stand between "x.far" and the others.
class ShadowTest : public IRTest, public testing::WithParamInterface<int> {
protected:
  void begin(ArrayRef<Shadow::Id> watched = {}) {
    std::string text = "\"x.far\"() : () -> ()\n";
    for (int count = 0; count < GetParam(); ++count)
      text += "\"x.filler\"() : () -> ()\n";
    parse(text + R"(
      %a = "x.a"() : () -> i1
      %root = "x.root"(%a) : (i1) -> i1
      "x.next"() : () -> ()
      "x.user"(%root) : (i1) -> ()
      "x.last"() : () -> ())");
    shadow.emplace(*module, watched);
    shadow->beginAttempt();
    shadow->focusOn(find("x.root"));
  }
  void mark(StringRef op) { find(op)->setAttr("new", UnitAttr::get(&context)); }
  Operation *createBeforeRoot() {
    Operation *root = find("x.root");
    return OpBuilder(root).create({root->getLoc(), "x.new"});
  }
  std::optional<std::pair<Verb, std::string>> compare() {
    std::optional<Shadow::Difference> found = shadow->compareFocus();
    if (!found)
      return std::nullopt;
    return {{found->change.verb, found->change.op.name}};
  }
  static auto is(Verb verb, std::string op) {
    return std::pair(verb, std::move(op));
  }

  std::optional<Shadow> shadow;
};

INSTANTIATE_TEST_SUITE_P(SmallAndLarge, ShadowTest, testing::Values(2, 1000));

TEST_P(ShadowTest, SeesWhatWasNotAnnounced) {
  begin();
  EXPECT_EQ(shadow->isSmall(), GetParam() == 2);
  find("x.user")->setOperand(0, find("x.a")->getResult(0));
  EXPECT_EQ(compare(), is(Verb::Changed, "x.user"));
  begin();
  createBeforeRoot();
  EXPECT_EQ(compare(), is(Verb::Created, "x.new"));
  begin();
  find("x.next")->moveAfter(find("x.last"));
  EXPECT_EQ(compare()->first, Verb::Moved);
  begin();
  EXPECT_EQ(shadow->willDestroy(find("x.next"))->change.verb, Verb::Erased);
}

TEST_P(ShadowTest, ExcusesWhatWasAnnounced) {
  begin();
  shadow->excuse({Kind::StartModification, find("x.user")});
  mark("x.user");
  shadow->excuse({Kind::CreateOp, createBeforeRoot()});
  find("x.next")->moveAfter(find("x.last"));
  shadow->excuse({Kind::MoveOp, find("x.next")});
  EXPECT_EQ(compare(), std::nullopt);
  shadow->audit();
  EXPECT_TRUE(shadow->untraced().empty());
}

TEST_P(ShadowTest, AFarChangeShowsByTheSecondRun) {
  begin();
  mark("x.far");
  if (!shadow->isSmall()) {
    EXPECT_EQ(compare(), std::nullopt);
    shadow->audit();
    std::vector<Shadow::Id> untraced(shadow->untraced().begin(),
                                     shadow->untraced().end());
    begin(untraced);
    mark("x.far");
  }
  EXPECT_EQ(compare(), is(Verb::Changed, "x.far"));
}

TEST_P(ShadowTest, HoldsAnUndoneAttemptToItsStart) {
  for (bool isRestored : {true, false}) {
    begin();
    shadow->excuse({Kind::StartModification, find("x.root")});
    mark("x.root");
    EXPECT_EQ(compare(), std::nullopt);
    if (isRestored)
      find("x.root")->removeAttr("new");
    EXPECT_EQ(shadow->endAttempt(/*isUndone=*/true).isViolated(), !isRestored);
  }
}

} // namespace
} // namespace plumb::test
