#include "engine/rewrite/ClonedRegions.h"

#include "engine/casts/CastPlacement.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace plumb::engine {

/// If `value` is the argument of a replaced block, appends what replaces it.
static bool isPendingArgument(Value value, ValueMapping &mapping,
                              SmallVectorImpl<Value> &leaves) {
  auto argument = dyn_cast_if_present<BlockArgument>(value);
  if (!argument || argument.getOwner()->getParent() ||
      mapping.find(value) == noLink)
    return false;
  mapping.appendLeaves(value, leaves);
  return true;
}

static bool looksLike(Operation &original, Operation &copy) {
  return original.getName() == copy.getName() &&
         original.getLoc() == copy.getLoc() &&
         original.getResultTypes() == copy.getResultTypes();
}

static bool blockLooksLike(Block &original, Block &copy) {
  return original.getArgumentTypes() == copy.getArgumentTypes() &&
         llvm::equal(original, copy, looksLike);
}

static void adoptCasts(Block &original, Block &copy, Materializer &casts) {
  for (auto [op, twin] : llvm::zip(original, copy))
    if (Cast *cast = casts.find(&op))
      casts.adopt(&twin, casts.reasonFor(*cast));
}

void adoptClonedCasts(Block *block, Workspace &space) {
  if (block->getOps<UnrealizedConversionCastOp>().empty())
    return;
  Block *tried = block;
  for (size_t index = space.casts().size(); index-- > 0;) {
    Operation *cast = space.casts()[index].op;
    Block *original = cast ? cast->getBlock() : nullptr;
    if (original && original != block &&
        std::exchange(tried, original) != original &&
        blockLooksLike(*original, *block))
      return adoptCasts(*original, *block, space.casts());
  }
}

/// Maps the blocks of `region`, and their values, to the run of blocks in
/// which `copy` has the place of `original`. Fails if that is no clone.
static bool matchBlocks(Region &region, Block *original, Block *copy,
                        IRMapping &copies) {
  for (; copy && !original->isEntryBlock(); original = original->getPrevNode())
    copy = copy->getPrevNode();
  for (Block &block : region) {
    if (!copy || !blockLooksLike(block, *copy))
      return false;
    copies.map(&block, copy);
    copies.map(block.getArguments(), copy->getArguments());
    for (auto [op, twin] : llvm::zip(block, *copy))
      copies.map(op.getResults(), twin.getResults());
    copy = copy->getNextNode();
  }
  return true;
}

/// Finds the clone of `region` that the owner of `use` is in, by way of the op
/// that it was cloned from. That is another user of the same value.
static std::optional<IRMapping> findClone(Region &region, OpOperand &use) {
  for (Operation *user : use.get().getUsers()) {
    Operation *original = user, *copy = use.getOwner();
    while (original && copy && original != copy &&
           looksLike(*original, *copy)) {
      if (original->getParentRegion() == &region) {
        IRMapping copies;
        if (copy->getParentRegion() &&
            matchBlocks(region, original->getBlock(), copy->getBlock(), copies))
          return copies;
        break;
      }
      original = original->getParentOp();
      copy = copy->getParentOp();
    }
  }
  return std::nullopt;
}

static void rebind(Region &region, IRMapping &copies, Workspace &space) {
  SmallVector<OpOperand *> uses;
  for (Block &block : region) {
    // New casts are about to make the two look different.
    adoptCasts(block, *copies.lookup(&block), space.casts());
    copies.lookup(&block)->walk([&](Operation *op) {
      llvm::append_range(uses, llvm::make_pointer_range(op->getOpOperands()));
    });
  }
  for (OpOperand *use : uses) {
    Value old = use->get();
    SmallVector<Value> inputs;
    if (!isPendingArgument(old, space.mapping(), inputs) ||
        llvm::none_of(inputs,
                      [&](Value leaf) { return copies.contains(leaf); }))
      continue;
    for (Value &input : inputs)
      input = copies.lookupOrDefault(input);
    // As ever, the cast is for the first link that changed the type to build.
    LinkId change = space.mapping().find(space.mapping().endOfRun(old));
    Origin origin = space.mapping().originOf(
        change == noLink ? space.mapping().find(old) : change);
    use->set(space.casts().valueOfType(inputs, old, {CastKind::Source, origin},
                                       pointBefore(use->getOwner())));
  }
}

void rebindClonedArguments(Operation *op, Workspace &space) {
  for (OpOperand &use : op->getOpOperands()) {
    SmallVector<Value> leaves;
    if (!isPendingArgument(use.get(), space.mapping(), leaves))
      continue;
    Value last = lastDefined(leaves);
    Region *region = (last ? last : leaves.front()).getParentRegion();
    if (!region || region->isAncestor(op->getParentRegion()))
      continue;
    if (std::optional<IRMapping> copies = findClone(*region, use))
      rebind(*region, *copies, space);
  }
}

} // namespace plumb::engine
