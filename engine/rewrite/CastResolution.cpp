#include "engine/rewrite/CastResolution.h"

#include "engine/casts/CastPlacement.h"
#include "engine/casts/CastReconciliation.h"
#include "engine/casts/Explanation.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb::engine {

/// For a walk over the casts, which looks at their inputs and their users.
static void prefetchCasts(Materializer &casts, size_t number) {
  if (number + (2 * lookAhead) >= casts.size())
    return;
  prefetch(casts[number + (2 * lookAhead)].op);
  Operation *soon = casts[number + lookAhead].op;
  if (!soon)
    return;
  for (OpOperand &input : soon->getOpOperands())
    prefetch(input.get());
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
  for (Operation *op : ops)
    space.casts().forget(*space.casts().find(op));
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
  for (Operation *op : ops) {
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

static LogicalResult materialize(Workspace &space, Cast &cast) {
  Operation *op = cast.op;
  // A converter may have looked through this cast to build a later one.
  if (isUnused(op)) {
    eraseCasts(space, op);
    return success();
  }
  CastReason reason = space.casts().reasonFor(cast);
  SmallVector<Value> values = askConverter(space, op, reason);
  if (values.size() != op->getNumResults() ||
      llvm::any_of(values, [&](Value value) {
        return !value || definingOp(value) == op;
      }))
    return reportUnbuildable(space, op, reason);
  space.announceReplacement(op, values);
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    space.redirectAll(result, value);
  space.casts().forget(cast);
  space.eraser().erase(op);
  return success();
}

/// Most casts stand alone between a value and its users, and there is nothing
/// to simplify about them. Returns the others, and forgets those that are gone.
static SmallVector<Operation *> findTangled(Workspace &space) {
  Materializer &casts = space.casts();
  BitVector tangled(casts.size());
  for (size_t number : llvm::seq(casts.size())) {
    prefetchCasts(casts, number);
    Operation *op = casts[number].op;
    if (op && space.doomed().contains(op))
      casts.forget(casts[number]);
    if (!casts[number].op)
      continue;
    if (isUnused(op) || haveTypes(op->getOperands(), op->getResultTypes()) ||
        casts.standsAtUser(op->getOperands(), op->getNumResults()))
      tangled.set(number);
    for (OpOperand &input : op->getOpOperands()) {
      Operation *definer = definingOp(input.get());
      if (!definer || definer->getName() != op->getName())
        continue;
      tangled.set(number);
      if (Cast *earlier = casts.find(definer))
        tangled.set(casts.numberOf(*earlier));
    }
  }
  SmallVector<Operation *> ops;
  for (size_t number : tangled.set_bits())
    if (casts[number].op)
      ops.push_back(casts[number].op);
  return ops;
}

/// Returns the numbers of the casts that are left, in the order in which the
/// converters are to build them.
static SmallVector<uint32_t> simplifyCasts(Workspace &space) {
  Materializer &casts = space.casts();
  auto all = llvm::seq<uint32_t>(casts.size());
  auto replaceUses = [&](Operation *op, ValueRange values) {
    for (auto [result, value] : llvm::zip(op->getResults(), values))
      space.redirectAll(result, value);
  };
  auto erase = [&](ArrayRef<Operation *> dead) { eraseCasts(space, dead); };
  SmallVector<Operation *> ops =
      reconcileCasts(findTangled(space), {replaceUses, erase});
  SmallVector<uint32_t> order = llvm::filter_to_vector(
      all, [&](uint32_t number) { return casts[number].op != nullptr; });
  // Stock keeps twins, and the default is to give its IR.
  bool mergesTwins = space.options().placement != Placement::Default;
  if (!mergesTwins && llvm::none_of(ops, [&](Operation *op) {
        return casts.standsAtUser(op->getOperands(), 1);
      }))
    return order;

  ops = llvm::map_to_vector(order,
                            [&](uint32_t number) { return casts[number].op; });
  while (mergesTwins && mergeTwins(space, ops))
    continue;
  return llvm::map_to_vector(scatter(space, ops), [&](Operation *op) {
    return casts.numberOf(*casts.find(op));
  });
}

LogicalResult resolveCasts(Workspace &space) {
  if (space.casts().size() == 0)
    return success();
  SmallVector<uint32_t> order = simplifyCasts(space);
  space.stats().castsKept = order.size();
  if (!space.config().buildMaterializations)
    return success();
  for (uint32_t number : order) {
    prefetchCasts(space.casts(), number);
    space.freeBuried();
    if (failed(materialize(space, space.casts()[number])))
      return failure();
  }
  return success();
}

} // namespace plumb::engine
