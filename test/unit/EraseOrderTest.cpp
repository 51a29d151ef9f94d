#include "properties/listener/EraseOrder.h"
#include "engine/erase/Eraser.h"
#include "probe/Recorder.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class EraseOrderTest : public ScenarioTest {
protected:
  /// Announces that "x.root" is replaced, and then the erasures in `script`.
  /// An entry is an op's name, "^" and a name for that op's block, or "!" and a
  /// name to drop that op's operands.
  Kinds play(std::initializer_list<StringRef> script) {
    Recorder recorder(module->getOperation(), nullptr);
    recorder.notifyOperationReplaced(find("x.root"), ValueRange());
    for (StringRef entry : script) {
      if (entry.consume_front("^"))
        recorder.notifyBlockErased(find(entry)->getBlock());
      else if (entry.consume_front("!"))
        find(entry)->dropAllReferences();
      else
        recorder.notifyOperationErased(find(entry));
    }
    return check(recorder);
  }
  static Kinds check(const Recorder &recorder) {
    Verdict verdict = checkErasuresAreAnnounced(recorder.trace());
    return kindsOf(verdict += checkErasuresAreOrdered(recorder.trace()));
  }
  void parseRoot(StringRef body) {
    parse(("\"x.root\"() ({" + body + "}) : () -> ()").str());
  }
};

constexpr StringLiteral twoOps = R"(
  "x.a"() : () -> ()
  "x.b"() : () -> ())";

TEST_F(EraseOrderTest, WantsInnerBeforeOuterAndLastOpFirst) {
  parseRoot(twoOps);
  EXPECT_EQ(play({"x.b", "x.a", "^x.a", "x.root"}), Kinds{});
  EXPECT_EQ(play({"x.a", "x.b", "^x.a", "x.root"}), Kinds{"first-op-first"});
  EXPECT_EQ(play({"x.b", "^x.a", "x.a", "x.root"}),
            Kinds{"outer-before-inner"});
  EXPECT_EQ(play({"x.root"}), Kinds{"outer-before-inner"});
}

TEST_F(EraseOrderTest, WantsEachErasureAnnouncedOnce) {
  parseRoot(twoOps);
  EXPECT_EQ(play({"x.b", "x.b"}), Kinds{"announced-twice"});
  Recorder recorder(module->getOperation(), nullptr);
  recorder.willDestroy(find("x.b"), /*insidePattern=*/true);
  EXPECT_EQ(check(recorder), Kinds{});
  recorder.willDestroy(find("x.a"), /*insidePattern=*/false);
  EXPECT_EQ(check(recorder), Kinds{"unannounced"});
}

TEST_F(EraseOrderTest, WantsUsersFirstEvenIfTheirUsesAreDropped) {
  parseRoot(R"(
    "x.use"(%a) : (i1) -> ()
    %a = "x.def"() : () -> i1)");
  EXPECT_EQ(play({"x.use", "x.def"}), Kinds{});
  EXPECT_EQ(play({"x.def"}), Kinds{"erased-while-used"});
  EXPECT_EQ(play({"!x.use", "x.def", "x.use"}), Kinds{"erased-while-used"});
}

TEST_F(EraseOrderTest, ExcusesOnlyTheUsesOnACycle) {
  parseRoot(R"(
    %a = "x.a"(%b, %c) : (i1, i1) -> i1
    %b = "x.b"(%a) : (i1) -> i1
    %c = "x.c"() : () -> i1)");
  EXPECT_EQ(play({"x.b", "x.a", "x.c"}), Kinds{});
  EXPECT_EQ(play({"x.c"}), Kinds{"erased-while-used"});
}

TEST_F(EraseOrderTest, WantsBlocksInPostOrderWhateverTheirListOrder) {
  parse(R"(
    "x.root"() ({
      scn.br ^middle
    ^last:
      scn.yield()
    ^middle:
      "x.middle"()[^last] : () -> ()
    }) : () -> ())");
  EXPECT_EQ(play({"scn.yield", "^scn.yield", "x.middle"}), Kinds{});
  EXPECT_EQ(play({"x.middle"}), Kinds{"blocks-not-in-post-order"});
}

TEST_F(EraseOrderTest, HoldsForTheEnginesEraserButNotForMlirs) {
  unsigned faultsOfMlir = 0;
  for (unsigned index = 0; index < 600; ++index) {
    for (bool ours : {true, false}) {
      gen::Choices choices(4, index);
      parseGenerated(choices);
      Operation *root = module.release();
      Recorder recorder(root, nullptr);
      recorder.notifyOperationReplaced(root, ValueRange());
      if (!ours) {
        IRRewriter(&context, &recorder).eraseOp(root);
        faultsOfMlir += !check(recorder).empty();
        continue;
      }
      engine::Graveyard graveyard;
      engine::Eraser eraser(graveyard, &recorder);
      eraser.erase(root);
      EXPECT_TRUE(graveyard.holds(root));
      EXPECT_EQ(check(recorder), Kinds{}) << "case " << index;
      EXPECT_TRUE(
          llvm::all_of(recorder.trace().entities, [](const Entity &entity) {
            return !entity.isKnown() || entity.erasure;
          }));
    }
  }
  EXPECT_GT(faultsOfMlir, 50U);
}

} // namespace
} // namespace plumb::test
