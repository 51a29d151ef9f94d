#include "properties/ir/ThroughCasts.h"
#include "test/support/ScenarioTest.h"

#include "llvm/Support/FormatVariadic.h"

namespace plumb::test {
namespace {

class ThroughCastsTest : public ScenarioTest {
protected:
  /// The results of the last op of a graph region with this body.
  SmallVector<Value> lastResultsOf(const std::string &body) {
    parse("scn.graph() : () -> () {" + body + "}");
    return module->getBody()->front().getRegion(0).front().back().getResults();
  }
};

TEST_F(ThroughCastsTest, FindsACycleThroughAnyInput) {
  SmallVector<Value> values = lastResultsOf(R"(
    %plain = scn.op() : () -> i1
    %a = builtin.unrealized_conversion_cast %plain, %b : i1, i3 to i2
    %b = builtin.unrealized_conversion_cast %a : i2 to i3
    %c = builtin.unrealized_conversion_cast %b : i3 to i4)");
  EXPECT_TRUE(comesFromCastCycle(values));
  EXPECT_TRUE(failed(lookThroughCasts(values)));
}

TEST_F(ThroughCastsTest, TellsTooManyValuesFromACycle) {
  std::string body = "%v0 = scn.op() : () -> i1\n";
  for (unsigned index = 0; index < 20; ++index)
    body += llvm::formatv("%v{1} = builtin.unrealized_conversion_cast %v{0}, "
                          "%v{0} : i1, i1 to i1\n",
                          index, index + 1);
  SmallVector<Value> values = lastResultsOf(body);
  EXPECT_FALSE(comesFromCastCycle(values));
  EXPECT_TRUE(failed(lookThroughCasts(values)));
}

} // namespace
} // namespace plumb::test
