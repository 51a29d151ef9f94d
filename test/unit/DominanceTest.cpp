#include "properties/ir/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

class DominanceTest : public ScenarioTest {
protected:
  Kinds check() { return kindsOf(checkDominance(*module)); }
  /// Checks `body` as the region of an op.
  Kinds check(StringRef op, StringRef body) {
    parse((op + "() : () -> () {" + body + "}").str());
    return check();
  }
};

TEST_F(DominanceTest, FiresOnAValueFromTheOtherArmOfADiamond) {
  EXPECT_EQ(check("scn.op", R"(
      scn.br ^left, ^right
    ^left:
      %a = scn.op() : () -> i1
      scn.yield(%a) : i1
    ^right:
      scn.yield(%a) : i1)"),
            Kinds{"block-not-dominated"});
}

TEST_F(DominanceTest, FiresOnOrderOnlyOutsideOfGraphRegions) {
  constexpr StringLiteral early = R"(
    scn.op(%a) : (i1) -> ()
    %a = scn.op() : () -> i1)";
  EXPECT_EQ(check("scn.op", early), Kinds{"use-before-definition"});
  EXPECT_EQ(check("scn.graph", early), Kinds{});
  constexpr StringLiteral ring = R"(
    %a = scn.op(%b) : (i1) -> i1
    %b = scn.op(%a) : (i1) -> i1)";
  EXPECT_EQ(check("scn.op", ring), Kinds{"cycle"});
  EXPECT_EQ(check("scn.graph", ring), Kinds{});
}

TEST_F(DominanceTest, LetsAnUnreachableBlockUseAnything) {
  EXPECT_EQ(check("scn.op", R"(
      scn.yield()
    ^unreachable:
      %a = scn.op(%a) : (i1) -> i1
      scn.yield())"),
            Kinds{});
}

TEST_F(DominanceTest, FiresOnAValueThatLeavesItsRegion) {
  parse(R"(
    scn.graph() : () -> () { %a = "x.inner"() : () -> i1 }
    "x.outer"() : () -> ())");
  find("x.outer")->setOperands(find("x.inner")->getResults());
  EXPECT_EQ(check(), Kinds{"out-of-scope"});
}

TEST_F(DominanceTest, AgreesWithTheVerifierWhenAnOperandIsRewired) {
  bool complained = false;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    complained |= StringRef(diagnostic.str()).contains("does not dominate");
  });
  context.printOpOnDiagnostic(false);
  unsigned violations = 0;
  for (unsigned index = 0; index < 1500; ++index) {
    gen::Choices choices(3, index);
    parseGenerated(choices);
    SmallVector<Operation *> ops;
    module->walk([&](scn::PlainOp op) { ops.push_back(op); });
    if (ops.empty())
      continue;
    Operation *definer = choices.pick(ops), *user = choices.pick(ops);
    user->insertOperands(0, definer->getResults());

    complained = false;
    // The verifier may stop earlier, at a use across an isolated op.
    if (succeeded(verify(*module)) || complained)
      EXPECT_EQ(!check().empty(), complained) << "case " << index;
    violations += complained;
  }
  EXPECT_GT(violations, 200U);
}

} // namespace
} // namespace plumb::test
