// Edits that drop results, arguments and operands, with what is tied to them.
#include "generators/shrink/Edits.h"
#include "generators/shrink/Signature.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace plumb::shrink {

static SmallVector<CallOpInterface> callsTo(Operation *function) {
  SmallVector<CallOpInterface> calls;
  if (auto uses = SymbolTable::getSymbolUses(function, function->getParentOp()))
    for (const SymbolTable::SymbolUse &use : *uses)
      if (auto call = dyn_cast<CallOpInterface>(use.getUser()))
        calls.push_back(call);
  return calls;
}

/// Drops an operand of each terminator that leaves the op's regions.
static void dropYielded(Operation *op, unsigned index) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator() && block.getNumSuccessors() == 0 &&
          index < block.back().getNumOperands())
        block.back().eraseOperand(index);
}

static void dropResult(Operation *op, unsigned index) {
  SmallVector<Value> kept(op->getResults());
  kept.erase(kept.begin() + index);
  Operation *fresh = recreate(op, [&](OperationState &state) {
    state.types.erase(state.types.begin() + index);
  });
  for (auto [old, value] : llvm::zip(kept, fresh->getResults()))
    old.replaceAllUsesWith(value);
  if (Value dropped = op->getResult(index); !dropped.use_empty())
    dropped.replaceAllUsesWith(substituteAt(fresh, dropped.getType()));
  op->erase();
}

/// Also drops what the regions yield for it, and what a loop carries for it.
static void dropTiedResult(OpResult result) {
  Operation *op = result.getOwner();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    OpOperand *init = loop.getTiedLoopInit(result);
    if (BlockArgument carried =
            init ? loop.getTiedLoopRegionIterArg(init) : nullptr) {
      carried.replaceAllUsesWith(init->get());
      carried.getOwner()->eraseArgument(carried.getArgNumber());
      op->eraseOperand(init->getOperandNumber());
    }
  }
  dropYielded(op, result.getResultNumber());
  dropResult(op, result.getResultNumber());
}

static void dropFunctionResult(Operation *function, Signature signature,
                               unsigned index) {
  if (failed(signature.eraseResult(index)))
    return;
  dropYielded(function, index);
  for (CallOpInterface call : callsTo(function))
    dropResult(call, index);
}

static void dropArgument(BlockArgument argument) {
  Block *block = argument.getOwner();
  unsigned index = argument.getArgNumber();
  Operation *function = block->getParentOp();
  if (!argument.use_empty()) {
    // Hidden from the search, which would otherwise find the argument itself.
    Type type = argument.getType();
    argument.setType(NoneType::get(type.getContext()));
    argument.replaceAllUsesWith(substituteAt(&block->front(), type));
    argument.setType(type);
  }
  if (std::optional<Signature> signature = Signature::of(function);
      signature && block->isEntryBlock() && index < signature->numArguments()) {
    if (succeeded(signature->eraseArgument(index)))
      for (CallOpInterface call : callsTo(function))
        call.getArgOperandsMutable().erase(index);
    return;
  }
  for (BlockOperand &edge : block->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      branch.getSuccessorOperands(edge.getOperandNumber()).erase(index);
  if (argument.use_empty())
    block->eraseArgument(index);
}

void offerToDropValues(Edits &edits) {
  for (Operation *op : edits.ops) {
    if (std::optional<Signature> signature = Signature::of(op))
      for (unsigned index : llvm::seq(signature->numResults()))
        if (edits.offer([&] { dropFunctionResult(op, *signature, index); }))
          return;
    for (OpResult result : op->getResults())
      if ((op->getNumRegions() != 0 &&
           edits.offer([&] { dropTiedResult(result); })) ||
          edits.offer([&] { dropResult(op, result.getResultNumber()); }))
        return;
    for (unsigned index : llvm::seq(op->getNumOperands()))
      if (op->getNumSuccessors() == 0 &&
          edits.offer([&] { op->eraseOperand(index); }))
        return;
  }
  for (Block *block : edits.blocks)
    for (BlockArgument argument : block->getArguments())
      if (edits.offer([&] { dropArgument(argument); }))
        return;
}

} // namespace plumb::shrink
