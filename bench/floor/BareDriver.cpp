#include "bench/floor/BareDriver.h"

#include "engine/casts/CastPlacement.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace plumb::engine;
using BareDriver = detail::ConversionPatternRewriterImpl;

void BareDriver::run(ArrayRef<Operation *> roots, PatternRewriter &rewriter) {
  std::vector<Operation *> worklist;
  for (Operation *root : roots)
    root->walk<WalkOrder::PreOrder, ForwardDominanceIterator<>>(
        [&](Operation *op) {
          prefetchBeyond(op);
          worklist.push_back(op);
        });
  replacements.reserve(2 * worklist.size());
  pool.reserve(2 * worklist.size());
  erasedOps.reserve(2 * worklist.size());
  for (auto [index, op] : llvm::enumerate(worklist)) {
    prefetch(worklist[std::min(index + lookAhead, worklist.size() - 1)]);
    legalize(op, rewriter);
  }

  for (auto [index, op] : llvm::enumerate(erasedOps)) {
    prefetch(erasedOps[std::min(index + lookAhead, erasedOps.size() - 1)]);
    op->dropAllReferences();
  }
  erasedBlocks.dropAllReferences();
  redirectSurvivors();
  // An op that was erased after the op around it must still go first.
  for (Operation *op : erasedOps)
    if (op->getNumRegions() != 0 && op->getBlock())
      op->remove();
  for (auto [index, op] : llvm::enumerate(erasedOps)) {
    prefetch(erasedOps[std::min(index + lookAhead, erasedOps.size() - 1)]);
    if (op->getNumRegions() == 0)
      std::exchange(op, nullptr)->erase();
  }
  for (Operation *op : erasedOps)
    if (op)
      op->erase();
}

void BareDriver::legalize(Operation *op, PatternRewriter &rewriter) {
  using Action = ConversionTarget::LegalizationAction;
  PatternTable::Entry &entry = table.lookup(op->getName());
  if (entry.action == Action::Legal || isErased.contains(op) ||
      (entry.action == Action::Dynamic && target.isLegal(op)))
    return;
  size_t first = touched.size(), depth = underWay.size();
  if (rewrite(op, entry, rewriter))
    for (size_t index = first, last = touched.size(); index < last; ++index)
      legalize(touched[index], rewriter);
  touched.truncate(first);
  underWay.truncate(depth);
}

bool BareDriver::rewrite(Operation *op, PatternTable::Entry &entry,
                         PatternRewriter &rewriter) {
  rewriter.setInsertionPoint(op);
  converter = nullptr;
  if (SmallVector<Value, 2> values;
      config.foldingMode == DialectConversionFoldingMode::BeforePatterns &&
      succeeded(rewriter.tryFold(op, values)) && !values.empty()) {
    rewriter.replaceOp(op, values);
    return true;
  }
  for (const RewritePattern *pattern :
       table.patternsFor(op->getName(), entry)) {
    rewriter.setInsertionPoint(op);
    if (llvm::is_contained(underWay, pattern) ||
        failed(pattern->matchAndRewrite(op, rewriter)))
      continue;
    if (!pattern->hasBoundedRewriteRecursion())
      underWay.push_back(pattern);
    return true;
  }
  return false;
}

void BareDriver::appendLatest(Value value,
                              SmallVectorImpl<Value> &values) const {
  uint32_t index = replacementOf.lookup(value);
  if (index == Table::absent)
    return values.push_back(value);
  for (uint32_t at :
       llvm::seq(replacements[index].start, replacements[index].end))
    appendLatest(pool[at], values);
}

static OpBuilder builderAfter(ValueRange inputs) {
  OpBuilder builder(inputs.front().getContext());
  builder.restoreInsertionPoint(
      pointAfter(inputs.size() == 1 ? inputs.front() : lastDefined(inputs)));
  return builder;
}

static ValueRange castUnrealized(OpBuilder &builder, Value old, TypeRange types,
                                 ValueRange inputs) {
  return UnrealizedConversionCastOp::create(builder, old.getLoc(), types,
                                            inputs)
      .getResults();
}

void BareDriver::remap(Value value, SmallVectorImpl<Value> &seen) {
  size_t start = seen.size();
  appendLatest(value, seen);
  ArrayRef<Value> latest = ArrayRef(seen).drop_front(start);
  SmallVector<Type, 2> types;
  if (!converter || failed(converter->convertType(value, types)) ||
      haveTypes(latest, types))
    return;
  if (types.empty())
    return seen.truncate(start);
  SmallVector<Value, 1> &cast = targetCasts[{value, types.front()}];
  if (cast.empty()) {
    OpBuilder builder = builderAfter(latest);
    cast = converter->materializeTargetConversion(
        builder, value.getLoc(), types, latest, value.getType());
    if (cast.empty())
      llvm::append_range(cast, castUnrealized(builder, value, types, latest));
  }
  seen.truncate(start);
  seen.append(cast);
}

void BareDriver::replace(Value from, ValueRange to) {
  if (to.empty() || !to.front() || to.front() == from)
    return;
  replacementOf.exchange(from, replacements.size());
  auto start = static_cast<uint32_t>(pool.size());
  llvm::append_range(pool, to);
  replacements.push_back(
      {from, converter, start, static_cast<uint32_t>(pool.size())});
}

void BareDriver::erase(Operation *op) {
  if (isErased.insert(op))
    erasedOps.push_back(op);
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      erase(&nested);
}

void BareDriver::erase(Block *block) {
  for (Operation &op : *block)
    erase(&op);
  erasedBlocks.getBlocks().splice(erasedBlocks.end(),
                                  block->getParent()->getBlocks(), block);
}

void BareDriver::redirectSurvivors() {
  for (auto [index, replacement] : llvm::enumerate(replacements)) {
    __builtin_prefetch(
        replacements[std::min(index + (2 * lookAhead), replacements.size() - 1)]
            .from.getImpl());
    Value from = replacement.from;
    if (from.use_empty())
      continue;
    Value next = pool[replacement.start];
    if (replacement.end - replacement.start != 1 ||
        next.getType() != from.getType()) {
      SmallVector<Value, 4> latest;
      appendLatest(from, latest);
      OpBuilder builder = builderAfter(latest);
      next = replacement.converter
                 ? replacement.converter->materializeSourceConversion(
                       builder, from.getLoc(), from.getType(), latest)
                 : Value();
      if (!next)
        next = castUnrealized(builder, from, from.getType(), latest).front();
    } else if (replacementOf.lookup(next) < index) {
      // The replacement has had its turn.
      SmallVector<Value, 1> latest;
      appendLatest(next, latest);
      next = latest.front();
    }
    from.replaceAllUsesWith(next);
  }
}
