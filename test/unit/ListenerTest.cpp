#include "properties/listener/Listener.h"
#include "probe/Recorder.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class ListenerTest : public ScenarioTest {
protected:
  /// `edit` gets a rewriter that tells the listener, or one that does not.
  Kinds after(bool announced, function_ref<void(RewriterBase &)> edit) {
    parse(R"(
      %a = "x.a"() : () -> i1
      "x.holder"(%a) ({
        "x.inner"() : () -> ()
      }) : (i1) -> ())");
    Recorder recorder(module->getOperation(), nullptr);
    IRRewriter rewriter(find("x.a"), announced ? &recorder : nullptr);
    edit(rewriter);
    recorder.finish(module->getOperation());
    Verdict verdict = checkNothingFollowsErasure(recorder.trace());
    return kindsOf(verdict += checkChangesAreAnnounced(recorder.trace()));
  }
  void expectOnlySilenceFires(StringRef kind,
                              function_ref<void(RewriterBase &)> edit) {
    EXPECT_EQ(after(/*announced=*/true, edit), Kinds{});
    EXPECT_EQ(after(/*announced=*/false, edit), Kinds{kind.str()});
  }
};

TEST_F(ListenerTest, WantsEachChangeAnnounced) {
  expectOnlySilenceFires("appeared", [&](RewriterBase &rewriter) {
    rewriter.clone(*find("x.holder"));
  });
  expectOnlySilenceFires("appeared", [&](RewriterBase &rewriter) {
    rewriter.createBlock(find("x.inner")->getBlock());
  });
  expectOnlySilenceFires("moved", [&](RewriterBase &rewriter) {
    rewriter.moveOpBefore(find("x.inner"), find("x.a"));
  });
  expectOnlySilenceFires("changed", [&](RewriterBase &rewriter) {
    rewriter.modifyOpInPlace(find("x.holder"),
                             [&] { find("x.holder")->setOperands({}); });
  });
  expectOnlySilenceFires("vanished", [&](RewriterBase &rewriter) {
    rewriter.eraseOp(find("x.inner"));
  });
}

TEST_F(ListenerTest, ExcusesADriversOwnCasts) {
  EXPECT_EQ(after(/*announced=*/false,
                  [&](RewriterBase &rewriter) {
                    UnrealizedConversionCastOp::create(
                        rewriter, rewriter.getUnknownLoc(),
                        rewriter.getI1Type(), ValueRange());
                  }),
            Kinds{});
}

TEST_F(ListenerTest, WantsAnErasureToBeTheLastWord) {
  auto modifyAndErase = [&](bool inOrder) {
    return after(/*announced=*/true, [&](RewriterBase &rewriter) {
      Operation *op = find("x.inner");
      auto *listener = cast<RewriterBase::Listener>(rewriter.getListener());
      if (!inOrder)
        listener->notifyOperationErased(op);
      listener->notifyOperationModified(op);
      rewriter.eraseOp(op);
    });
  };
  EXPECT_EQ(modifyAndErase(/*inOrder=*/true), Kinds{});
  EXPECT_EQ(modifyAndErase(/*inOrder=*/false),
            Kinds{"announced-after-erasure"});
  EXPECT_EQ(after(/*announced=*/true,
                  [&](RewriterBase &rewriter) {
                    cast<RewriterBase::Listener>(rewriter.getListener())
                        ->notifyOperationErased(find("x.inner"));
                  }),
            Kinds{"not-erased"});
}

} // namespace
} // namespace plumb::test
