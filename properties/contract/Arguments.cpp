#include "properties/contract/Arguments.h"

#include "llvm/Support/ScopedPrinter.h"

namespace plumb {

std::optional<Breach> findBadArgument(const Edit &edit) {
  using Kind = Edit::Kind;
  auto opName = [&] { return edit.op ? nameOf(edit.op) : ""; };
  auto findNull = [&](NullUse::Action action, TypeRange types,
                      ValueRange values) -> std::optional<Breach> {
    bool isType = llvm::is_contained(types, Type());
    if (isType || llvm::is_contained(values, Value()))
      return NullUse{action, isType, opName()};
    return std::nullopt;
  };
  if (edit.kind == Kind::CreateOp || edit.kind == Kind::FinishModification)
    return findNull(edit.kind == Kind::CreateOp ? NullUse::BuiltOp
                                                : NullUse::Modified,
                    edit.op->getResultTypes(), edit.op->getOperands());
  if (edit.kind == Kind::CreateBlock)
    return findNull(NullUse::BuiltBlock, edit.block->getArgumentTypes(), {});
  if (edit.replacesUses())
    return findNull(NullUse::ReplacedUses, {}, edit.replacements.front());
  if (edit.kind != Kind::ReplaceOp && edit.kind != Kind::InlineBlock)
    return std::nullopt;
  size_t wanted =
      edit.op ? edit.op->getNumResults() : edit.block->getNumArguments();
  if (edit.replacements.size() != wanted)
    return WrongReplacementCount{edit.replacements.size(), wanted, opName()};
  return std::nullopt;
}

static std::optional<Breach> compareTypes(OpResult result, Value replacement) {
  if (!replacement || replacement.getType() == result.getType())
    return std::nullopt;
  return WrongReplacementType{nameOf(result.getOwner()),
                              llvm::to_string(replacement.getType()),
                              llvm::to_string(result.getType())};
}

std::optional<Breach> findTypeChange(Operation *op, ValueRange replacements) {
  for (auto [result, replacement] : llvm::zip(op->getResults(), replacements))
    if (std::optional<Breach> found = compareTypes(result, replacement);
        found && !result.use_empty())
      return found;
  return std::nullopt;
}

std::optional<Breach> findBadFoldResult(Operation *op,
                                        ArrayRef<OpFoldResult> results) {
  if (!results.empty() && results.size() != op->getNumResults())
    return WrongReplacementCount{results.size(), op->getNumResults(),
                                 nameOf(op)};
  for (auto [result, folded] : llvm::zip(op->getResults(), results)) {
    if (!folded)
      return NullUse{NullUse::ReplacedUses, /*isType=*/false};
    // A dialect builds a constant of the result's type from any attribute.
    if (std::optional<Breach> found =
            compareTypes(result, dyn_cast<Value>(folded)))
      return found;
  }
  return std::nullopt;
}

} // namespace plumb
