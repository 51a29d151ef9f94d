// What conversion patterns written in PDL need.
#include "engine/api/RewriterImpl.h"

#if MLIR_ENABLE_PDL_IN_PATTERNMATCH
using namespace mlir;

static plumb::engine::Editor &editorOf(PatternRewriter &rewriter) {
  return static_cast<ConversionPatternRewriter &>(rewriter).getImpl().editor;
}

void PDLConversionConfig::notifyRewriteBegin(PatternRewriter &rewriter) {
  editorOf(rewriter).setConverter(converter);
}

void PDLConversionConfig::notifyRewriteEnd(PatternRewriter &rewriter) {
  editorOf(rewriter).setConverter(nullptr);
}

static FailureOr<SmallVector<Value>> convertValues(PatternRewriter &rewriter,
                                                   ValueRange values) {
  SmallVector<Value> converted;
  if (failed(
          static_cast<ConversionPatternRewriter &>(rewriter).getRemappedValues(
              values, converted)))
    return failure();
  return converted;
}

static FailureOr<Value> convertValue(PatternRewriter &rewriter, Value value) {
  FailureOr<SmallVector<Value>> converted = convertValues(rewriter, value);
  return failed(converted) ? FailureOr<Value>() : converted->front();
}

static FailureOr<SmallVector<Type>> convertTypes(PatternRewriter &rewriter,
                                                 TypeRange types) {
  const TypeConverter *converter = editorOf(rewriter).currentOrigin().converter;
  if (!converter)
    return SmallVector<Type>(types);
  SmallVector<Type> converted;
  if (failed(converter->convertTypes(types, converted)))
    return failure();
  return converted;
}

static FailureOr<Type> convertType(PatternRewriter &rewriter, Type type) {
  FailureOr<SmallVector<Type>> converted = convertTypes(rewriter, type);
  if (failed(converted) || converted->size() != 1)
    return failure();
  return converted->front();
}

void mlir::registerConversionPDLFunctions(RewritePatternSet &patterns) {
  PDLPatternModule &module = patterns.getPDLPatterns();
  module.registerRewriteFunction("convertValue", convertValue);
  module.registerRewriteFunction("convertValues", convertValues);
  module.registerRewriteFunction("convertType", convertType);
  module.registerRewriteFunction("convertTypes", convertTypes);
}
#endif
