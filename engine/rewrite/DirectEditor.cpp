#include "engine/rewrite/DirectEditor.h"

#include "engine/casts/CastPlacement.h"

namespace plumb::engine {

/// How far a search for a value of some type goes. Finding one only saves a
/// cast, and a bound keeps long chains linear.
static constexpr unsigned maxCastsSeenThrough = 32;

/// The inputs of the engine's cast whose results are `values`, if there is one.
static ValueRange castInputs(ValueRange values, Workspace &space) {
  Operation *op = soleDefiner(values);
  if (!space.casts().find(op) || space.graveyard().holds(op))
    return {};
  return op->getOperands();
}

/// Steps back through one cast of the whole stage, or else of each value.
static bool lookThroughCasts(SmallVectorImpl<Value> &stage, Workspace &space) {
  if (ValueRange inputs = castInputs(stage, space); !inputs.empty()) {
    stage.assign(inputs.begin(), inputs.end());
    return true;
  }
  if (stage.size() == 1)
    return false;
  SmallVector<Value> next;
  bool moved = false;
  for (Value value : stage) {
    ValueRange inputs = castInputs(value, space);
    moved |= !inputs.empty();
    llvm::append_range(next, inputs.empty() ? ValueRange(value) : inputs);
  }
  stage = std::move(next);
  return moved;
}

bool DirectEditor::appendLastStageIf(Value value, size_t mostCasts,
                                     function_ref<bool(ValueRange)> accept,
                                     SmallVectorImpl<Value> &values) {
  SmallVector<Value, 4> stage;
  space.mapping().appendLeaves(value, stage);
  size_t start = values.size();
  size_t depth = 0;
  do {
    if (accept(stage)) {
      values.truncate(start);
      values.append(stage);
    }
  } while (depth++ < mostCasts && lookThroughCasts(stage, space));
  return values.size() != start;
}

void DirectEditor::appendLatestUncast(Value value,
                                      SmallVectorImpl<Value> &values) {
  if (space.mapping().find(value) == noLink &&
      !space.casts().find(definingOp(value)))
    return values.push_back(value);
  auto isUncast = [&](ValueRange stage) {
    return !areTargetCastResults(stage);
  };
  // Only a cycle is longer than there are casts.
  if (!appendLastStageIf(value, space.casts().size(), isUncast, values))
    values.push_back(value);
}

bool DirectEditor::appendEarlier(Value value, TypeRange types,
                                 SmallVectorImpl<Value> &values) {
  return appendLastStageIf(
      value, maxCastsSeenThrough,
      [&](ValueRange stage) { return haveTypes(stage, types); }, values);
}

Value DirectEditor::finalValueFor(Value from, ValueRange to,
                                  const CastReason &reason,
                                  OpBuilder::InsertPoint fallback) {
  SmallVector<Value, 2> inputs;
  space.mapping().appendLeaves(to, inputs);
  return space.casts().valueOfType(inputs, from, reason, fallback);
}

Value DirectEditor::retire(Value from, ValueRange to, LinkKind kind,
                           Origin by) {
  if (auto earlier = partlyReplaced.find(from);
      to.empty() && earlier != partlyReplaced.end())
    to = earlier->second;
  CastReason reason{CastKind::Source, by};
  if (kind == LinkKind::Erased)
    reason.erasedOp = definingOp(from)->getName();
  // A pattern may hold the value in its adaptor and use it afterwards, if it
  // waits for a nested `legalize` or converts the block that it branches to.
  if (!suspendedPatterns.empty() || kind == LinkKind::Argument ||
      space.options().explain) {
    reason.link = space.mapping().add(from, to, kind, by);
    space.mapping()[reason.link].hadSurvivingUse = !from.use_empty();
  }
  if (from.use_empty())
    return {};
  return finalValueFor(from, to, reason, pointAfter(from));
}

void DirectEditor::doReplaceOp(Operation *op, Replacements replacements,
                               LinkKind kind) {
  if (space.graveyard().holds(op))
    return;
  for (OpBuilder::InsertPoint &point : suspendedPatterns)
    if (point.isSet() && point.getPoint() == op->getIterator())
      point = {op->getBlock(), std::next(op->getIterator())};

  SmallVector<Value, 4> values;
  for (OpResult result : op->getResults())
    values.push_back(
        retire(result, replacements(result.getResultNumber()), kind, origin));
  space.announceReplacement(op, values);
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    if (value)
      space.redirectAll(result, value);
  space.eraser().erase(op);
  space.finishErasing(origin.pattern);
}

void DirectEditor::doReplaceUses(Value from, ValueRange to,
                                 function_ref<bool(OpOperand &)> filter) {
  if (from.use_empty())
    return;
  Value finalValue =
      finalValueFor(from, to, {CastKind::Source, origin}, pointAfter(from));
  for (OpOperand &use : llvm::make_early_inc_range(from.getUses()))
    if (!precedesDefinition(use.getOwner(), to) && (!filter || filter(use)))
      space.redirect(use, finalValue);
  if (!filter && !from.use_empty() && isInGraphRegion(from))
    partlyReplaced[from] = finalValue;
}

void DirectEditor::replaceArgument(BlockArgument from, ValueRange to,
                                   const TypeConverter *converter) {
  if (space.mapping().wouldCloseCycle(from, to))
    to = {};
  Value finalValue =
      retire(from, to, LinkKind::Argument, {origin.pattern, converter});
  for (OpOperand &use : llvm::make_early_inc_range(from.getUses())) {
    // The block's own ops are announced as moved. Tests of MLIR's driver expect
    // to hear no more of them.
    Block *block = use.getOwner()->getBlock();
    space.redirect(use, finalValue,
                   /*announce=*/block != from.getOwner() &&
                       block != lastFilled);
  }
}

void DirectEditor::eraseBlock(Block *block) {
  ++edits;
  lastFilled = nullptr;
  space.eraser().erase(block);
  space.finishErasing(origin.pattern);
}

void DirectEditor::moveAllOps(Block *from, Block *to, Block::iterator before) {
  lastFilled = to;
  if (!space.listener())
    return to->getOperations().splice(before, from->getOperations());
  while (!from->empty()) {
    Operation *op = &from->front();
    op->moveBefore(to, before);
    opInserted(op, {from, from->begin()});
  }
}

void DirectEditor::opInserted(Operation *op, OpBuilder::InsertPoint previous) {
  if (space.shouldAnnounce(op))
    space.listener()->notifyOperationInserted(op, previous);
}

void DirectEditor::opModified(Operation *op) {
  if (space.shouldAnnounce(op))
    space.listener()->notifyOperationModified(op);
}

void DirectEditor::blockInserted(Block *block, Region *previous,
                                 Region::iterator previousIt) {
  if (space.listener())
    space.listener()->notifyBlockInserted(block, previous, previousIt);
}

LogicalResult DirectEditor::rollBack(const Checkpoint &point) {
  // The casts for a failed pattern's adaptor are all that can be taken back.
  for (size_t index = space.casts().size(); index-- > point.casts;) {
    Cast &cast = space.casts()[index];
    if (cast.op && !cast.exposed && cast.op->use_empty() &&
        !space.graveyard().holds(cast.op))
      space.graveyard().bury(cast.op);
  }
  touched.resize(point.touched);
  return success(edits == point.edits);
}

void DirectEditor::endPattern(const Checkpoint &point) {
  for (LinkId id = point.links; id < space.mapping().size(); ++id) {
    const Link &link = space.mapping()[id];
    for (OpOperand &use : llvm::make_early_inc_range(link.from.getUses()))
      space.redirect(
          use, finalValueFor(
                   link.from, space.mapping().replacements(id),
                   {CastKind::Source, space.mapping().originOf(id), {}, id},
                   pointBefore(use.getOwner())));
  }
  if (failed(space.checkBranches(origin.pattern)))
    violated = true;
}

void DirectEditor::endStep(function_ref<void(Operation *)> willFree) {
  // An explanation needs the values of its chain until the end.
  if (space.options().explain)
    return;
  space.orphanUsersOfBuried();
  for (Operation &op : space.graveyard().ops()) {
    willFree(&op);
    if (Cast *cast = space.casts().find(&op))
      space.casts().forget(*cast);
  }
  space.mapping().truncate(0);
  partlyReplaced.clear();
  space.freeBuried();
}

LogicalResult DirectEditor::commit() {
  space.orphanUsersOfBuried();
  return success();
}

} // namespace plumb::engine
