// Broken lowerings of pair.split, for --lower-pair=bug=NAME. Each is a mistake
// that people make.
#include "Pair.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace pair {
namespace {
using Rewriter = ConversionPatternRewriter;

LogicalResult behindTheRewriter(SplitOp op, ValueRange parts,
                                Rewriter &rewriter) {
  op->replaceAllUsesWith(parts);
  rewriter.eraseOp(op);
  return success();
}

LogicalResult ownBuilder(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  OpBuilder builder(op);
  Value copy = arith::OrIOp::create(builder, op.getLoc(), parts[0], parts[0]);
  rewriter.replaceOp(op, {copy, parts[1]});
  return success();
}

LogicalResult erasesItself(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  rewriter.replaceAllOpUsesWith(op, parts);
  op->erase();
  return success();
}

LogicalResult noChange(SplitOp, ValueRange, Rewriter &) { return success(); }

LogicalResult erasedInUse(SplitOp op, ValueRange, Rewriter &rewriter) {
  rewriter.eraseOp(op);
  return success();
}

LogicalResult nullType(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  Type wider = dyn_cast<FloatType>(parts[0].getType());
  Value first =
      arith::BitcastOp::create(rewriter, op.getLoc(), wider, parts[0]);
  rewriter.replaceOp(op, {first, parts[1]});
  return success();
}

LogicalResult nullValue(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  Value second;
  rewriter.replaceOp(op, {parts[0], second});
  return success();
}

LogicalResult tooFewValues(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  rewriter.replaceOp(op, parts[0]);
  return success();
}

LogicalResult erasedTwice(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  rewriter.replaceOp(op, parts);
  rewriter.eraseOp(op);
  return success();
}

/// With rollback off, the op is gone at once.
LogicalResult usedAfterErasing(SplitOp op, ValueRange parts,
                               Rewriter &rewriter) {
  rewriter.replaceOp(op, parts);
  return success(op.getInput().getType().getElement().isInteger());
}

LogicalResult failsLate(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  arith::OrIOp::create(rewriter, op.getLoc(), parts[0], parts[1]);
  return rewriter.notifyMatchFailure(op, "on second thoughts");
}

LogicalResult wrongPlace(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  rewriter.setInsertionPoint(op->getBlock()->getTerminator());
  Value copy = arith::OrIOp::create(rewriter, op.getLoc(), parts[0], parts[0]);
  rewriter.replaceOp(op, {copy, parts[1]});
  return success();
}

LogicalResult invalidOp(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  Value first = arith::NegFOp::create(rewriter, op.getLoc(), parts[0]);
  rewriter.replaceOp(op, {first, parts[1]});
  return success();
}

/// The IR is valid, and computes something else.
LogicalResult wrongPart(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  rewriter.replaceOp(op, {parts[1], parts[1]});
  return success();
}

/// A block argument has no defining op.
LogicalResult crashes(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  rewriter.setInsertionPointAfter(parts[0].getDefiningOp());
  rewriter.replaceOp(op, parts);
  return success();
}

LogicalResult hangs(SplitOp op, ValueRange parts, Rewriter &rewriter) {
  for (Value value = parts[0]; !value.getType().isF64();)
    if (Operation *definer = value.getDefiningOp())
      value = definer->getOperand(0);
    else
      rewriter.setInsertionPoint(op);
  return failure();
}

using Bug = LogicalResult (*)(SplitOp, ValueRange, Rewriter &);

struct BrokenSplit : OpConversionPattern<SplitOp> {
  BrokenSplit(const TypeConverter &converter, MLIRContext *context, Bug bug)
      : OpConversionPattern(converter, context, /*benefit=*/2), bug(bug) {}
  LogicalResult matchAndRewrite(SplitOp op, OneToNOpAdaptor adaptor,
                                Rewriter &rewriter) const override {
    return bug(op, adaptor.getInput(), rewriter);
  }
  Bug bug;
};

} // namespace

LogicalResult addBug(StringRef name, const TypeConverter &converter,
                     RewritePatternSet &patterns) {
  Bug bug = StringSwitch<Bug>(name)
                .Case("behind-the-rewriter", behindTheRewriter)
                .Case("own-builder", ownBuilder)
                .Case("erases-itself", erasesItself)
                .Case("no-change", noChange)
                .Case("erased-in-use", erasedInUse)
                .Case("null-type", nullType)
                .Case("null-value", nullValue)
                .Case("too-few-values", tooFewValues)
                .Case("erased-twice", erasedTwice)
                .Case("used-after-erasing", usedAfterErasing)
                .Case("fails-late", failsLate)
                .Case("wrong-place", wrongPlace)
                .Case("invalid-op", invalidOp)
                .Case("wrong-part", wrongPart)
                .Case("crash", crashes)
                .Case("hang", hangs)
                .Default(nullptr);
  if (bug)
    patterns.add<BrokenSplit>(converter, patterns.getContext(), bug);
  return success(bug != nullptr);
}

} // namespace pair
