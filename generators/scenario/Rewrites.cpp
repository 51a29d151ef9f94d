#include "generators/scenario/Rewrites.h"

namespace plumb::scn {
namespace {

/// Every action is defined for every op: where it does not fit, it replaces.
struct Rewrite {
  Operation *op;
  ArrayRef<ValueRange> operands;
  ArrayRef<Attribute> rest;
  const TypeConverter *converter;
  ConversionPatternRewriter &rewriter;

  using Groups = SmallVector<SmallVector<Value>>;

  SmallVector<Value> flatOperands() const {
    SmallVector<Value> flat;
    for (ValueRange values : operands)
      llvm::append_range(flat, values);
    return flat;
  }

  SmallVector<Type> convert(TypeRange types) const {
    SmallVector<Type> converted;
    if (!converter || failed(converter->convertTypes(types, converted)))
      return types;
    return converted;
  }

  /// Deals `values` out to the op's results.
  Groups group(ValueRange values) const {
    Groups groups;
    for (Type type : op->getResultTypes()) {
      size_t count = convert(type).size();
      groups.emplace_back(values.take_front(count));
      values = values.drop_front(count);
    }
    return groups;
  }

  void setSteps(Operation *target, ArrayRef<Attribute> steps) const {
    if (steps.empty())
      target->removeAttr(stepsAttrName);
    else
      target->setAttr(stepsAttrName, rewriter.getArrayAttr(steps));
  }

  Operation *create(OperationName name, TypeRange types,
                    unsigned regions) const {
    OperationState state(op->getLoc(), name, flatOperands(), types);
    if (!rest.empty())
      state.addAttribute(stepsAttrName, rewriter.getArrayAttr(rest));
    for (unsigned count = 0; count < regions; ++count)
      state.addRegion();
    return rewriter.create(state);
  }

  /// Creates the op's successor, and moves the regions there.
  Operation *createHeir(TypeRange types) const {
    Operation *heir = create(op->getName(), types, op->getNumRegions());
    for (auto [from, to] : llvm::zip(op->getRegions(), heir->getRegions()))
      rewriter.inlineRegionBefore(from, to, to.end());
    return heir;
  }

  /// The same, with an unused result on either side of the ones that count.
  ValueRange createPaddedHeir() const {
    SmallVector<Type> types = convert(op->getResultTypes());
    types.insert(types.begin(), rewriter.getIndexType());
    types.push_back(rewriter.getIndexType());
    return ValueRange(createHeir(types)->getResults()).drop_front().drop_back();
  }

  void replaceBy(Groups groups) const {
    if (!llvm::all_of(groups, llvm::hasSingleElement<ArrayRef<Value>>))
      return rewriter.replaceOpWithMultiple(op, std::move(groups));
    rewriter.replaceOp(op, llvm::map_to_vector(groups, [](ArrayRef<Value> one) {
                         return one.front();
                       }));
  }

  void replace() const {
    if (auto branch = dyn_cast<BranchOp>(op))
      return replaceBranch(branch);
    replaceBy(group(createHeir(convert(op->getResultTypes()))->getResults()));
  }

  /// Converts the signature of each successor that still has its old one.
  void replaceBranch(BranchOp branch) const {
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

  void expand() const {
    createHeir({});
    OperationName plain(PlainOp::getOperationName(), op->getContext());
    SmallVector<Value> pieces;
    for (Type type : convert(op->getResultTypes()))
      pieces.push_back(create(plain, type, 0)->getResult(0));
    replaceBy(group(pieces));
  }

  void tap() const {
    ValueRange results =
        createHeir(convert(op->getResultTypes()))->getResults();
    PlainOp::create(rewriter, op->getLoc(), TypeRange(), results, nullptr, 0);
    replaceBy(group(results));
  }

  void modify() const {
    SmallVector<Value> values = flatOperands();
    rewriter.modifyOpInPlace(op, [&] {
      op->setOperands(values);
      setSteps(op, rest);
    });
  }

  void redirectUses() const {
    Groups groups = group(createPaddedHeir());
    for (auto [result, values] : llvm::zip(op->getResults(), groups))
      rewriter.replaceAllUsesWith(result, values);
  }

  /// The first new value stays in the first block and the others become
  /// arguments of the second, so that a cast of them has inputs in both.
  void split() const {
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

  LogicalResult convertSignatures() const {
    for (Region &region : op->getRegions())
      if (converter && failed(rewriter.convertRegionTypes(&region, *converter)))
        return failure();
    rewriter.modifyOpInPlace(op, [&] { setSteps(op, rest); });
    return success();
  }

  LogicalResult descend() const {
    for (Region &region : op->getRegions())
      if (failed(rewriter.legalize(&region)))
        return failure();
    // MLIR's header does not promise to keep the insertion point.
    rewriter.setInsertionPoint(op);
    replace();
    return success();
  }

  void clone() const {
    Operation *heir = create(op->getName(), convert(op->getResultTypes()),
                             op->getNumRegions());
    for (auto [from, to] : llvm::zip(op->getRegions(), heir->getRegions()))
      if (!from.empty())
        rewriter.cloneRegionBefore(from, to, to.end());
    replaceBy(group(heir->getResults()));
  }

  void inlineBody() const {
    if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
      return replace();
    Block &body = op->getRegion(0).front();
    auto yield = body.empty() ? nullptr : dyn_cast<YieldOp>(body.back());
    if (!yield || yield->getNumOperands() != op->getNumResults() ||
        body.getNumArguments() != op->getNumOperands())
      return replace();
    SmallVector<Value> arguments;
    for (auto [original, values] : llvm::zip(op->getOperands(), operands))
      arguments.push_back(converter && values.size() == 1 ? values.front()
                                                          : original);
    rewriter.inlineBlockBefore(&body, op, arguments);
    rewriter.replaceOp(op, llvm::to_vector(yield.getInputs()));
    rewriter.eraseOp(yield);
  }

  /// Replaces each result by an operand: the adaptor's, or else the op's own.
  void forward(bool useAdaptor) const {
    Groups groups;
    for (OpResult result : op->getResults()) {
      if (operands.empty())
        return replace();
      unsigned index = result.getResultNumber() % operands.size();
      Value original = op->getOperand(index);
      // A pattern without a converter must keep types.
      auto fits = [&](ValueRange values) {
        return converter || (values.size() == 1 &&
                             values.front().getType() == result.getType());
      };
      if (useAdaptor && fits(operands[index]))
        groups.emplace_back(operands[index]);
      else if (fits(original))
        groups.push_back({original});
      else
        return replace();
    }
    replaceBy(std::move(groups));
  }
};

} // namespace

LogicalResult performAction(Action action, Operation *op,
                            ArrayRef<ValueRange> operands,
                            ArrayRef<Attribute> rest,
                            const TypeConverter *converter,
                            ConversionPatternRewriter &rewriter) {
  Rewrite rewrite{op, operands, rest, converter, rewriter};
  switch (action) {
  case Action::Replace:
    rewrite.replace();
    break;
  case Action::Expand:
    rewrite.expand();
    break;
  case Action::Pick:
    rewrite.replaceBy(rewrite.group(rewrite.createPaddedHeir()));
    break;
  case Action::Tap:
    rewrite.tap();
    break;
  case Action::Modify:
    rewrite.modify();
    break;
  case Action::Redirect:
    rewrite.redirectUses();
    rewriter.modifyOpInPlace(op, [&] { rewrite.setSteps(op, {}); });
    break;
  case Action::RedirectAndErase:
    rewrite.redirectUses();
    rewriter.eraseOp(op);
    break;
  case Action::Split:
    rewrite.split();
    break;
  case Action::Signature:
    return rewrite.convertSignatures();
  case Action::Descend:
    return rewrite.descend();
  case Action::Clone:
    rewrite.clone();
    break;
  case Action::Inline:
    rewrite.inlineBody();
    break;
  case Action::Forward:
  case Action::Alias:
  case Action::Fold:
    rewrite.forward(/*useAdaptor=*/action == Action::Forward);
    break;
  case Action::Erase:
    rewriter.eraseOp(op);
    break;
  case Action::Decline:
    return rewriter.notifyMatchFailure(op, "the plan declines this op");
  }
  return success();
}

} // namespace plumb::scn
