// mlir::ConversionPatternRewriter: keeps the insertion point valid, and hands
// each request to the editor.
#include "engine/api/RewriterImpl.h"

#include "engine/rewrite/BlockRewrites.h"

using namespace mlir;
using SignatureConversion = TypeConverter::SignatureConversion;

namespace {
/// The header gives no way to ask how many inputs a signature conversion
/// covers. An explicit instantiation is allowed to name the private member.
size_t countInputs(const SignatureConversion &conversion);
template <auto Inputs>
struct InputCounter {
  friend size_t countInputs(const SignatureConversion &conversion) {
    return (conversion.*Inputs).size();
  }
};
template struct InputCounter<&SignatureConversion::remappedInputs>;
} // namespace

static void stepOver(OpBuilder &builder, Operation *op) {
  if (builder.getInsertionBlock() &&
      builder.getInsertionPoint() == op->getIterator())
    builder.setInsertionPointAfter(op);
}

/// Follows the ops of `from`, which have moved to right before `end` in `to`.
static void followOps(OpBuilder &builder, Block *from, Block *to,
                      Block::iterator end) {
  if (builder.getInsertionBlock() != from)
    return;
  Block::iterator point = builder.getInsertionPoint();
  builder.setInsertionPoint(to, point == from->end() ? end : point);
}

ConversionPatternRewriter::ConversionPatternRewriter(
    MLIRContext *ctx, const ConversionConfig & /*config*/,
    OperationConverter &converter)
    : PatternRewriter(ctx),
      impl(new detail::ConversionPatternRewriterImpl{
          converter.conversion, converter.conversion.editor()}) {
  setListener(&impl->editor);
}

ConversionPatternRewriter::~ConversionPatternRewriter() = default;

const ConversionConfig &ConversionPatternRewriter::getConfig() const {
  return impl->conversion.config();
}

detail::ConversionPatternRewriterImpl &ConversionPatternRewriter::getImpl() {
  return *impl;
}

Block *ConversionPatternRewriter::applySignatureConversion(
    Block *block, SignatureConversion &conversion,
    const TypeConverter *converter) {
  Block *converted = plumb::engine::convertSignature(
      impl->editor, block, conversion, countInputs(conversion), converter);
  followOps(*this, block, converted, converted->end());
  return converted;
}

FailureOr<Block *> ConversionPatternRewriter::convertRegionTypes(
    Region *region, const TypeConverter &converter,
    SignatureConversion *entryConversion) {
  if (region->empty())
    return nullptr;
  // The entry block goes last. Nothing changes unless every block converts.
  SmallVector<std::pair<Block *, SignatureConversion>, 1> conversions;
  for (Block &block : *region) {
    std::optional<SignatureConversion> conversion =
        entryConversion && block.isEntryBlock()
            ? *entryConversion
            : converter.convertBlockSignature(&block);
    if (!conversion)
      return failure();
    conversions.emplace_back(&block, std::move(*conversion));
  }
  for (auto &[block, conversion] : llvm::drop_begin(conversions))
    applySignatureConversion(block, conversion, &converter);
  return applySignatureConversion(conversions.front().first,
                                  conversions.front().second, &converter);
}

void ConversionPatternRewriter::replaceAllUsesWith(Value from, ValueRange to) {
  impl->editor.replaceUses(from, to);
}

void ConversionPatternRewriter::replaceUsesWithIf(
    Value from, ValueRange to, function_ref<bool(OpOperand &)> functor,
    bool *allUsesReplaced) {
  impl->editor.replaceUses(from, to, functor);
  if (allUsesReplaced)
    *allUsesReplaced = from.use_empty();
}

Value ConversionPatternRewriter::getRemappedValue(Value key) {
  SmallVector<Value, 1> values;
  return succeeded(getRemappedValues(key, values)) ? values.front() : nullptr;
}

LogicalResult
ConversionPatternRewriter::getRemappedValues(ValueRange keys,
                                             SmallVectorImpl<Value> &results) {
  size_t start = results.size();
  for (auto [index, key] : llvm::enumerate(keys)) {
    if (succeeded(impl->editor.remap(key, nullptr, results)) &&
        results.size() == start + index + 1)
      continue;
    results.truncate(start);
    return notifyMatchFailure(key.getLoc(), [&](Diagnostic &reason) {
      reason << "unable to convert type for value #" << index << ", type was "
             << key.getType();
    });
  }
  return success();
}

void ConversionPatternRewriter::replaceOp(Operation *op, ValueRange newValues) {
  stepOver(*this, op);
  impl->editor.replaceOp(op, newValues.size(), [&](unsigned index) {
    return newValues.slice(index, 1);
  });
}

void ConversionPatternRewriter::replaceOp(Operation *op, Operation *newOp) {
  replaceOp(op, newOp->getResults());
}

void ConversionPatternRewriter::replaceOpWithMultiple(
    Operation *op, SmallVector<SmallVector<Value>> &&newValues) {
  stepOver(*this, op);
  impl->editor.replaceOp(op, newValues.size(), [&](unsigned index) {
    return ValueRange(newValues[index]);
  });
}

void ConversionPatternRewriter::eraseOp(Operation *op) {
  stepOver(*this, op);
  impl->editor.eraseOp(op);
}

void ConversionPatternRewriter::eraseBlock(Block *block) {
  impl->editor.eraseBlock(block);
}

void ConversionPatternRewriter::inlineBlockBefore(Block *source, Block *dest,
                                                  Block::iterator before,
                                                  ValueRange argValues) {
  plumb::engine::inlineBlock(impl->editor, source, dest, before, argValues);
  followOps(*this, source, dest, before);
}

void ConversionPatternRewriter::startOpModification(Operation *op) {
  impl->editor.startModification(op);
}

void ConversionPatternRewriter::finalizeOpModification(Operation *op) {
  impl->editor.finalizeModification(op);
}

void ConversionPatternRewriter::cancelOpModification(Operation *op) {
  impl->editor.cancelModification(op);
}

LogicalResult ConversionPatternRewriter::legalize(Operation *op) {
  return impl->conversion.legalizeNested(op, *this);
}

LogicalResult ConversionPatternRewriter::legalize(Region *r) {
  if (r->empty())
    return success();
  // Listed first, to leave out the casts that a new signature brings.
  SmallVector<Operation *> ops(llvm::make_pointer_range(r->getOps()));
  if (const TypeConverter *converter = impl->editor.currentOrigin().converter) {
    std::optional<SignatureConversion> conversion =
        converter->convertBlockSignature(&r->front());
    if (!conversion)
      return failure();
    applySignatureConversion(&r->front(), *conversion, converter);
  }
  return impl->conversion.legalizeNested(ops, *this);
}
