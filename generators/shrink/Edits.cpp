#include "generators/shrink/Edits.h"

#include "generators/shrink/DialectEdits.h"
#include "generators/shrink/Signature.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

namespace plumb::shrink {

Edits::Edits(Operation *root, uint64_t wanted) : root(root), toSkip(wanted) {
  root->walk<WalkOrder::PreOrder>([&](Block *block) {
    blocks.push_back(block);
    llvm::append_range(ops, llvm::make_pointer_range(*block));
  });
}

bool Edits::offer(function_ref<void()> edit) {
  if (toSkip-- == 0) {
    edit();
    made = true;
  }
  return made;
}

Value substituteAt(Operation *place, Type type) {
  auto fits = [&](Value value) { return value.getType() == type; };
  Operation *op = place;
  do {
    // Arguments first: they keep no other op alive.
    for (Block *block : {&op->getParentRegion()->front(), op->getBlock()})
      for (Value argument : block->getArguments())
        if (fits(argument))
          return argument;
    for (Operation &earlier :
         llvm::make_range(op->getBlock()->begin(), op->getIterator()))
      for (Value result : earlier.getResults())
        if (fits(result))
          return result;
    op = op->getParentOp();
  } while (op->getBlock() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>());

  if (std::optional<Signature> signature = Signature::of(op);
      signature && SymbolTable::symbolKnownUseEmpty(op, op->getParentOp()))
    if (Value argument = signature->appendArgument(type))
      return argument;
  OpBuilder builder(place);
  if (const DialectEdits *dialect = DialectEdits::of(place))
    return dialect->createValue(builder, place, type);
  return UnrealizedConversionCastOp::create(builder, place->getLoc(), type,
                                            ValueRange())
      .getResult(0);
}

void dropOp(Operation *op) {
  SmallVector<Value> operands(op->getOperands());
  op->dropAllReferences();
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    const Value *operand = llvm::find_if(operands, [&](Value value) {
      return value && value.getDefiningOp() != op &&
             value.getType() == result.getType();
    });
    result.replaceAllUsesWith(operand != operands.end()
                                  ? *operand
                                  : substituteAt(op, result.getType()));
  }
  op->erase();
}

void dropBlock(Block *block) {
  block->dropAllReferences();
  auto rewire = [](ValueRange values) {
    for (Value value : values)
      for (OpOperand &use : llvm::make_early_inc_range(value.getUses()))
        use.set(substituteAt(use.getOwner(), value.getType()));
  };
  rewire(block->getArguments());
  for (Operation &op : *block)
    rewire(op.getResults());
  block->dropAllDefinedValueUses();
  block->erase();
}

Operation *recreate(Operation *op,
                    function_ref<void(OperationState &)> change) {
  OperationState state(
      op->getLoc(), op->getName(), op->getOperands(), op->getResultTypes(),
      op->getRawDictionaryAttrs().getValue(), op->getSuccessors());
  state.propertiesAttr = op->getPropertiesAsAttribute();
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  change(state);
  return OpBuilder(op).create(state);
}

bool hasLooseEnd(Operation *root) {
  WalkResult walk = root->walk([](Operation *op) {
    return WalkResult(
        failure(llvm::is_contained(op->getOperands(), Value()) ||
                llvm::is_contained(op->getSuccessors(), nullptr)));
  });
  return walk.wasInterrupted();
}

} // namespace plumb::shrink
