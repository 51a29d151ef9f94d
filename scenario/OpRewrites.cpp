// The edits of an op and its uses.
#include "scenario/Rewrite.h"

namespace plumb::scn {

void Rewrite::replace() const {
  if (auto branch = dyn_cast<BranchOp>(op))
    return replaceBranch(branch);
  Operation *heir = createHeir(convert(op->getResultTypes()));
  Groups groups = group(heir->getResults());
  if (llvm::all_of(groups, llvm::hasSingleElement<ArrayRef<Value>>))
    return rewriter.replaceOp(op, heir);
  replaceBy(std::move(groups));
}

LogicalResult Rewrite::lookUp() const {
  SmallVector<Value> values;
  if (!converter ||
      !llvm::all_of(operands, llvm::hasSingleElement<const ValueRange &>)) {
    replace();
    return success();
  }
  if (op->getNumOperands() == 1)
    values.push_back(rewriter.getRemappedValue(op->getOperand(0)));
  else if (failed(rewriter.getRemappedValues(op->getOperands(), values)))
    return failure();
  if (op->getNumRegions() == 0 && !converter->isLegal(op)) {
    FailureOr<Operation *> heir =
        convertOpResultTypes(op, values, *converter, rewriter);
    if (failed(heir))
      return failure();
    setSteps(*heir, rest);
    replaceBy(group((*heir)->getResults()));
    return success();
  }
  SmallVector<ValueRange> groups;
  for (Value &value : values)
    groups.push_back(ArrayRef(value));
  Rewrite{op, groups, rest, converter, rewriter}.replace();
  return success();
}

void Rewrite::move() const {
  Operation *first = &op->getBlock()->front();
  if (op->getNumOperands() == 0 && op->getNumRegions() == 0 && first != op) {
    rewriter.moveOpBefore(op, first);
    rewriter.setInsertionPoint(op);
    return replace();
  }
  rewriter.setInsertionPointAfter(op);
  Operation *heir = createHeir(convert(op->getResultTypes()));
  if (Operation *previous = op->getPrevNode())
    rewriter.moveOpAfter(heir, previous);
  else
    rewriter.moveOpBefore(heir, op);
  replaceBy(group(heir->getResults()));
}

void Rewrite::cancel() const {
  rewriter.startOpModification(op);
  // With rollback off, nothing would restore the op.
  if (compat::configOf(rewriter).allowPatternRollback) {
    op->setOperands({});
    op->setLoc(rewriter.getUnknownLoc());
    op->setAttr("cancelled", rewriter.getUnitAttr());
    setSteps(op, {});
    for (BlockOperand &edge : op->getBlockOperands())
      edge.set(op->getBlock());
  }
  rewriter.cancelOpModification(op);
  replace();
}

void Rewrite::expand() const {
  createHeir({});
  OperationName plain(PlainOp::getOperationName(), op->getContext());
  SmallVector<Value> pieces;
  for (Type type : convert(op->getResultTypes()))
    pieces.push_back(create(plain, type, 0)->getResult(0));
  replaceBy(group(pieces));
}

void Rewrite::tap() const {
  ValueRange results = createHeir(convert(op->getResultTypes()))->getResults();
  PlainOp::create(rewriter, op->getLoc(), TypeRange(), results, nullptr, 0);
  replaceBy(group(results));
}

void Rewrite::modify() const {
  SmallVector<Value> values = flatOperands();
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperands(values);
    setSteps(op, rest);
  });
}

void Rewrite::redirectUses(bool inTwoParts) const {
  Groups groups = group(createPaddedHeir());
  for (auto [result, values] : llvm::zip(op->getResults(), groups)) {
    if (!inTwoParts || compat::configOf(rewriter).allowPatternRollback) {
      rewriter.replaceAllUsesWith(result, compat::asReplacement(values));
      continue;
    }
    for (bool first : {true, false})
      rewriter.replaceUsesWithIf(
          result, compat::asReplacement(values), [&](OpOperand &use) {
            return (use.getOperandNumber() == 0) == first;
          });
  }
}

void Rewrite::forward(bool useAdaptor) const {
  Groups groups;
  for (OpResult result : op->getResults()) {
    if (operands.empty())
      return replace();
    unsigned index = result.getResultNumber() % operands.size();
    Value original = op->getOperand(index);
    // A pattern without a converter must keep types.
    if (!converter && original.getType() != result.getType())
      return replace();
    if (useAdaptor && (converter || keepsType(original, operands[index])))
      groups.emplace_back(operands[index]);
    else
      groups.push_back({original});
  }
  replaceBy(std::move(groups));
}

void Rewrite::replaceByConstants() const {
  Groups groups;
  for (Type type : op->getResultTypes())
    groups.push_back({ConstantOp::create(rewriter, op->getLoc(), type)});
  replaceBy(std::move(groups));
}

} // namespace plumb::scn
