// MLIR's names, and containers for pointers into the IR.
#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace plumb::engine {
using namespace mlir;

/// Hashes by cache line. A conversion visits ops in about the order in which
/// they were allocated, so this makes it sweep a table rather than jump around.
template <typename Key>
struct AddressHash : llvm::DenseMapInfo<Key> {
  template <typename Lookup>
  static unsigned getHashValue(Lookup key) {
    const void *address =
        llvm::PointerLikeTypeTraits<Lookup>::getAsVoidPointer(key);
    return static_cast<unsigned>(reinterpret_cast<uintptr_t>(address) >> 6);
  }
};

template <typename Key, typename Mapped>
using AddressMap = llvm::DenseMap<Key, Mapped, AddressHash<Key>>;

/// How many entries of a list to look ahead, so that their IR is in the cache
/// by the time of their turn.
inline constexpr size_t lookAhead = 12;

/// An op's results lie before it, and its properties and operands behind.
inline void prefetch(Operation *op) {
  if (!op)
    return;
  for (int offset : {-16, 48, 112, 176})
    __builtin_prefetch(reinterpret_cast<char *>(op) + offset);
}

/// Also for the op that defines it, which follows its first result.
inline void prefetch(Value value, int bytes = 128) {
  if (!value)
    return;
  for (int offset = 0; offset < bytes; offset += 64)
    __builtin_prefetch(reinterpret_cast<char *>(value.getImpl()) + offset);
}

/// For a walk along a block, whose later ops are not known yet. They were
/// probably allocated soon after this one.
inline void prefetchBeyond(Operation *op) {
  for (int offset : {2048, 2112, 2176})
    __builtin_prefetch(reinterpret_cast<char *>(op) + offset);
}

/// Value::getDefiningOp, without its two calls into MLIR's library. An op's
/// first results lie right before it, in reverse order.
inline Operation *definingOp(Value value) {
  auto *result = dyn_cast<detail::OpResultImpl>(value.getImpl());
  if (auto *near = dyn_cast_if_present<detail::InlineOpResult>(result))
    return reinterpret_cast<Operation *>(near + near->getResultNumber() + 1);
  return result ? result->getOwner() : nullptr;
}

/// Operation::use_empty, without calls into MLIR's library.
inline bool isUnused(Operation *op) {
  for (unsigned index = 0; index < op->getNumResults(); ++index)
    if (!op->getResult(index).use_empty())
      return false;
  return true;
}

inline bool holdsBlocks(Operation *op) {
  return op->getNumRegions() != 0 &&
         !llvm::all_of(op->getRegions(), std::mem_fn(&Region::empty));
}

/// Who is making a change. Both are null for a fold.
struct Origin {
  const Pattern *pattern = nullptr;
  const TypeConverter *converter = nullptr;

  bool operator==(const Origin &) const = default;
};

/// Names a pattern in a diagnostic.
inline std::string describe(const Pattern *pattern) {
  if (!pattern)
    return "a fold";
  return ("pattern '" + pattern->getDebugName() + "'").str();
}

template <typename Values, typename Types>
bool haveTypes(const Values &values, const Types &types) {
  return llvm::equal(values, types, [](Value value, Type type) {
    return value.getType() == type;
  });
}

/// The op whose results are exactly `values`, in order, if there is one.
inline Operation *soleDefiner(ValueRange values) {
  Operation *op = values.empty() ? nullptr : definingOp(values.front());
  return op && llvm::equal(op->getResults(), values) ? op : nullptr;
}

} // namespace plumb::engine
