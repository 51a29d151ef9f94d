#include "engine/rewrite/Workspace.h"

#include "engine/casts/CastPlacement.h"

namespace plumb::engine {

void Workspace::redirect(OpOperand &use, Value value, bool announce) {
  use.set(value);
  if (Cast *cast = casts().find(use.getOwner()))
    cast->shared = false;
  else if (listener() && announce)
    listener()->notifyOperationModified(use.getOwner());
}

void Workspace::redirectAll(Value from, Value to) {
  for (OpOperand &use : llvm::make_early_inc_range(from.getUses()))
    redirect(use, to);
}

void Workspace::announceReplacement(Operation *op, ValueRange values) {
  if (!listener())
    return;
  for (Value value : values)
    if (Cast *cast = value ? casts().find(definingOp(value)) : nullptr)
      cast->exposed = true;
  listener()->notifyOperationReplaced(op, values);
}

void Workspace::orphan(OpOperand &use, const Pattern *culprit) {
  Value erased = use.get();
  CastReason reason{CastKind::Source, Origin{culprit}};
  if (Operation *op = definingOp(erased))
    reason.erasedOp = op->getName();
  Operation *cast = casts().buildAt(pointBefore(use.getOwner()), reason, {},
                                    erased.getType(), erased.getLoc());
  redirect(use, cast->getResult(0));
}

void Workspace::orphanUsersOfBuried() {
  auto orphanUsers = [&](ValueRange values) {
    for (Value value : values)
      for (OpOperand &use : llvm::make_early_inc_range(value.getUses()))
        orphan(use, nullptr);
  };
  for (Operation &op : graveyard().ops())
    orphanUsers(op.getResults());
  for (Block &block : graveyard().blocks())
    orphanUsers(block.getArguments());
}

void Workspace::freeBuried() {
  // An explanation needs the values of its chain until the end.
  if (!options().explain)
    graveyard().clear();
}

void Workspace::finishErasing(const Pattern *culprit) {
  eraser().finish([&](OpOperand &use) { orphan(use, culprit); });
}

LogicalResult Workspace::checkBranches(const Pattern *culprit) {
  bool intact = true;
  for (BlockOperand &edge :
       llvm::make_early_inc_range(graveyard().parkedEdges())) {
    Operation *branch = edge.getOwner();
    // The IR is invalid either way, but it must not point at freed memory.
    Region *region = branch->getParentRegion();
    if (region)
      edge.set(
          OpBuilder(context(), listener()).createBlock(region, region->end()));
    else
      edge.drop();
    emitError(branch->getLoc()) << (culprit ? describe(culprit) : "a pattern")
                                << " erased a block that '" << branch->getName()
                                << "' still branches to";
    intact = false;
  }
  return success(intact);
}

} // namespace plumb::engine
