// What a scenario needs of the conversion's API, where that differs between
// releases of MLIR. `Plan::fitsThisMlir` keeps MLIR 21 from what it lacks.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

#if LLVM_VERSION_MAJOR >= 22

inline void configure(ConversionConfig &config, const Plan &plan) {
  using Mode = DialectConversionFoldingMode;
  config.foldingMode =
      std::array{Mode::Never, Mode::BeforePatterns,
                 Mode::AfterPatterns}[static_cast<size_t>(plan.folding)];
  config.attachDebugMaterializationKind = !plan.buildCasts;
}
inline const ConversionConfig &configOf(ConversionPatternRewriter &rewriter) {
  return rewriter.getConfig();
}
inline bool foldsAfterPatterns(ConversionPatternRewriter &rewriter) {
  return rewriter.getConfig().foldingMode ==
         DialectConversionFoldingMode::AfterPatterns;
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

inline void configure(ConversionConfig &, const Plan &) {}
inline ConversionConfig configOf(ConversionPatternRewriter &) { return {}; }
inline bool foldsAfterPatterns(ConversionPatternRewriter &) { return false; }
LogicalResult legalize(ConversionPatternRewriter &, auto *) {
  llvm_unreachable("no plan for this MLIR legalizes from within a pattern");
}
inline Value asReplacement(ValueRange) {
  llvm_unreachable("no plan for this MLIR redirects uses");
}
inline Type convertTypeOf(Value value, const TypeConverter &converter) {
  return converter.convertType(value.getType());
}
/// The rules for types give the same results.
void addConversionOfValues(TypeConverter &, auto) {}

#endif

} // namespace plumb::scn
