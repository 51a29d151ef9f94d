// The hooks on each call that a pattern makes to the conversion's rewriter.

#include "compat/Release.h"
#include "probe/hooks/Hooks.h"
#include "probe/hooks/Interpose.h"
#include "llvm/Support/Memory.h"

#include <cstring>

namespace plumb {
using Kind = Edit::Kind;
using Rewriter = ConversionPatternRewriter;
using Filter = function_ref<bool(OpOperand &)>;
using Signature = TypeConverter::SignatureConversion;

static HookTarget *currentWatch() {
  HookTarget *target = HookTarget::current();
  return target && target->followsPatterns() ? target : nullptr;
}

template <typename Call>
static auto show(const Edit &edit, Call call) {
  HookTarget *watch = currentWatch();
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

static Edit replacementOf(Value from, ArrayRef<ValueRange> values) {
  return {.kind = Kind::ReplaceUses, .from = from, .replacements = values};
}

PLUMB_INTERPOSE(LogicalResult, runPattern, PLUMB_RUN_PATTERN,
                const ConversionPattern *pattern, Operation *op,
                PatternRewriter &rewriter) {
  if (HookTarget *watch = currentWatch())
    watch->useConverter(pattern->getTypeConverter());
  return runPatternNext()(pattern, op, rewriter);
}

PLUMB_INTERPOSE(void, replaceOp, PLUMB_REPLACE_OP, Rewriter *self,
                Operation *op, ValueRange values) {
  show(Edit::replacement(op, oneByOne(values)),
       [&] { replaceOpNext()(self, op, values); });
}

PLUMB_INTERPOSE(void, replaceOpByOp, PLUMB_REPLACE_OP_BY_OP, Rewriter *self,
                Operation *op, Operation *newOp) {
  show(Edit::replacement(op, oneByOne(newOp->getResults())),
       [&] { replaceOpByOpNext()(self, op, newOp); });
}

PLUMB_INTERPOSE(void, replaceOpByMany, PLUMB_REPLACE_OP_BY_MANY, Rewriter *self,
                Operation *op, SmallVector<SmallVector<Value>> &&values) {
  show(Edit::replacement(op, llvm::to_vector_of<ValueRange>(values)),
       [&] { replaceOpByManyNext()(self, op, std::move(values)); });
}

#if PLUMB_REWRITER_LEGALIZES
PLUMB_INTERPOSE(void, replaceUses, PLUMB_REPLACE_USES, Rewriter *self,
                Value from, ValueRange to) {
  show(replacementOf(from, to), [&] { replaceUsesNext()(self, from, to); });
}

PLUMB_INTERPOSE(void, replaceUsesIf, PLUMB_REPLACE_USES_IF, Rewriter *self,
                Value from, ValueRange to, Filter filter, bool *allReplaced) {
  show({.kind = Kind::ReplaceSomeUses, .from = from, .replacements = to},
       [&] { replaceUsesIfNext()(self, from, to, filter, allReplaced); });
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
#else
PLUMB_INTERPOSE(void, replaceArgument, PLUMB_REPLACE_ARGUMENT, Rewriter *self,
                BlockArgument from, ValueRange to) {
  show(replacementOf(from, to), [&] { replaceArgumentNext()(self, from, to); });
}
#endif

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

/// Makes the virtual `method` of the conversion's rewriter call `ours`.
template <typename... Parameters>
static void
redirect(Rewriter &rewriter,
         std::type_identity_t<void (RewriterBase::*)(Parameters...)> method,
         void (*ours)(Rewriter *, Parameters...)) {
  // By the Itanium ABI an object starts with its table, and such a pointer with
  // its offset in that.
  void **table = *reinterpret_cast<void ***>(&rewriter);
  size_t offset = 0;
  std::memcpy(&offset, &method, sizeof offset);
  void *&entry = table[offset / sizeof(void *)];
  if (!llvm::sys::Memory::protectMappedMemory(
          {static_cast<void *>(&entry), sizeof entry},
          llvm::sys::Memory::MF_READ | llvm::sys::Memory::MF_WRITE))
    entry = reinterpret_cast<void *>(ours);
}

void hookVirtualCalls(Rewriter &rewriter) {
  using Base = RewriterBase;
  // A hook that the linker left out has nothing to call.
  auto hook = [&](auto method, auto ours, auto next) {
    if (next)
      redirect(rewriter, method, ours);
  };
  using ByValues = void (Base::*)(Operation *, ValueRange);
  using ByOp = void (Base::*)(Operation *, Operation *);
  using Inline = void (Base::*)(Block *, Block *, Block::iterator, ValueRange);
  hook(ByValues{&Base::replaceOp}, replaceOp, replaceOpNext());
  hook(ByOp{&Base::replaceOp}, replaceOpByOp, replaceOpByOpNext());
  hook(&Base::eraseOp, eraseOp, eraseOpNext());
  hook(&Base::eraseBlock, eraseBlock, eraseBlockNext());
  hook(Inline{&Base::inlineBlockBefore}, inlineBlock, inlineBlockNext());
  hook(&Base::startOpModification, startModification, startModificationNext());
  hook(&Base::finalizeOpModification, finishModification,
       finishModificationNext());
  hook(&Base::cancelOpModification, cancelModification,
       cancelModificationNext());
#if PLUMB_REWRITER_LEGALIZES
  using AllUses = void (Base::*)(Value, Value);
  using SomeUses = void (Base::*)(Value, Value, Filter, bool *);
  hook(
      AllUses{&Base::replaceAllUsesWith},
      +[](Rewriter *self, Value from, Value to) {
        replaceUses(self, from, to);
      },
      replaceUsesNext());
  hook(
      SomeUses{&Base::replaceUsesWithIf},
      +[](Rewriter *self, Value from, Value to, Filter filter,
          bool *allReplaced) {
        replaceUsesIf(self, from, to, filter, allReplaced);
      },
      replaceUsesIfNext());
#endif
}

} // namespace plumb
