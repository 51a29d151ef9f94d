#include "scenario/Misuse.h"

namespace plumb::scn {

static Value createUser(Operation *op, ValueRange operands,
                        OpBuilder &builder) {
  return PlainOp::create(builder, op->getLoc(), builder.getIndexType(),
                         operands, nullptr, 0)
      .getResult(0);
}

static void misuseBlock(Block *entry, ConversionPatternRewriter &rewriter) {
  Operation *op = entry->getParentOp();
  if (entry->getNumArguments() == 1 &&
      compat::configOf(rewriter).buildMaterializations) {
    createUser(op, entry->getArguments(), rewriter);
    return rewriter.eraseOp(op);
  }
  if (entry->getNumSuccessors() == 0) {
    SmallVector<Value> tooMany(entry->getNumArguments() + 1,
                               createUser(op, {}, rewriter));
    return rewriter.inlineBlockBefore(entry, op, tooMany);
  }
  rewriter.eraseBlock(entry->getSuccessor(0));
  rewriter.modifyOpInPlace(op, [&] { setSteps(op, {}); });
}

LogicalResult misuseRewriter(Operation *op,
                             ConversionPatternRewriter &rewriter) {
  const ConversionConfig &config = compat::configOf(rewriter);
  if (op->getNumRegions() != 0 && !op->getRegion(0).empty()) {
    misuseBlock(&op->getRegion(0).front(), rewriter);
    return success();
  }
  rewriter.setInsertionPointAfter(op);
  Value user = createUser(op, op->getResults(), rewriter);
  size_t operands = op->getNumOperands();
  if (op->getNumResults() == 1 && operands == 0 && config.buildMaterializations)
    rewriter.eraseOp(op);
  else if (op->getNumResults() == 1 && operands == 1)
    rewriter.replaceAllUsesWith(op->getResult(0), Value());
  else if (op->getNumResults() == 1 && config.allowPatternRollback)
    rewriter.replaceUsesWithIf(op->getResult(0), user,
                               [](OpOperand &) { return true; });
  else if (operands == 0)
    rewriter.replaceOp(op, SmallVector<Value>(op->getNumResults() + 1, user));
  else
    return failure();
  return success();
}

} // namespace plumb::scn
