#include "generators/shrink/Shrinker.h"

#include "compat/IR.h"
#include "generators/shrink/Edits.h"
#include "generators/shrink/Signature.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::shrink {

uint64_t countOps(Operation *root) {
  uint64_t count = 0;
  root->walk([&](Operation *op) { count += op != root; });
  return count;
}

std::string print(Operation *root, const Style &style) {
  std::string text;
  llvm::raw_string_ostream os(text);
  AsmState state(root,
                 OpPrintingFlags()
                     .assumeVerified()
                     .enableDebugInfo(false)
                     .printGenericOpForm(style.isGeneric),
                 nullptr, &style.resources);
  root->print(os, state);
  auto module = dyn_cast<ModuleOp>(root);
  if (!module || style.isGeneric || !compat::attributesOf(module).empty() ||
      !module.getOps<ModuleOp>().empty())
    return text;
  std::string unwrapped;
  bool inside = false;
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
    if (line == (inside ? "}" : "module {"))
      inside = !inside;
    else
      unwrapped += line.substr(inside ? 2 : 0).str() + "\n";
  }
  return unwrapped;
}

/// A cast from nothing stands where a function had an argument, and reads far
/// worse.
static bool hasCastOutsideOfFunctions(Operation *root) {
  return root
      ->walk([](UnrealizedConversionCastOp cast) {
        Operation *parent = cast->getParentOp();
        while (parent && !isFunction(parent))
          parent = parent->getParentOp();
        return WalkResult(failure(cast->getNumOperands() == 0 && !parent));
      })
      .wasInterrupted();
}

std::optional<Smaller> makeNextEdit(Operation *root, uint64_t &edit,
                                    const Style &style) {
  bool invariantHolds = style.invariant(root);
  bool keepsArguments = !hasCastOutsideOfFunctions(root) &&
                        root->walk([](Operation *op) {
                              return WalkResult(failure(isFunction(op)));
                            })
                            .wasInterrupted();
  std::pair size(countOps(root), print(root, style).size());
  for (;; ++edit) {
    OwningOpRef<Operation *> copy = root->clone();
    Edits edits(*copy, edit);
    for (auto offer : {offerToDropOps, offerToUnwrap, offerToDropBlocks,
                       offerToDropValues, offerToDropAttributes})
      if (!edits.done())
        offer(edits);
    if (!edits.done())
      return std::nullopt;
    if (hasLooseEnd(*copy) || failed(verify(*copy)) ||
        (keepsArguments && hasCastOutsideOfFunctions(*copy)) ||
        (invariantHolds && !style.invariant(*copy)))
      continue;
    Smaller result{print(*copy, style), countOps(*copy)};
    if (std::pair(result.ops, result.text.size()) < size)
      return result;
  }
}

} // namespace plumb::shrink
