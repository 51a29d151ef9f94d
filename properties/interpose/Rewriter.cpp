// Shows the probe each call that a pattern makes to the conversion's rewriter.
#include "properties/Probe.h"
#include "properties/interpose/Interpose.h"
#include "properties/interpose/Interposers.h"

namespace plumb {
using Kind = Edit::Kind;
using Rewriter = ConversionPatternRewriter;
using Signature = TypeConverter::SignatureConversion;

static PatternWatch *currentWatch() {
  Probe *probe = Probe::current();
  return probe ? probe->patternWatch() : nullptr;
}

template <typename Call>
static auto show(const Edit &edit, Call call) {
  PatternWatch *watch = currentWatch();
  if (!watch)
    return call();
  if constexpr (std::is_void_v<decltype(call())>) {
    watch->runEdit(edit, call);
  } else {
    std::optional<decltype(call())> result;
    watch->runEdit(edit, [&] { result.emplace(call()); });
    return *result;
  }
}

/// A driver need not announce the blocks that it creates through the rewriter.
static void showNewBlock(Block *block) {
  show({.kind = Kind::CreateBlock, .block = block}, [] {});
}

static SmallVector<ValueRange> oneByOne(ValueRange values) {
  SmallVector<ValueRange> ranges;
  if (currentWatch())
    for (size_t index = 0; index < values.size(); ++index)
      ranges.push_back(values.slice(index, 1));
  return ranges;
}

static Edit replacementOf(Operation *op, ArrayRef<ValueRange> values) {
  return {.kind = Kind::ReplaceOp, .op = op, .replacements = values};
}

static Edit replacementOf(Value from, ArrayRef<ValueRange> values) {
  return {.kind = Kind::ReplaceUses, .from = from, .replacements = values};
}

PLUMB_INTERPOSE(LogicalResult, runPattern, PLUMB_RUN_PATTERN,
                const ConversionPattern *pattern, Operation *op,
                PatternRewriter &rewriter) {
  if (PatternWatch *watch = currentWatch())
    watch->useConverter(pattern->getTypeConverter());
  return runPatternNext()(pattern, op, rewriter);
}

PLUMB_INTERPOSE(void, replaceOp, PLUMB_REPLACE_OP, Rewriter *self,
                Operation *op, ValueRange values) {
  show(replacementOf(op, oneByOne(values)),
       [&] { replaceOpNext()(self, op, values); });
}

PLUMB_INTERPOSE(void, replaceOpByOp, PLUMB_REPLACE_OP_BY_OP, Rewriter *self,
                Operation *op, Operation *newOp) {
  show(replacementOf(op, oneByOne(newOp->getResults())),
       [&] { replaceOpByOpNext()(self, op, newOp); });
}

PLUMB_INTERPOSE(void, replaceOpByMany, PLUMB_REPLACE_OP_BY_MANY, Rewriter *self,
                Operation *op, SmallVector<SmallVector<Value>> &&values) {
  show(replacementOf(op, llvm::to_vector_of<ValueRange>(values)),
       [&] { replaceOpByManyNext()(self, op, std::move(values)); });
}

PLUMB_INTERPOSE(void, replaceUses, PLUMB_REPLACE_USES, Rewriter *self,
                Value from, ValueRange to) {
  show(replacementOf(from, to), [&] { replaceUsesNext()(self, from, to); });
}

PLUMB_INTERPOSE(void, replaceUsesIf, PLUMB_REPLACE_USES_IF, Rewriter *self,
                Value from, ValueRange to,
                function_ref<bool(OpOperand &)> filter, bool *allReplaced) {
  show(replacementOf(from, to),
       [&] { replaceUsesIfNext()(self, from, to, filter, allReplaced); });
}

PLUMB_INTERPOSE(void, replaceArgument, PLUMB_REPLACE_ARGUMENT, Rewriter *self,
                BlockArgument from, ValueRange to) {
  show(replacementOf(from, to), [&] { replaceArgumentNext()(self, from, to); });
}

PLUMB_INTERPOSE(void, eraseOp, PLUMB_ERASE_OP, Rewriter *self, Operation *op) {
  show({Kind::EraseOp, op}, [&] { eraseOpNext()(self, op); });
}

PLUMB_INTERPOSE(void, eraseBlock, PLUMB_ERASE_BLOCK, Rewriter *self,
                Block *block) {
  show({.kind = Kind::EraseBlock, .block = block},
       [&] { eraseBlockNext()(self, block); });
}

PLUMB_INTERPOSE(void, inlineBlock, PLUMB_INLINE_BLOCK, Rewriter *self,
                Block *source, Block *destination, Block::iterator before,
                ValueRange values) {
  show({.kind = Kind::InlineBlock,
        .block = source,
        .replacements = oneByOne(values)},
       [&] { inlineBlockNext()(self, source, destination, before, values); });
}

PLUMB_INTERPOSE(Block *, convertBlock, PLUMB_CONVERT_BLOCK, Rewriter *self,
                Block *block, Signature &signature,
                const TypeConverter *converter) {
  Block *converted = show({.kind = Kind::ConvertBlock, .block = block}, [&] {
    return convertBlockNext()(self, block, signature, converter);
  });
  if (converted != block)
    showNewBlock(converted);
  return converted;
}

PLUMB_INTERPOSE(FailureOr<Block *>, convertRegion, PLUMB_CONVERT_REGION,
                Rewriter *self, Region *region, const TypeConverter &converter,
                Signature *entry) {
  llvm::SmallPtrSet<Block *, 8> old(llvm::from_range,
                                    llvm::make_pointer_range(*region));
  FailureOr<Block *> result =
      show({.kind = Kind::ConvertRegion, .region = region},
           [&] { return convertRegionNext()(self, region, converter, entry); });
  for (Block &block : *region)
    if (!old.contains(&block))
      showNewBlock(&block);
  return result;
}

PLUMB_INTERPOSE(void, startModification, PLUMB_START_MODIFICATION,
                Rewriter *self, Operation *op) {
  show({Kind::StartModification, op},
       [&] { startModificationNext()(self, op); });
}

PLUMB_INTERPOSE(void, finishModification, PLUMB_FINISH_MODIFICATION,
                Rewriter *self, Operation *op) {
  show({Kind::FinishModification, op},
       [&] { finishModificationNext()(self, op); });
}

PLUMB_INTERPOSE(void, cancelModification, PLUMB_CANCEL_MODIFICATION,
                Rewriter *self, Operation *op) {
  show({Kind::CancelModification, op},
       [&] { cancelModificationNext()(self, op); });
}

PLUMB_INTERPOSE(LogicalResult, legalizeOp, PLUMB_LEGALIZE_OP, Rewriter *self,
                Operation *op) {
  return show({Kind::Legalize}, [&] { return legalizeOpNext()(self, op); });
}

PLUMB_INTERPOSE(LogicalResult, legalizeRegion, PLUMB_LEGALIZE_REGION,
                Rewriter *self, Region *region) {
  return show({Kind::Legalize},
              [&] { return legalizeRegionNext()(self, region); });
}

bool canSeeRewriterCalls() {
  return runPatternNext() && replaceOpNext() && replaceOpByOpNext() &&
         replaceOpByManyNext() &&
         (replaceUsesNext() || replaceArgumentNext()) && eraseOpNext() &&
         eraseBlockNext() && inlineBlockNext() && convertBlockNext() &&
         convertRegionNext() && startModificationNext() &&
         finishModificationNext();
}

} // namespace plumb
