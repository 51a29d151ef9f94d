#include "generators/drills/Settings.h"
#include "mlir/IR/Verifier.h"
#include "properties/plan/Rules.h"
#include "test/support/ScenarioTest.h"

namespace plumb::test {
namespace {

using GeneratorTest = ScenarioTest;

TEST_F(GeneratorTest, AnyBytesGiveAValidScenario) {
  gen::Choices source(5, 0);
  for (unsigned index = 0; index < 1000; ++index) {
    // Long runs of one byte make the extreme choices.
    std::vector<uint8_t> bytes;
    for (unsigned runs = source.below(200); runs > 0; --runs)
      bytes.insert(bytes.end(), 1 + source.streak(index % 2 ? 80 : 10),
                   source.below(256));
    gen::Choices choices(bytes);
    parseGenerated(choices);
    ASSERT_TRUE(module && succeeded(verify(*module))) << "case " << index;
    if ((*module)->hasAttr(scn::drillAttrName)) {
      ASSERT_TRUE(drill::Settings::read(*module)) << "case " << index;
      continue;
    }
    ASSERT_TRUE(scn::Plan::read(*module)) << "case " << index;
    ASSERT_FALSE(oracle::findBrokenRule(*module, *scn::Plan::read(*module)))
        << "case " << index;
  }
}

TEST_F(GeneratorTest, AnEmptyStreamGivesATinyScenario) {
  gen::Choices choices{ArrayRef<uint8_t>()};
  parseGenerated(choices);
  unsigned ops = 0;
  module->walk([&](Operation *) { ++ops; });
  EXPECT_LE(ops, 6U);
}

TEST_F(GeneratorTest, EveryShapeAndActionIsCommon) {
  std::vector<gen::Scenario> scenarios;
  for (unsigned index = 0; index < 2000; ++index) {
    gen::Choices choices(6, index);
    scenarios.push_back(gen::generateScenario(choices, {}));
  }
  for (auto [shape, name] : llvm::enumerate(gen::shapeNames))
    EXPECT_GE(llvm::count_if(scenarios,
                             [&](const gen::Scenario &each) {
                               return each.shapes.contains(
                                   static_cast<gen::Shape>(shape));
                             }),
              60)
        << name.str();
  for (StringRef name : scn::actionNames)
    EXPECT_GE(llvm::count_if(scenarios,
                             [&](const gen::Scenario &each) {
                               return StringRef(each.text).contains(name);
                             }),
              name == "misuse" ? 20 : 40)
        << name.str();
}

} // namespace
} // namespace plumb::test
