#include "probe/memory/ErasedOps.h"

#include "compat/IR.h"
#include "probe/memory/PoisonedHeap.h"

namespace plumb {
using namespace mlir;

void ErasedOps::add(Operation *op) {
  // Each is restored around every later call to the rewriter.
  constexpr size_t mostOps = 8;
  if (ops.size() == mostOps)
    ops.erase(ops.begin());
  if (!llvm::is_contained(ops, op))
    ops.push_back(op);
}

void ErasedOps::poison() {
  const void *freed = wordFor(HeapFault::UseAfterFree);
  auto cover = [&](void *start, size_t bytes, auto isWanted) {
    for (const void *&word : MutableArrayRef(static_cast<const void **>(start),
                                             bytes / sizeof(void *)))
      if (freed && isWanted(word))
        saved.emplace_back(&word, std::exchange(word, freed));
  };
  for (Operation *op : ops) {
    // An op keeps its layout private, but not the values of these fields.
    std::array<const void *, 3> fields{
        op->getName().getAsOpaquePointer(), op->getLoc().getAsOpaquePointer(),
        op->getRawDictionaryAttrs().getAsOpaquePointer()};
    if (op->getPropertiesStorageSize() != 0)
      cover(compat::addressOf(op->getPropertiesStorage()),
            op->getPropertiesStorageSize(), [](const void *) { return true; });
    for (OpResult result : op->getResults()) {
      // The type shares its word with the value's kind.
      auto type =
          reinterpret_cast<uintptr_t>(result.getType().getAsOpaquePointer());
      cover(result.getAsOpaquePointer(), sizeof(detail::InlineOpResult),
            [&](const void *word) {
              return reinterpret_cast<uintptr_t>(word) - type < 8;
            });
    }
    if (const void *operands = op->getOpOperands().data();
        op->getNumOperands() != 0)
      cover(op + 1, sizeof(detail::OperandStorage),
            [&](const void *word) { return word == operands; });
    cover(op, sizeof(Operation),
          [&](const void *word) { return llvm::is_contained(fields, word); });
  }
}

void ErasedOps::restore() {
  for (auto [word, value] : saved)
    *word = value;
  saved.clear();
}

} // namespace plumb
