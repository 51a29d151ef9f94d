// RapidCheck supplies the stream of choices, and shrinks it.
#include "fuzz/libfuzzer/InProcess.h"
#include "test/rapidcheck/Check.h"

namespace plumb::test {
namespace {

using Bytes = std::vector<uint8_t>;

/// Cuts runs out of the stream, or sets them to zero. RapidCheck's own way
/// would try every run, and take minutes on a thousand choices.
rc::Seq<Bytes> simplerStreams(const Bytes &bytes) {
  std::vector<Bytes> simpler;
  for (size_t size = bytes.size() / 2; size > bytes.size() / 128; size /= 2) {
    for (size_t end = bytes.size(); end >= size; end -= size) {
      Bytes &cut = simpler.emplace_back(bytes);
      cut.erase(cut.begin() + (end - size), cut.begin() + end);
      Bytes zeroed = bytes;
      std::fill_n(zeroed.begin() + (end - size), size, 0);
      if (zeroed != bytes)
        simpler.push_back(std::move(zeroed));
    }
  }
  return rc::seq::fromContainer(std::move(simpler));
}

/// The stream grows with RapidCheck's size, but its bytes are even from the
/// start.
Bytes drawChoices() {
  rc::Gen<Bytes> streams =
      rc::gen::scale(20, rc::gen::container<Bytes>(rc::gen::resize(
                             100, rc::gen::arbitrary<uint8_t>())));
  return *rc::gen::shrink(rc::gen::noShrink(streams), simplerStreams);
}

TEST(Scenarios, TheEngineKeepsEveryProperty) {
  for (gen::Family family : gen::GeneratorOptions().families)
    ASSERT_TRUE(holds([&] {
      CheckedCase checked = checkChoices(drawChoices(), {{family}});
      if (!checked.passed())
        RC_FAIL(checked.describe());
    })) << gen::familyNames[static_cast<size_t>(family)].str();
}

TEST(Scenarios, ShrinkingTheChoicesShrinksTheScenario) {
  std::string first, last;
  testing::internal::CaptureStderr();
  bool neverSplits = holds([&] {
    std::string text = checkChoices(drawChoices()).text;
    if (!llvm::StringRef(text).contains("\"split"))
      return;
    first = first.empty() ? text : first;
    last = text;
    RC_FAIL("the plan splits a block");
  });
  testing::internal::GetCapturedStderr();
  EXPECT_FALSE(neverSplits);
  EXPECT_LT(last.size(), first.size());
  EXPECT_LE(llvm::StringRef(last).count(" scn."), 8U) << last;
}

} // namespace
} // namespace plumb::test
