#include "generators/scenario/Rewrites.h"

#include "generators/scenario/Misuse.h"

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

  /// What an adaptor holds without a converter depends on the driver and on the
  /// order of its visits. Only the last step may let that change the types.
  SmallVector<Value> flatOperands() const {
    SmallVector<Value> flat;
    for (auto [original, values] : llvm::zip(op->getOperands(), operands)) {
      if (converter || rest.empty() || keepsType(original, values))
        llvm::append_range(flat, values);
      else
        flat.push_back(original);
    }
    return flat;
  }

  static bool keepsType(Value original, ValueRange values) {
    return values.size() == 1 && values.front().getType() == original.getType();
  }

  SmallVector<Type> convert(TypeRange types) const {
    SmallVector<Type> converted;
    for (Type type : types)
      if (!converter || failed(converter->convertType(type, converted)))
        converted.push_back(type);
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

  void finishInPlace(ArrayRef<Attribute> steps) const {
    rewriter.modifyOpInPlace(op, [&] { setSteps(op, steps); });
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
    Operation *heir = createHeir(convert(op->getResultTypes()));
    Groups groups = group(heir->getResults());
    if (llvm::all_of(groups, llvm::hasSingleElement<ArrayRef<Value>>))
      return rewriter.replaceOp(op, heir);
    replaceBy(std::move(groups));
  }

  /// Asks the rewriter for the operands, in place of the adaptor.
  LogicalResult lookUp() const {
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

  void move() const {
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

  void cancel() const {
    rewriter.startOpModification(op);
    // With rollback off, nothing would restore the op.
    if (rewriter.getConfig().allowPatternRollback) {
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

  void redirectUses(bool inTwoParts) const {
    Groups groups = group(createPaddedHeir());
    for (auto [result, values] : llvm::zip(op->getResults(), groups)) {
      if (!inTwoParts || rewriter.getConfig().allowPatternRollback) {
        rewriter.replaceAllUsesWith(result, values);
        continue;
      }
      for (bool first : {true, false})
        rewriter.replaceUsesWithIf(result, values, [&](OpOperand &use) {
          return (use.getOperandNumber() == 0) == first;
        });
    }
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
    finishInPlace(rest);
    return success();
  }

  /// The first argument gives way to a new op, and one is added from nowhere.
  LogicalResult bind() const {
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
      else if (failed(rewriter.convertRegionTypes(entry->getParent(),
                                                  *converter, &conversion)))
        return failure();
    }
    finishInPlace(rest);
    return success();
  }

  /// Merges each entry block into a new one.
  void rebuild() const {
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

  void shuffle() const {
    for (Region &region : op->getRegions())
      if (llvm::hasNItemsOrMore(region, 3))
        rewriter.moveBlockBefore(&region.back(), region.front().getNextNode());
    finishInPlace(rest);
  }

  void prune() const {
    for (Block *block : prunableBlocks(op))
      rewriter.eraseBlock(block);
    finishInPlace(rest);
  }

  /// Legalizes the regions, or only the first op in each that has steps.
  LogicalResult descend(bool firstOnly) const {
    for (Region &region : op->getRegions()) {
      if (!firstOnly && failed(rewriter.legalize(&region)))
        return failure();
      if (!firstOnly || region.empty())
        continue;
      auto first = llvm::find_if(region.front(), [](Operation &nested) {
        return !stepsOf(&nested).empty();
      });
      if (first != region.front().end() && failed(rewriter.legalize(&*first)))
        return failure();
    }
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

  /// Replaces each result by an operand: the adaptor's, or else the op's own.
  void forward(bool useAdaptor) const {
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

  void replaceByConstants() const {
    Groups groups;
    for (Type type : op->getResultTypes())
      groups.push_back({ConstantOp::create(rewriter, op->getLoc(), type)});
    replaceBy(std::move(groups));
  }
};

} // namespace

LogicalResult performAction(Action action, Operation *op,
                            ArrayRef<ValueRange> operands,
                            ArrayRef<Attribute> rest,
                            const TypeConverter *converter,
                            ConversionPatternRewriter &rewriter) {
  if (rewriter.getConfig().foldingMode ==
          DialectConversionFoldingMode::AfterPatterns &&
      actionOfFolder(op))
    return rewriter.notifyMatchFailure(op, "this is left to the folder");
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
  case Action::Lookup:
    return rewrite.lookUp();
  case Action::Move:
    rewrite.move();
    break;
  case Action::Cancel:
    rewrite.cancel();
    break;
  case Action::FoldInPlace:
    rewrite.finishInPlace(rest);
    break;
  case Action::Redirect:
  case Action::RedirectIf:
    rewrite.redirectUses(/*inTwoParts=*/action == Action::RedirectIf);
    rewrite.finishInPlace({});
    break;
  case Action::RedirectAndErase:
    rewrite.redirectUses(/*inTwoParts=*/false);
    rewriter.eraseOp(op);
    break;
  case Action::Split:
    rewrite.split();
    break;
  case Action::Signature:
    return rewrite.convertSignatures();
  case Action::Bind:
    return rewrite.bind();
  case Action::Rebuild:
    rewrite.rebuild();
    break;
  case Action::Shuffle:
    rewrite.shuffle();
    break;
  case Action::Prune:
    rewrite.prune();
    break;
  case Action::Descend:
  case Action::Peek:
    return rewrite.descend(/*firstOnly=*/action == Action::Peek);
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
  case Action::Constant:
    rewrite.replaceByConstants();
    break;
  case Action::Misuse:
    return misuseRewriter(op, rewriter);
  case Action::Erase:
    rewriter.eraseOp(op);
    break;
  case Action::Decline:
    return rewriter.notifyMatchFailure(op, "the plan declines this op");
  }
  return success();
}

} // namespace plumb::scn
