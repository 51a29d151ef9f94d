// RapidCheck supplies the stream of choices, and shrinks it.
#include "fuzz/InProcess.h"
#include "test/rapidcheck/Check.h"

namespace plumb::test {
namespace {

using Bytes = std::vector<uint8_t>;

/// The stream grows with RapidCheck's size, but its bytes are even from the start.
Bytes drawChoices() {
  return *rc::gen::scale(15, rc::gen::container<Bytes>(
                                 rc::gen::resize(100, rc::gen::arbitrary<uint8_t>())));
}

TEST(Scenarios, TheEngineKeepsEveryProperty) {
  for (size_t family = 0; family <= static_cast<size_t>(gen::Family::Nested); ++family)
    ASSERT_TRUE(holds([&] {
      CheckedCase checked = checkChoices(drawChoices(), {{static_cast<gen::Family>(family)}});
      if (!checked.passed())
        RC_FAIL(checked.describe());
    })) << gen::familyNames[family].str();
}

TEST(Scenarios, ShrinkingTheChoicesShrinksTheScenario) {
  std::string first, last;
  testing::internal::CaptureStderr();
  bool neverSplits = holds([&] {
    CheckedCase checked = checkChoices(drawChoices());
    const std::string &text = checked.testCase.text;
    if (!checked.outcome.patterns.contains("split"))
      return;
    first = first.empty() ? text : first;
    last = text;
    RC_FAIL("a pattern split a block");
  });
  testing::internal::GetCapturedStderr();
  EXPECT_FALSE(neverSplits);
  EXPECT_LT(last.size(), first.size());
  EXPECT_LE(llvm::StringRef(last).count(" scn."), 8U) << last;
}

} // namespace
} // namespace plumb::test
