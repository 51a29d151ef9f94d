// The edits of blocks and regions.
#include "scenario/Rewrite.h"

namespace plumb::scn {

void Rewrite::replaceBranch(BranchOp branch) const {
  SmallVector<SmallVector<Value>> passed;
  ArrayRef<ValueRange> remaining = operands;
  for (ValueRange original : branch.getPassed()) {
    SmallVector<Value> &values = passed.emplace_back();
    for (ValueRange pieces : remaining.take_front(original.size()))
      llvm::append_range(values, pieces);
    remaining = remaining.drop_front(original.size());
    if (!converter)
      values = original;
  }
  // The new branch comes first. It may pass a successor its own arguments, or
  // stand in one, and converting that block invalidates both.
  BranchOp::create(rewriter, op->getLoc(),
                   llvm::to_vector_of<ValueRange>(passed),
                   rest.empty() ? nullptr : rewriter.getArrayAttr(rest),
                   branch->getSuccessors());
  for (unsigned index : llvm::seq(branch->getNumSuccessors())) {
    Block *target = branch->getSuccessor(index);
    if (!converter || !llvm::equal(target->getArgumentTypes(),
                                   branch.getPassed()[index].getTypes()))
      continue;
    if (auto conversion = converter->convertBlockSignature(target))
      rewriter.applySignatureConversion(target, *conversion, converter);
  }
  rewriter.eraseOp(op);
}

void Rewrite::split() const {
  Block *head = op->getBlock();
  Block *tail = rewriter.splitBlock(head, op->getIterator());
  rewriter.setInsertionPointToEnd(head);
  SmallVector<Value> pieces =
      createHeir(convert(op->getResultTypes()))->getResults();
  SmallVector<Value> passed;
  for (Value &piece : llvm::drop_begin(pieces, pieces.size() > 1)) {
    passed.push_back(piece);
    piece = tail->addArgument(piece.getType(), op->getLoc());
  }
  BranchOp::create(rewriter, op->getLoc(), ArrayRef(ValueRange(passed)),
                   nullptr, tail);
  replaceBy(group(pieces));
}

LogicalResult Rewrite::convertSignatures() const {
  for (Region &region : op->getRegions())
    if (converter && failed(rewriter.convertRegionTypes(&region, *converter)))
      return failure();
  finishInPlace(rest);
  return success();
}

LogicalResult Rewrite::bind() const {
  if (BlockArgument bound = bindableArgument(op)) {
    Block *entry = bound.getOwner();
    TypeConverter::SignatureConversion conversion(entry->getNumArguments());
    conversion.remapInput(0, PlainOp::create(rewriter, op->getLoc(),
                                             bound.getType(), ValueRange(),
                                             nullptr, 0)
                                 .getResult(0));
    conversion.addInputs(rewriter.getIndexType());
    for (BlockArgument argument : entry->getArguments().drop_front())
      conversion.addInputs(argument.getArgNumber(), argument.getType());
    if (!converter || !entry->getParent()->hasOneBlock())
      rewriter.applySignatureConversion(entry, conversion, converter);
    else if (failed(rewriter.convertRegionTypes(entry->getParent(), *converter,
                                                &conversion)))
      return failure();
  }
  finishInPlace(rest);
  return success();
}

void Rewrite::rebuild() const {
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    Block *old = &region.front();
    Block *fresh = rewriter.createBlock(
        old, old->getArgumentTypes(),
        llvm::map_to_vector(old->getArguments(),
                            std::mem_fn(&BlockArgument::getLoc)));
    rewriter.mergeBlocks(old, fresh, fresh->getArguments());
  }
  finishInPlace(rest);
}

void Rewrite::shuffle() const {
  for (Region &region : op->getRegions())
    if (llvm::hasNItemsOrMore(region, 3))
      rewriter.moveBlockBefore(&region.back(), region.front().getNextNode());
  finishInPlace(rest);
}

void Rewrite::prune() const {
  for (Block *block : prunableBlocks(op))
    rewriter.eraseBlock(block);
  finishInPlace(rest);
}

LogicalResult Rewrite::descend(bool firstOnly) const {
  for (Region &region : op->getRegions()) {
    if (!firstOnly && failed(compat::legalize(rewriter, &region)))
      return failure();
    if (!firstOnly || region.empty())
      continue;
    auto first = llvm::find_if(region.front(), [](Operation &nested) {
      return !stepsOf(&nested).empty();
    });
    if (first != region.front().end() &&
        failed(compat::legalize(rewriter, &*first)))
      return failure();
  }
  // MLIR's header does not promise to keep the insertion point.
  rewriter.setInsertionPoint(op);
  replace();
  return success();
}

void Rewrite::clone() const {
  Operation *heir =
      create(op->getName(), convert(op->getResultTypes()), op->getNumRegions());
  for (auto [from, to] : llvm::zip(op->getRegions(), heir->getRegions()))
    if (!from.empty())
      rewriter.cloneRegionBefore(from, to, to.end());
  replaceBy(group(heir->getResults()));
}

void Rewrite::inlineBody() const {
  YieldOp yield = inlinableYield(op);
  if (!yield)
    return replace();
  SmallVector<Value> arguments;
  for (auto [original, values] : llvm::zip(op->getOperands(), operands))
    arguments.push_back(converter && values.size() == 1 ? values.front()
                                                        : original);
  rewriter.inlineBlockBefore(yield->getBlock(), op, arguments);
  rewriter.replaceOp(op, llvm::to_vector(yield.getInputs()));
  rewriter.eraseOp(yield);
}

} // namespace plumb::scn
