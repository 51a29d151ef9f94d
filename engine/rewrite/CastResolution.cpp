#include "engine/rewrite/CastResolution.h"

#include "engine/casts/CastPlacement.h"
#include "engine/casts/CastReconciliation.h"
#include "engine/casts/Explanation.h"

namespace plumb::engine {

/// For a walk that is at the first of `rest`, and looks at inputs and users.
static void prefetchCasts(ArrayRef<Operation *> rest) {
  if (rest.size() <= 2 * lookAhead)
    return;
  prefetch(rest[2 * lookAhead]);
  Operation *soon = rest[lookAhead];
  for (OpOperand &input : soon->getOpOperands())
    __builtin_prefetch(input.get().getImpl());
  if (soon->getNumResults() != 0 && !soon->getResult(0).use_empty())
    __builtin_prefetch(soon->getResult(0).use_begin().getOperand());
}

static void eraseCasts(Workspace &space, ArrayRef<Operation *> ops) {
  // The listener hears only of those that it was shown.
  for (Operation *op : ops)
    if (!space.casts().find(op)->exposed)
      space.graveyard().bury(op);
  for (Operation *op : ops)
    space.eraser().erase(op);
  space.finishErasing(nullptr);
}

/// Two values may get a cast each, and only later prove to be the same. Returns
/// whether it merged any such casts.
static bool mergeTwins(Workspace &space, SmallVectorImpl<Operation *> &ops) {
  DenseMap<size_t, SmallVector<Operation *, 1>> byInputs;
  SmallVector<Operation *> merged;
  llvm::erase_if(ops, [&](Operation *op) {
    OperandRange inputs = op->getOperands();
    if (inputs.empty() ||
        space.casts().standsAtUser(inputs, op->getNumResults()))
      return false;
    auto &similar = byInputs[llvm::hash_combine_range(inputs) >> 1];
    auto *twin = llvm::find_if(similar, [&](Operation *other) {
      return llvm::equal(other->getOperands(), inputs) &&
             other->getResultTypes() == op->getResultTypes();
    });
    if (twin == similar.end()) {
      similar.push_back(op);
      return false;
    }
    OpBuilder::InsertPoint earliest = pointAfter(lastDefined(inputs));
    if (!earliest.isSet())
      return false;
    if (earliest.getPoint() != (*twin)->getIterator())
      (*twin)->moveBefore(earliest.getBlock(), earliest.getPoint());
    for (auto [result, value] :
         llvm::zip(op->getResults(), (*twin)->getResults()))
      space.redirectAll(result, value);
    merged.push_back(op);
    return true;
  });
  eraseCasts(space, merged);
  return !merged.empty();
}

/// Gives each user its own copy of a source cast that must not be shared.
static SmallVector<Operation *> scatter(Workspace &space,
                                        ArrayRef<Operation *> ops) {
  SmallVector<Operation *> result, scattered;
  for (auto [index, op] : llvm::enumerate(ops)) {
    prefetchCasts(ops.drop_front(index));
    CastReason reason = space.casts().reasonFor(*space.casts().find(op));
    if (reason.kind != CastKind::Source ||
        !space.casts().standsAtUser(op->getOperands(), 1) ||
        // A cast may be copied itself, and then the copies share its input.
        llvm::any_of(op->getUsers(), [&](Operation *user) {
          return space.casts().find(user) != nullptr;
        })) {
      result.push_back(op);
      continue;
    }
    llvm::SmallDenseMap<Operation *, Operation *> copies;
    for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
      Operation *&copy = copies[use.getOwner()];
      if (!copy) {
        copy = space.casts().buildAt(pointBefore(use.getOwner()), reason,
                                     op->getOperands(), op->getResultTypes(),
                                     op->getLoc());
        result.push_back(copy);
      }
      space.redirect(use, copy->getResult(0));
    }
    scattered.push_back(op);
  }
  eraseCasts(space, scattered);
  return result;
}

static SmallVector<Value> askConverter(Workspace &space, Operation *op,
                                       const CastReason &reason) {
  const TypeConverter *converter = reason.origin.converter;
  if (!converter)
    return {};
  IRRewriter builder(op, space.listener());
  if (reason.kind == CastKind::Target)
    return converter->materializeTargetConversion(
        builder, op->getLoc(), op->getResultTypes(), op->getOperands(),
        reason.originalType);
  if (Value value = converter->materializeSourceConversion(
          builder, op->getLoc(), op->getResult(0).getType(), op->getOperands()))
    return {value};
  return {};
}

static LogicalResult reportUnbuildable(Workspace &space, Operation *op,
                                       const CastReason &reason) {
  InFlightDiagnostic error =
      op->emitError() << "failed to legalize unresolved materialization from ("
                      << op->getOperandTypes() << ") to ("
                      << op->getResultTypes()
                      << ") that remained live after conversion";
  if (reason.erasedOp)
    error << ": "
          << (reason.origin.pattern ? describe(reason.origin.pattern)
                                    : "a pattern")
          << " erased '" << *reason.erasedOp << "', which is still in use";
  Operation *user = *op->user_begin();
  error.attachNote(user->getLoc()) << "see existing live user here: " << *user;
  if (space.options().explain)
    explainCast(error, reason, space.mapping());
  return error;
}

static LogicalResult materialize(Workspace &space, Operation *op) {
  // A converter may have looked through this cast to build a later one.
  if (isUnused(op)) {
    eraseCasts(space, op);
    return success();
  }
  CastReason reason = space.casts().reasonFor(*space.casts().find(op));
  SmallVector<Value> values = askConverter(space, op, reason);
  if (values.size() != op->getNumResults() ||
      llvm::any_of(values, [&](Value value) {
        return !value || definingOp(value) == op;
      }))
    return reportUnbuildable(space, op, reason);
  space.announceReplacement(op, values);
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    space.redirectAll(result, value);
  space.eraser().erase(op);
  return success();
}

LogicalResult resolveCasts(Workspace &space) {
  SmallVector<Operation *> ops;
  for (size_t index : llvm::seq(space.casts().size())) {
    prefetch(
        space.casts()[std::min(index + lookAhead, space.casts().size() - 1)]
            .op);
    if (Operation *op = space.casts()[index].op;
        op && !space.doomed().contains(op))
      ops.push_back(op);
  }
  if (ops.empty())
    return success();

  auto replaceUses = [&](Operation *op, ValueRange values) {
    for (auto [result, value] : llvm::zip(op->getResults(), values))
      space.redirectAll(result, value);
  };
  auto erase = [&](ArrayRef<Operation *> dead) { eraseCasts(space, dead); };
  ops = reconcileCasts(ops, {replaceUses, erase});
  // Stock keeps such twins, and the default is to give its IR.
  while (space.options().placement != Placement::Default &&
         mergeTwins(space, ops))
    continue;
  ops = scatter(space, ops);
  space.stats().castsKept = ops.size();
  if (!space.config().buildMaterializations)
    return success();
  for (ArrayRef<Operation *> rest = ops; !rest.empty(); rest.consume_front()) {
    prefetchCasts(rest);
    space.freeBuried();
    if (failed(materialize(space, rest.front())))
      return failure();
  }
  return success();
}

} // namespace plumb::engine
