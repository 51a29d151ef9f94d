#include "plumb/TypeExpansion.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace plumb {
using namespace mlir;

static bool isPlanFor(const SignaturePlan &plan, TypeRange types) {
  return llvm::equal(plan.oldTypes(), types);
}

static FunctionType newFunctionType(Builder &builder,
                                    const SignaturePlan &inputs,
                                    const SignaturePlan &results) {
  return builder.getFunctionType(inputs.newTypes(), results.newTypes());
}

/// Gives each piece the dictionary of its position.
static ArrayAttr spread(ArrayAttr dictionaries, const SignaturePlan &plan) {
  Builder builder(dictionaries.getContext());
  return builder.getArrayAttr(llvm::map_to_vector(
      plan.origins(), [&](std::optional<unsigned> origin) -> Attribute {
        return origin ? dictionaries[*origin] : builder.getDictionaryAttr({});
      }));
}

template <typename FunctionOrCall>
static void spreadAttributes(FunctionOrCall op, const SignaturePlan &inputs,
                             const SignaturePlan &results) {
  if (ArrayAttr arguments = op.getArgAttrsAttr())
    op.setArgAttrsAttr(spread(arguments, inputs));
  if (ArrayAttr returned = op.getResAttrsAttr())
    op.setResAttrsAttr(spread(returned, results));
}

/// Replaces a range of the operands of `sender`, which may have others.
static void sendThrough(RewriterBase &rewriter, Operation *sender,
                        MutableOperandRange operands,
                        const SignaturePlan &plan) {
  rewriter.setInsertionPoint(sender);
  ValueList values =
      plan.send(rewriter, sender->getLoc(), operands.getAsOperandRange());
  rewriter.modifyOpInPlace(sender, [&] { operands.assign(values); });
}

/// The block stays the same block. Any arguments past the plan's are kept.
static void receiveIn(RewriterBase &rewriter, Block *block,
                      const SignaturePlan &plan) {
  Operation *parent = block->getParentOp();
  size_t oldCount = plan.oldTypes().size();
  ValueList old(block->getArguments().take_front(oldCount)), fresh;
  rewriter.modifyOpInPlace(parent, [&] {
    for (auto [type, origin] : llvm::zip(plan.newTypes(), plan.origins()))
      fresh.push_back(block->insertArgument(oldCount + fresh.size(), type,
                                            origin ? old[*origin].getLoc()
                                                   : parent->getLoc()));
  });
  rewriter.setInsertionPointToStart(block);
  rewriter.replaceAllUsesWith(old,
                              plan.receive(rewriter, parent->getLoc(), fresh));
  rewriter.modifyOpInPlace(parent, [&] { block->eraseArguments(0, oldCount); });
}

static bool canRewrite(CallOpInterface call, const SignaturePlan &inputs,
                       const SignaturePlan &results) {
  return call && call->getNumRegions() == 0 && call->getNumSuccessors() == 0 &&
         isPlanFor(inputs, call.getArgOperands().getTypes()) &&
         isPlanFor(results, call->getResultTypes());
}

static CallOpInterface rewriteCall(RewriterBase &rewriter, CallOpInterface call,
                                   const SignaturePlan &inputs,
                                   const SignaturePlan &results) {
  Location loc = call.getLoc();
  rewriter.setInsertionPoint(call);
  auto fresh = cast<CallOpInterface>(Operation::create(
      loc, call->getName(), results.newTypes(), call->getOperands(),
      call->getRawDictionaryAttrs(), call->getPropertiesStorage(), {}, 0));
  fresh.getArgOperandsMutable().assign(
      inputs.send(rewriter, loc, call.getArgOperands()));
  spreadAttributes(fresh, inputs, results);
  auto callee = dyn_cast<Value>(call.getCallableForCallee());
  FunctionType type = newFunctionType(rewriter, inputs, results);
  if (callee && isa<FunctionType>(callee.getType()) && callee.getType() != type)
    fresh.setCalleeFromCallable(
        Value(UnrealizedConversionCastOp::create(rewriter, loc, type, callee)
                  .getResult(0)));
  rewriter.insert(fresh);
  rewriter.replaceOp(call, results.receive(rewriter, loc, fresh->getResults()));
  return fresh;
}

FailureOr<CallOpInterface> expandCall(RewriterBase &rewriter,
                                      CallOpInterface call,
                                      const SignaturePlan &inputs,
                                      const SignaturePlan &results) {
  if (!canRewrite(call, inputs, results))
    return rewriter.notifyMatchFailure(call, "the plans do not fit this call");
  if (isa<SymbolRefAttr>(call.getCallableForCallee())) {
    auto callee =
        dyn_cast_if_present<FunctionOpInterface>(call.resolveCallable());
    if (callee &&
        callee.getFunctionType() != newFunctionType(rewriter, inputs, results))
      return rewriter.notifyMatchFailure(call, "its callee has another type");
  }
  return rewriteCall(rewriter, call, inputs, results);
}

static std::optional<SmallVector<Operation *>>
findUsers(FunctionOpInterface function) {
  Operation *root = function;
  while (root->getParentOp())
    root = root->getParentOp();
  auto uses = SymbolTable::getSymbolUses(function, root);
  if (!uses)
    return std::nullopt;
  llvm::SetVector<Operation *> users;
  for (const SymbolTable::SymbolUse &use : *uses)
    users.insert(use.getUser());
  return SmallVector<Operation *>(users.takeVector());
}

LogicalResult expandFunction(RewriterBase &rewriter,
                             FunctionOpInterface function,
                             const SignaturePlan &inputs,
                             const SignaturePlan &results,
                             std::optional<ArrayRef<Operation *>> users) {
  auto type = dyn_cast<FunctionType>(function.getFunctionType());
  if (!type || !isPlanFor(inputs, type.getInputs()) ||
      !isPlanFor(results, type.getResults()))
    return rewriter.notifyMatchFailure(function,
                                       "the plans do not fit its type");
  std::optional<SmallVector<Operation *>> calls =
      users ? SmallVector<Operation *>(*users) : findUsers(function);
  if (!calls || !llvm::all_of(*calls, [&](Operation *user) {
        return canRewrite(dyn_cast<CallOpInterface>(user), inputs, results);
      }))
    return rewriter.notifyMatchFailure(function, "not all its users are calls");

  rewriter.modifyOpInPlace(function, [&] {
    function.setFunctionTypeAttr(
        TypeAttr::get(newFunctionType(rewriter, inputs, results)));
    spreadAttributes(function, inputs, results);
  });
  for (Block &block : function.getFunctionBody()) {
    if (block.isEntryBlock())
      receiveIn(rewriter, &block, inputs);
    if (!block.empty() && block.back().hasTrait<OpTrait::ReturnLike>())
      sendThrough(rewriter, &block.back(), MutableOperandRange(&block.back()),
                  results);
  }
  for (Operation *call : *calls)
    rewriteCall(rewriter, cast<CallOpInterface>(call), inputs, results);
  return success();
}

/// Whether MLIR's interfaces tie what enters and leaves the op's regions to
/// types elsewhere.
static bool constrainsItsRegions(Operation *op) {
  return isa<FunctionOpInterface, RegionBranchOpInterface>(op);
}

LogicalResult expandBlock(RewriterBase &rewriter, Block *block,
                          const SignaturePlan &plan) {
  Operation *parent = block->getParentOp();
  if (!isPlanFor(plan, block->getArgumentTypes()))
    return rewriter.notifyMatchFailure(parent,
                                       "the plan does not fit the block");
  if (block->isEntryBlock() && constrainsItsRegions(parent))
    return rewriter.notifyMatchFailure(parent,
                                       "it decides its entry arguments");
  for (BlockOperand &edge : block->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch || branch.getSuccessorOperands(edge.getOperandNumber())
                           .getProducedOperandCount() != 0)
      return rewriter.notifyMatchFailure(edge.getOwner(),
                                         "it cannot be told what to pass");
  }

  receiveIn(rewriter, block, plan);
  for (BlockOperand &edge : block->getUses())
    sendThrough(rewriter, edge.getOwner(),
                cast<BranchOpInterface>(edge.getOwner())
                    .getSuccessorOperands(edge.getOperandNumber())
                    .getMutableForwardedOperands(),
                plan);
  return success();
}

LogicalResult expandTerminator(RewriterBase &rewriter, Operation *terminator,
                               const SignaturePlan &plan) {
  if (!isPlanFor(plan, terminator->getOperandTypes()))
    return rewriter.notifyMatchFailure(terminator, "the plan does not fit it");
  if (terminator->getNumSuccessors() != 0 ||
      constrainsItsRegions(terminator->getParentOp()))
    return rewriter.notifyMatchFailure(terminator,
                                       "its receiver must change too");
  sendThrough(rewriter, terminator, MutableOperandRange(terminator), plan);
  return success();
}

} // namespace plumb
