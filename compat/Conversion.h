// The parts of the conversion's API that MLIR 21 lacks. Code that asks
// compat/Release.h first never reaches the stand-ins.
#pragma once

#include "compat/Release.h"
#include "mlir/Transforms/DialectConversion.h"

namespace plumb::compat {
using namespace mlir;

#if PLUMB_REWRITER_LEGALIZES

using FoldingMode = DialectConversionFoldingMode;
inline void configure(ConversionConfig &config, FoldingMode folding,
                      bool marksCasts) {
  config.foldingMode = folding;
  config.attachDebugMaterializationKind = marksCasts;
}
inline const ConversionConfig &configOf(ConversionPatternRewriter &rewriter) {
  return rewriter.getConfig();
}
inline bool foldsAfterPatterns(ConversionPatternRewriter &rewriter) {
  return rewriter.getConfig().foldingMode == FoldingMode::AfterPatterns;
}
LogicalResult legalize(ConversionPatternRewriter &rewriter, auto *opOrRegion) {
  return rewriter.legalize(opOrRegion);
}
inline ValueRange asReplacement(ValueRange values) { return values; }
inline Type convertTypeOf(Value value, const TypeConverter &converter) {
  return converter.convertType(value);
}
void addConversionOfValues(TypeConverter &converter, auto convert) {
  converter.addConversion([=](Value value, SmallVectorImpl<Type> &results) {
    return convert(value.getType(), results);
  });
}

#else

enum class FoldingMode : uint8_t { Never, BeforePatterns, AfterPatterns };
inline void configure(ConversionConfig &, FoldingMode, bool) {}
inline ConversionConfig configOf(ConversionPatternRewriter &) { return {}; }
inline bool foldsAfterPatterns(ConversionPatternRewriter &) { return false; }
LogicalResult legalize(ConversionPatternRewriter &, auto *) {
  llvm_unreachable("this MLIR cannot legalize from within a pattern");
}
inline Value asReplacement(ValueRange) {
  llvm_unreachable("this MLIR cannot redirect uses");
}
inline Type convertTypeOf(Value value, const TypeConverter &converter) {
  return converter.convertType(value.getType());
}
/// The rules for types give the same results.
void addConversionOfValues(TypeConverter &, auto) {}

#endif

} // namespace plumb::compat
