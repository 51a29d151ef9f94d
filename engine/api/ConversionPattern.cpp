// mlir::ConversionPattern: gives a pattern its converted operands.
#include "engine/api/RewriterImpl.h"

#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

LogicalResult
ConversionPattern::matchAndRewrite(Operation *op,
                                   PatternRewriter &rewriter) const {
  auto &conversionRewriter = static_cast<ConversionPatternRewriter &>(rewriter);
  plumb::engine::Editor &editor = conversionRewriter.getImpl().editor;
  const TypeConverter *outer = editor.setConverter(getTypeConverter());
  llvm::scope_exit restore([&] { editor.setConverter(outer); });

  SmallVector<Value, 8> values;
  SmallVector<unsigned, 8> ends;
  for (OpOperand &operand : op->getOpOperands()) {
    if (failed(editor.remap(operand.get(), op, values)))
      return rewriter.notifyMatchFailure(op, [&](Diagnostic &reason) {
        reason << "unable to convert type for operand #"
               << operand.getOperandNumber() << ", type was "
               << operand.get().getType();
      });
    ends.push_back(values.size());
  }
  SmallVector<ValueRange, 8> operands;
  unsigned start = 0;
  for (unsigned end : ends) {
    operands.push_back(ArrayRef(values).slice(start, end - start));
    start = end;
  }
  return matchAndRewrite(op, operands, conversionRewriter);
}
