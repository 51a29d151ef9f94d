// Mutations of blocks, regions and what flows between them.
#include "generators/mutate/Mutation.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace plumb::mutate {

static bool mayHaveSiblings(Block *block) {
  Operation *op = block->getParentOp();
  return !block->empty() && endsBlock(&block->back()) &&
         mayHaveSSADominance(*block->getParent()) &&
         (isa<FunctionOpInterface>(op) || !block->getParent()->hasOneBlock() ||
          (!op->hasTrait<OpTrait::SingleBlock>() &&
           !isa<RegionBranchOpInterface>(op)));
}

/// A copy of a block that branches is an unreachable predecessor too.
bool addUnreachableBlock(Subject &subject) {
  Block *block = subject.pickIf(subject.blocks, mayHaveSiblings);
  if (!block)
    return false;
  OpBuilder builder(block->getParentOp());
  Block *copy =
      builder.createBlock(block->getParent(), std::next(block->getIterator()));
  IRMapping mapping;
  if (subject.choices.chance(50))
    for (BlockArgument argument : block->getArguments())
      mapping.map(argument,
                  copy->addArgument(argument.getType(), argument.getLoc()));
  if (subject.choices.chance(50))
    for (Operation &op : block->without_terminator())
      builder.clone(op, mapping);
  builder.clone(block->back(), mapping);
  return true;
}

/// An op that does nothing but go to its one successor, if possible of the
/// dialect of `near`.
static OperationName findJump(Operation *near) {
  MLIRContext *context = near->getContext();
  std::optional<OperationName> found;
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (name.hasTrait<OpTrait::OneSuccessor>() &&
        name.hasTrait<OpTrait::VariadicOperands>() &&
        name.hasInterface<BranchOpInterface>() &&
        name.getAttributeNames().size() <= 1 &&
        (!found || &name.getDialect() == near->getDialect()))
      found = name;
  return found.value_or(OperationName("unknown.jump", context));
}

bool splitBlock(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, [](Operation *op) {
    return mayHaveSiblings(op->getBlock());
  });
  if (!op)
    return false;
  Block *head = op->getBlock(), *tail = head->splitBlock(op);
  SmallVector<Value> passed;
  if (op->getNumOperands() != 0 && subject.choices.chance(70)) {
    OpOperand &use =
        op->getOpOperand(subject.choices.below(op->getNumOperands()));
    passed.push_back(use.get());
    use.set(tail->addArgument(use.get().getType(), op->getLoc()));
  }
  OpBuilder::atBlockEnd(head).create(OperationState(
      op->getLoc(), findJump(&tail->back()), passed, {}, {}, tail));
  return true;
}

bool reorderBlocks(Subject &subject) {
  Block *block = subject.pickIf(subject.blocks, [](Block *block) {
    return !block->isEntryBlock() && !block->getPrevNode()->isEntryBlock();
  });
  if (block)
    block->moveBefore(block->getParent()->front().getNextNode());
  return block != nullptr;
}

/// Gives `value` to some op of `block` that can take it.
static void findUser(Value value, Block &block, Operation *after,
                     const Subject &subject) {
  std::vector<OpOperand *> uses;
  for (Operation &op :
       llvm::make_range(after ? std::next(after->getIterator()) : block.begin(),
                        block.end()))
    llvm::append_range(uses, llvm::make_pointer_range(op.getOpOperands()));
  if (OpOperand *use = subject.pickIf(uses, [&](OpOperand *use) {
        return use->get().getType() == value.getType();
      }))
    use->set(value);
}

static SmallVector<Operation *> exitsOf(Operation *op) {
  SmallVector<Operation *> exits;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator() && block.getNumSuccessors() == 0)
        exits.push_back(&block.back());
  return exits;
}

static void appendOperand(Operation *op, Type type, const Subject &subject) {
  Value value = subject.valueAt(op, type);
  op->insertOperands(op->getNumOperands(), value);
  // The last group grows with it.
  if (auto sizes =
          op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes")) {
    SmallVector<int32_t> grown(sizes.asArrayRef());
    ++grown.back();
    op->setAttr("operandSegmentSizes",
                DenseI32ArrayAttr::get(op->getContext(), grown));
  }
}

static bool isUncalledFunction(Operation *op) {
  return isa<FunctionOpInterface>(op) &&
         SymbolTable::symbolKnownUseEmpty(op, op->getParentOp());
}

bool addArgument(Subject &subject) {
  Block *block = subject.pickIf(subject.blocks, [](Block *block) {
    if (block->isEntryBlock())
      return block->getParentOp()->getParentOp() &&
             isUncalledFunction(block->getParentOp());
    return llvm::all_of(block->getUsers(), llvm::IsaPred<BranchOpInterface>);
  });
  if (!block)
    return false;
  Type type = subject.pickType();
  Location loc = block->getParentOp()->getLoc();
  if (block->isEntryBlock()) {
    auto function = cast<FunctionOpInterface>(block->getParentOp());
    unsigned index = subject.choices.below(function.getNumArguments() + 1);
    if (failed(function.insertArgument(index, type, nullptr, loc)))
      return false;
    findUser(function.getArgument(index), *block, nullptr, subject);
    return true;
  }
  for (BlockOperand &edge : block->getUses()) {
    Value value = subject.valueAt(edge.getOwner(), type);
    cast<BranchOpInterface>(edge.getOwner())
        .getSuccessorOperands(edge.getOperandNumber())
        .append(value);
  }
  findUser(block->addArgument(type, loc), *block, nullptr, subject);
  return true;
}

bool addResult(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, [](Operation *op) {
    return !exitsOf(op).empty() &&
           (op->hasTrait<OpTrait::VariadicResults>() || isUncalledFunction(op));
  });
  if (!op)
    return false;
  Type type = subject.pickType();
  if (auto function = dyn_cast<FunctionOpInterface>(op);
      function &&
      failed(function.insertResult(function.getNumResults(), type, nullptr)))
    return false;
  for (Operation *exit : exitsOf(op))
    appendOperand(exit, type, subject);
  if (isa<FunctionOpInterface>(op))
    return true;

  // An op whose regions take arguments probably carries its results round.
  if (llvm::any_of(op->getRegions(), std::mem_fn(&Region::getNumArguments))) {
    appendOperand(op, type, subject);
    for (Region &region : op->getRegions())
      if (!region.empty())
        region.addArgument(type, op->getLoc());
  }
  Operation *wider = shrink::recreate(
      op, [&](OperationState &state) { state.addTypes(type); });
  op->replaceAllUsesWith(wider->getResults().drop_back());
  op->erase();
  findUser(wider->getResults().back(), *wider->getBlock(), wider, subject);
  return true;
}

/// To MLIR, the one block of an unknown op may be a graph region.
bool wrapInUnknownRegion(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, isMovable);
  if (!op)
    return false;
  OpBuilder builder(op);
  if (isSimple(op) && subject.choices.chance(40)) {
    // A module certainly is one. It is isolated, so it gets a copy.
    auto module = ModuleOp::create(builder, op->getLoc());
    builder.setInsertionPointToStart(module.getBody());
    Operation *copy =
        copyTo(op, createUnknown(builder, op->getLoc(), {}, {}), subject);
    for (OpOperand &use : copy->getOpOperands())
      if (subject.choices.chance(50))
        use.set(subject.valueAt(copy, use.get().getType()));
    copy->moveBefore(&module.getBody()->front());
    return true;
  }
  Operation *wrapper =
      createUnknown(builder, op->getLoc(), {}, op->getResultTypes(), 1);
  op->replaceAllUsesWith(wrapper);
  builder.createBlock(&wrapper->getRegion(0));
  op->moveBefore(createUnknown(builder, op->getLoc(), op->getResults(), {}));
  return true;
}

/// Copies an op with regions, and puts a copy of another op inside.
bool wrapInKnownRegion(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, isMovable);
  Operation *model = subject.pickIf(
      subject.choices.chance(50) ? subject.ops : subject.donorOps,
      [&](Operation *other) {
        return isMovable(other) && other->getNumRegions() != 0 &&
               !other->getRegion(0).empty() &&
               !other->getRegion(0).front().empty();
      });
  if (!op || !model)
    return false;
  Operation *wrapper = copyTo(model, op, subject);
  copyTo(op, &wrapper->getRegion(0).front().back(), subject);
  return true;
}

/// Leaves only the terminator, which then passes on values from outside. Where
/// the op allows, even that may go.
bool emptyRegion(Subject &subject) {
  Block *block = subject.pickIf(subject.blocks, [](Block *block) {
    Operation *op = block->getParentOp();
    return block->getParent()->hasOneBlock() && !block->empty() &&
           op->getBlock() && !isa<SymbolOpInterface>(op);
  });
  if (!block)
    return false;
  Region *region = block->getParent();
  Operation *op = region->getParentOp();
  if (subject.choices.chance(30)) {
    Region body;
    body.takeBody(*region);
    if (succeeded(verify(op, /*verifyRecursively=*/false)))
      return true;
    region->takeBody(body);
  }
  Operation *end = endsBlock(&block->back()) ? &block->back() : nullptr;
  if (end == &block->front())
    return false;
  bool isIsolated = op->hasTrait<OpTrait::IsIsolatedFromAbove>();
  llvm::SmallPtrSet<Operation *, 8> doomed;
  for (Operation &inner : *block)
    if (&inner != end)
      doomed.insert(&inner);
  if (end)
    for (OpOperand &use : end->getOpOperands())
      if (doomed.contains(use.get().getDefiningOp()))
        use.set(subject.valueAt(isIsolated ? &block->front() : op,
                                use.get().getType()));
  for (Operation *inner : doomed)
    inner->dropAllReferences();
  for (Operation *inner : doomed)
    inner->erase();
  return true;
}

} // namespace plumb::mutate
