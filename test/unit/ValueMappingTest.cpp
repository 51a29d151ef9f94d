#include "engine/mapping/ValueMapping.h"
#include "test/support/IRTest.h"

namespace plumb::test {
namespace {
using namespace engine;

class ValueMappingTest : public IRTest {
protected:
  Value newValue(unsigned width) {
    return values.addArgument(IntegerType::get(&context, width),
                              UnknownLoc::get(&context));
  }

  Block values;
  ValueMapping mapping;
};

TEST_F(ValueMappingTest, SeesACycleThroughSeveralLinks) {
  Value a = newValue(1), b = newValue(1), c = newValue(2), other = newValue(2);
  mapping.add(a, b, LinkKind::Result, {});
  mapping.add(b, {other, c}, LinkKind::Result, {});
  EXPECT_TRUE(mapping.wouldCloseCycle(c, a));
  EXPECT_FALSE(mapping.wouldCloseCycle(c, other));
}

} // namespace
} // namespace plumb::test
