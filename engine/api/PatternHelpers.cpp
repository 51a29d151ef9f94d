// The patterns and helpers that the header offers. They serve any driver.

#include "compat/IR.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

FailureOr<SmallVector<Value>> ConversionPattern::getOneToOneAdaptorOperands(
    ArrayRef<ValueRange> operands) const {
  SmallVector<Value> values;
  for (ValueRange operand : operands) {
    if (operand.size() != 1)
      return failure();
    values.push_back(operand.front());
  }
  return values;
}

FailureOr<Operation *>
mlir::convertOpResultTypes(Operation *op, ValueRange operands,
                           const TypeConverter &converter,
                           ConversionPatternRewriter &rewriter) {
  if (converter.isLegal(op))
    return rewriter.notifyMatchFailure(op, "op already legal");
  SmallVector<Type> types;
  if (failed(converter.convertTypes(ValueRange(op->getResults()), types)))
    return rewriter.notifyMatchFailure(op, "couldn't convert return types");
  return rewriter.create(OperationState(op->getLoc(), op->getName(), operands,
                                        types,
                                        plumb::compat::attributesOf(op)));
}

namespace {
/// Converts the type of a function and the arguments of its entry block. The
/// other blocks are left to the patterns for the branches to them.
class FunctionSignatureConversion : public ConversionPattern {
public:
  template <typename... Args>
  explicit FunctionSignatureConversion(const TypeConverter &converter,
                                       Args &&...args)
      : ConversionPattern(converter, std::forward<Args>(args)...) {}

  static void addForAnyFunction(RewritePatternSet &patterns,
                                const TypeConverter &converter,
                                PatternBenefit benefit) {
    patterns.add<FunctionSignatureConversion>(
        converter, MatchInterfaceOpTypeTag(),
        FunctionOpInterface::getInterfaceID(), benefit, patterns.getContext());
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange>,
                  ConversionPatternRewriter &rewriter) const override {
    auto function = cast<FunctionOpInterface>(op);
    auto type = dyn_cast<FunctionType>(function.getFunctionType());
    if (!type)
      return failure();
    TypeConverter::SignatureConversion inputs(type.getNumInputs());
    SmallVector<Type> results;
    if (failed(typeConverter->convertSignatureArgs(type.getInputs(), inputs)) ||
        failed(typeConverter->convertTypes(type.getResults(), results)))
      return failure();

    if (!function.getFunctionBody().empty())
      rewriter.applySignatureConversion(&function.getFunctionBody().front(),
                                        inputs, typeConverter);
    rewriter.modifyOpInPlace(op, [&] {
      function.setType(
          rewriter.getFunctionType(inputs.getConvertedTypes(), results));
    });
    return success();
  }
};
} // namespace

void mlir::populateFunctionOpInterfaceTypeConversionPattern(
    StringRef functionLikeOpName, RewritePatternSet &patterns,
    const TypeConverter &converter, PatternBenefit benefit) {
  patterns.add<FunctionSignatureConversion>(converter, functionLikeOpName,
                                            benefit, patterns.getContext());
}

void mlir::populateAnyFunctionOpInterfaceTypeConversionPattern(
    RewritePatternSet &patterns, const TypeConverter &converter,
    PatternBenefit benefit) {
  FunctionSignatureConversion::addForAnyFunction(patterns, converter, benefit);
}
