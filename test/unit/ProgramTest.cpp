#include "test/support/ProgramTest.h"
#include "generators/programs/Programs.h"
#include <set>

namespace plumb::test {
namespace {

using Programs = ProgramTest;

TEST_F(Programs, AreValidAndUseEachDialect) {
  std::set<std::string> seen;
  for (uint64_t index = 0; index < 1000; ++index) {
    gen::Choices choices(/*seed=*/1, index);
    std::string text = gen::generateProgram(choices);
    parse(text);
    ASSERT_TRUE(module && succeeded(verify(*module))) << text;
    module->walk([&](Operation *op) {
      seen.insert(op->getName().getDialectNamespace().str());
    });
  }
  EXPECT_EQ(seen, (std::set<std::string>{"affine", "arith", "builtin", "cf",
                                         "func", "index", "math", "memref",
                                         "scf", "ub", "vector"}));
}

TEST_F(Programs, KeepToTheDialectsThatTheyAreGiven) {
  for (uint64_t index = 0; index < 50; ++index) {
    gen::Choices choices(/*seed=*/2, index);
    parse(gen::generateProgram(
        choices, {false, false, false, false, false, false, false, false}));
    module->getBody()->walk([](Operation *op) {
      EXPECT_TRUE(llvm::is_contained({"arith", "func"},
                                     op->getName().getDialectNamespace()));
    });
  }
}

} // namespace
} // namespace plumb::test
