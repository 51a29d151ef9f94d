// Memory for the arrays that grow with the IR.
//
// They are written once from end to end, so their cost is that of their page
// faults. The large ones ask for huge pages, which have 512 times fewer.

#pragma once

#include "llvm/Support/AllocatorBase.h"

#include <cstddef>
#include <vector>

namespace plumb::engine {

void *allocateArray(size_t bytes);
void freeArray(void *array, size_t bytes);

template <typename T>
struct ArrayAllocator {
  using value_type = T;

  ArrayAllocator() = default;
  template <typename Other>
  ArrayAllocator(ArrayAllocator<Other>) {}
  bool operator==(const ArrayAllocator &) const = default;

  T *allocate(size_t count) {
    return static_cast<T *>(allocateArray(count * sizeof(T)));
  }
  void deallocate(T *array, size_t count) {
    freeArray(static_cast<void *>(array), count * sizeof(T));
  }
};

template <typename T>
using LargeVector = std::vector<T, ArrayAllocator<T>>;

/// Uses `allocateArray` for the slabs of an llvm::BumpPtrAllocatorImpl.
struct SlabAllocator : llvm::AllocatorBase<SlabAllocator> {
  static void *Allocate(size_t bytes, size_t) { return allocateArray(bytes); }
  static void Deallocate(void *slab, size_t bytes, size_t) {
    freeArray(slab, bytes);
  }
};

} // namespace plumb::engine
