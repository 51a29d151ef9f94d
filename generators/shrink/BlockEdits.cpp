// Edits that drop blocks and edges.
#include "generators/shrink/Edits.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

#include "generators/shrink/DialectEdits.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"

namespace plumb::shrink {

/// Drops the blocks that `cut` makes unreachable.
static void cutOff(Region &region, function_ref<void()> cut) {
  llvm::SmallPtrSet<Block *, 8> before(llvm::from_range,
                                       llvm::depth_first(&region.front()));
  cut();
  llvm::SmallPtrSet<Block *, 8> after(llvm::from_range,
                                      llvm::depth_first(&region.front()));
  SmallVector<Block *> lost;
  for (Block &block : region)
    if (before.contains(&block) && !after.contains(&block))
      lost.push_back(&block);
  llvm::for_each(lost, std::mem_fn(&Block::dropAllReferences));
  llvm::for_each(lost, dropBlock);
}

/// What the edge passes to its successor, made up where no interface says.
static SmallVector<Value> passedAlong(BlockOperand &edge) {
  auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
  SmallVector<Value> values;
  for (BlockArgument argument : edge.get()->getArguments()) {
    Value value = branch ? branch.getSuccessorOperands(
                               edge.getOperandNumber())[argument.getArgNumber()]
                         : Value();
    values.push_back(value && value.getType() == argument.getType()
                         ? value
                         : substituteAt(edge.getOwner(), argument.getType()));
  }
  return values;
}

/// Makes the branch lead to these blocks alone. Most dialects call their
/// unconditional branch `br`.
static void redirect(Operation *branch,
                     ArrayRef<std::pair<Block *, SmallVector<Value>>> edges) {
  OpBuilder builder(branch);
  if (const DialectEdits *dialect = DialectEdits::of(branch)) {
    dialect->createBranch(builder, branch, edges);
  } else if (auto name = RegisteredOperationName::lookup(
                 (branch->getName().getDialectNamespace() + ".br").str(),
                 branch->getContext())) {
    builder.create(OperationState(branch->getLoc(), *name, edges.front().second,
                                  {}, {}, edges.front().first));
  }
  dropOp(branch);
}

static void dropEdge(Operation *branch, unsigned index) {
  SmallVector<std::pair<Block *, SmallVector<Value>>> kept;
  for (BlockOperand &edge : branch->getBlockOperands())
    if (edge.getOperandNumber() != index)
      kept.emplace_back(edge.get(), passedAlong(edge));
  redirect(branch, kept);
}

/// Ends the block as another block of its region does that leaves it.
static void leaveRegion(Operation *branch) {
  OpBuilder builder(branch);
  Region &region = *branch->getParentRegion();
  auto exit = llvm::find_if(region, [](Block &block) {
    return !block.empty() && block.getNumSuccessors() == 0;
  });
  if (const DialectEdits *dialect = DialectEdits::of(branch)) {
    dialect->createExit(builder, branch->getLoc());
  } else if (exit != region.end()) {
    Operation *copy = builder.clone(exit->back());
    for (OpOperand &use : copy->getOpOperands())
      use.set(substituteAt(copy, use.get().getType()));
  }
  dropOp(branch);
}

/// Puts the successor's ops in the place of the branch.
static void merge(BlockOperand &edge) {
  Block *block = edge.getOwner()->getBlock(), *successor = edge.get();
  for (auto [argument, value] :
       llvm::zip(successor->getArguments(), passedAlong(edge)))
    argument.replaceAllUsesWith(value);
  dropOp(edge.getOwner());
  block->getOperations().splice(block->end(), successor->getOperations());
  dropBlock(successor);
}

/// Sends the branches to a block on to its successor.
static void bypass(Block *block) {
  Block *next = block->getSuccessor(0);
  for (Operation *branch : llvm::SmallSetVector<Operation *, 4>(
           block->user_begin(), block->user_end())) {
    SmallVector<std::pair<Block *, SmallVector<Value>>> edges;
    for (BlockOperand &edge : branch->getBlockOperands()) {
      if (edge.get() != block)
        edges.emplace_back(edge.get(), passedAlong(edge));
      else
        edges.emplace_back(
            next, llvm::map_to_vector(next->getArgumentTypes(), [&](Type type) {
              return substituteAt(branch, type);
            }));
    }
    redirect(branch, edges);
  }
  dropBlock(block);
}

static bool offerToCut(Edits &edits, Block *block, function_ref<void()> cut) {
  return edits.offer([&] { cutOff(*block->getParent(), cut); }) ||
         edits.offer(cut);
}

void offerToDropBlocks(Edits &edits) {
  for (Block *block : edits.blocks) {
    if (!block->isEntryBlock() &&
        llvm::all_of(block->getPredecessors(),
                     [&](Block *from) { return from == block; }) &&
        edits.offer([&] { dropBlock(block); }))
      return;
    if (block->getNumSuccessors() == 0)
      continue;
    Operation *branch = &block->back();
    if (offerToCut(edits, block, [&] { leaveRegion(branch); }))
      return;
    for (BlockOperand &edge : branch->getBlockOperands()) {
      if (branch->getNumSuccessors() > 1 && offerToCut(edits, block, [&] {
            dropEdge(branch, edge.getOperandNumber());
          }))
        return;
      if (edge.get() != block && edge.get()->getUniquePredecessor() == block &&
          offerToCut(edits, block, [&] { merge(edge); }))
        return;
    }
    if (!block->isEntryBlock() && block->getSuccessor(0) != block &&
        edits.offer([&] { bypass(block); }))
      return;
  }
}

} // namespace plumb::shrink
