#include "test/support/ProgramTest.h"
#include "generators/programs/Programs.h"
#include "semantics/Interpreter.h"

namespace plumb::test {
namespace {

class Programs : public ProgramTest {
protected:
  std::optional<int64_t> run(int32_t argument) {
    auto main = module->lookupSymbol<FunctionOpInterface>("main");
    std::optional<APInt> result = semantics::interpret(
        main, SmallVector<APInt>(main.getNumArguments(),
                                 APInt(32, argument, /*isSigned=*/true)));
    return result ? std::optional(result->getSExtValue()) : std::nullopt;
  }
  /// `body` makes %r of %a.
  std::optional<int64_t> compute(const std::string &body, int32_t argument) {
    parse("func.func @main(%a: i32) -> i32 {\n" + body + "\nreturn %r : i32 }");
    return run(argument);
  }
};

TEST_F(Programs, AreValidAndDefinedByConstruction) {
  for (uint64_t index = 0; index < 400; ++index) {
    gen::Choices choices(/*seed=*/1, index);
    std::string text = gen::generateProgram(choices);
    parse(text);
    ASSERT_TRUE(succeeded(verify(*module))) << text;
    for (int32_t argument : {0, -1, INT32_MIN, 12345})
      ASSERT_TRUE(run(argument)) << argument << '\n' << text;
  }
}

TEST_F(Programs, KeepToTheDialectsThatTheyAreGiven) {
  for (uint64_t index = 0; index < 50; ++index) {
    gen::Choices choices(/*seed=*/2, index);
    parse(gen::generateProgram(choices, {false, false, false, false}));
    module->getBody()->walk([](Operation *op) {
      EXPECT_TRUE(llvm::is_contained({"arith", "func"},
                                     op->getName().getDialectNamespace()));
    });
  }
}

TEST_F(Programs, TheInterpreterTellsSignedFromUnsigned) {
  std::string two = "%b = arith.constant 2 : i32\n%r = arith.";
  EXPECT_EQ(compute(two + "divsi %a, %b : i32", -7), -3);
  EXPECT_EQ(compute(two + "divui %a, %b : i32", -8), 0x7ffffffc);
  EXPECT_EQ(compute(two + "minui %a, %b : i32", -1), 2);
  EXPECT_EQ(compute(two + "shrsi %a, %b : i32", -8), -2);
}

TEST_F(Programs, UndefinedBehaviourHasNoResult) {
  EXPECT_FALSE(compute("%r = arith.divui %a, %a : i32", 0));
  EXPECT_FALSE(compute("%r = arith.shli %a, %a : i32", 32));
  std::string load = R"(%m = memref.alloca() : memref<2xi32>
      %zero = arith.constant 0 : index
      memref.store %a, %m[%zero] : memref<2xi32>
      %i = arith.index_castui %a : i32 to index
      %r = memref.load %m[%i] : memref<2xi32>)";
  EXPECT_EQ(compute(load, 0), 0);
  EXPECT_FALSE(compute(load, 1));
  EXPECT_FALSE(compute(load, 2));
  EXPECT_FALSE(compute("%r = func.call @main(%a) : (i32) -> i32", 0));
}

} // namespace
} // namespace plumb::test
