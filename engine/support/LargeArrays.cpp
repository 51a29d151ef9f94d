#include "engine/support/LargeArrays.h"

#include "llvm/Support/MemAlloc.h"

#include <sys/mman.h>

namespace plumb::engine {

static constexpr size_t hugePageBytes = 2 << 20;

static size_t alignmentFor(size_t bytes) {
  return bytes < hugePageBytes ? alignof(std::max_align_t) : hugePageBytes;
}

void *allocateArray(size_t bytes) {
  void *array = llvm::allocate_buffer(bytes, alignmentFor(bytes));
  if (bytes >= hugePageBytes)
    madvise(array, bytes, MADV_HUGEPAGE);
  return array;
}

void freeArray(void *array, size_t bytes) {
  llvm::deallocate_buffer(array, bytes, alignmentFor(bytes));
}

} // namespace plumb::engine
