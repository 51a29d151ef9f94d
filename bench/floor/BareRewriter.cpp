// MLIR's conversion functions and their rewriter, on the bare driver.

#include "bench/floor/BareDriver.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using Rewriter = ConversionPatternRewriter;
using SignatureConversion = TypeConverter::SignatureConversion;

struct mlir::OperationConverter {
  const ConversionTarget &target;
  const FrozenRewritePatternSet &patterns;

  LogicalResult run(ArrayRef<Operation *> roots,
                    const ConversionConfig &config) {
    if (!roots.empty()) {
      Rewriter rewriter(roots.front()->getContext(), config, *this);
      rewriter.getImpl().run(roots, rewriter);
    }
    return success();
  }
};

LogicalResult mlir::applyPartialConversion(
    ArrayRef<Operation *> ops, const ConversionTarget &target,
    const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return OperationConverter{target, patterns}.run(ops, config);
}

LogicalResult
mlir::applyPartialConversion(Operation *op, const ConversionTarget &target,
                             const FrozenRewritePatternSet &patterns,
                             ConversionConfig config) {
  return OperationConverter{target, patterns}.run(op, config);
}

LogicalResult mlir::applyFullConversion(ArrayRef<Operation *> ops,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return OperationConverter{target, patterns}.run(ops, config);
}

LogicalResult mlir::applyFullConversion(Operation *op,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return OperationConverter{target, patterns}.run(op, config);
}

LogicalResult
ConversionPattern::matchAndRewrite(Operation *op,
                                   PatternRewriter &rewriter) const {
  auto &bare = static_cast<Rewriter &>(rewriter);
  llvm::SaveAndRestore own(bare.getImpl().converter, getTypeConverter());
  SmallVector<SmallVector<Value, 1>, 4> values(op->getNumOperands());
  SmallVector<ValueRange, 4> operands;
  for (auto [use, seen] : llvm::zip(op->getOpOperands(), values)) {
    bare.getImpl().remap(use.get(), seen);
    operands.push_back(seen);
  }
  return matchAndRewrite(op, operands, bare);
}

Rewriter::ConversionPatternRewriter(MLIRContext *ctx,
                                    const ConversionConfig &config,
                                    OperationConverter &converter)
    : PatternRewriter(ctx),
      impl(std::make_unique<detail::ConversionPatternRewriterImpl>(
          converter.target, converter.patterns, config)) {
  setListener(impl.get());
}

Rewriter::~ConversionPatternRewriter() = default;
const ConversionConfig &Rewriter::getConfig() const { return impl->config; }
detail::ConversionPatternRewriterImpl &Rewriter::getImpl() { return *impl; }

Block *Rewriter::applySignatureConversion(Block *block,
                                          SignatureConversion &conversion,
                                          const TypeConverter *converter) {
  ArrayRef<Type> types = conversion.getConvertedTypes();
  if (plumb::engine::haveTypes(block->getArguments(), types))
    return block;
  llvm::SaveAndRestore own(impl->converter, converter);
  auto *converted = new Block;
  converted->addArguments(types,
                          SmallVector<Location>(types.size(), getUnknownLoc()));
  converted->insertAfter(block);
  block->replaceAllUsesWith(converted);
  for (BlockArgument argument : block->getArguments())
    if (auto input = conversion.getInputMapping(argument.getArgNumber()))
      impl->replace(argument, input->replacedWithValues()
                                  ? ValueRange(input->replacementValues)
                                  : converted->getArguments().slice(
                                        input->inputNo, input->size));
  inlineBlockBefore(block, converted, converted->end());
  return converted;
}

FailureOr<Block *>
Rewriter::convertRegionTypes(Region *region, const TypeConverter &converter,
                             SignatureConversion *entryConversion) {
  for (Block &block : llvm::make_early_inc_range(*region)) {
    if (entryConversion && block.isEntryBlock())
      applySignatureConversion(&block, *entryConversion, &converter);
    else if (auto conversion = converter.convertBlockSignature(&block))
      applySignatureConversion(&block, *conversion, &converter);
  }
  return region->empty() ? nullptr : &region->front();
}

void Rewriter::inlineBlockBefore(Block *source, Block *dest,
                                 Block::iterator before, ValueRange argValues) {
  for (auto [argument, value] : llvm::zip(source->getArguments(), argValues))
    impl->replace(argument, value);
  if (getInsertionBlock() == source)
    setInsertionPoint(dest, getInsertionPoint() == source->end()
                                ? before
                                : getInsertionPoint());
  dest->getOperations().splice(before, source->getOperations());
  impl->erase(source);
}

void Rewriter::replaceAllUsesWith(Value from, ValueRange to) {
  impl->replace(from, to);
}

void Rewriter::replaceUsesWithIf(Value from, ValueRange to,
                                 function_ref<bool(OpOperand &)> functor,
                                 bool *allUsesReplaced) {
  RewriterBase::replaceUsesWithIf(from, to.front(), functor, allUsesReplaced);
}

Value Rewriter::getRemappedValue(Value key) {
  SmallVector<Value, 1> values;
  impl->remap(key, values);
  return values.front();
}

LogicalResult Rewriter::getRemappedValues(ValueRange keys,
                                          SmallVectorImpl<Value> &results) {
  for (Value key : keys)
    impl->remap(key, results);
  return success();
}

void Rewriter::replaceOp(Operation *op, ValueRange newValues) {
  for (auto [index, value] : llvm::enumerate(newValues))
    impl->replace(op->getResult(index), value);
  impl->erase(op);
}

void Rewriter::replaceOp(Operation *op, Operation *newOp) {
  replaceOp(op, newOp->getResults());
}

void Rewriter::replaceOpWithMultiple(
    Operation *op, SmallVector<SmallVector<Value>> &&newValues) {
  for (auto [result, values] : llvm::zip(op->getResults(), newValues))
    impl->replace(result, values);
  impl->erase(op);
}

void Rewriter::eraseOp(Operation *op) { impl->erase(op); }
void Rewriter::eraseBlock(Block *block) { impl->erase(block); }
void Rewriter::startOpModification(Operation *) {}
void Rewriter::finalizeOpModification(Operation *op) { impl->touch(op); }
void Rewriter::cancelOpModification(Operation *) {}

LogicalResult Rewriter::legalize(Operation *op) {
  InsertionGuard guard(*this);
  llvm::SaveAndRestore own(impl->converter);
  impl->legalize(op, *this);
  return success();
}

LogicalResult Rewriter::legalize(Region *r) {
  SmallVector<Operation *> ops;
  r->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  return success(llvm::all_of(
      ops, [&](Operation *op) { return succeeded(legalize(op)); }));
}
