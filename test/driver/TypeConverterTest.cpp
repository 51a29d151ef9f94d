#include "test/driver/DriverTest.h"

namespace plumb::test {
namespace {

class TypeConverterTest : public IRTest {
protected:
  TypeConverter converter;
  Builder builder{&context};
  Type i1 = builder.getI1Type(), i8 = builder.getI8Type();
  Block block;
  Value first = block.addArgument(i1, builder.getUnknownLoc());
  Value second = block.addArgument(i1, builder.getUnknownLoc());
};

TEST_F(TypeConverterTest, TheNewestRuleWinsAndItsAnswerIsCached) {
  unsigned calls = 0;
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([&](IntegerType, SmallVectorImpl<Type> &results) {
    ++calls;
    results.append(2, i8);
    return success();
  });
  SmallVector<Type> types;
  EXPECT_TRUE(
      succeeded(converter.convertTypes(block.getArgumentTypes(), types)));
  EXPECT_EQ(types.size(), 4U);
  EXPECT_FALSE(converter.convertType(i1));
  EXPECT_EQ(calls, 1U);
  EXPECT_TRUE(converter.isLegal(builder.getF32Type()));
}

TEST_F(TypeConverterTest, AContextAwareRuleSeesEachValue) {
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([&](Value value) {
    return value == second ? std::optional(i8) : std::nullopt;
  });
  EXPECT_TRUE(converter.isLegal(i1));
  EXPECT_TRUE(converter.isLegal(first));
  EXPECT_TRUE(converter.convertType(second) == i8);
  EXPECT_TRUE(converter.convertBlockSignature(&block)->getConvertedTypes() ==
              ArrayRef({i1, i8}));
}

TEST_F(TypeConverterTest, AContextAwareRuleThatFailsDoesNotDropTheValue) {
  ENGINE_ONLY();
  converter.addConversion([](Value) { return Type(); });
  SmallVector<Type> types;
  EXPECT_TRUE(failed(converter.convertType(first, types)));
}

TEST_F(TypeConverterTest, AttributeRulesCanAnswerPassOrAbort) {
  using Result = TypeConverter::AttributeConversionResult;
  converter.addTypeAttributeConversion(
      [&](Type, Attribute) { return Result::result(builder.getUnitAttr()); });
  converter.addTypeAttributeConversion([](IntegerType, BoolAttr flag) {
    return flag.getValue() ? Result::na() : Result::abort();
  });
  EXPECT_TRUE(converter.convertTypeAttribute(i1, builder.getBoolAttr(true)) ==
              builder.getUnitAttr());
  EXPECT_FALSE(converter.convertTypeAttribute(i1, builder.getBoolAttr(false)));
}

} // namespace
} // namespace plumb::test
