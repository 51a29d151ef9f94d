#include "engine/support/LargeArrays.h"

#include "llvm/Support/MemAlloc.h"

#include <sys/mman.h>

namespace plumb::engine {

static constexpr size_t hugePageBytes = 2 << 20;
/// Below this, clearing a page that is only partly used costs what is gained.
static constexpr size_t largeBytes = hugePageBytes;

static size_t alignmentFor(size_t bytes) {
  return bytes < largeBytes ? alignof(std::max_align_t) : hugePageBytes;
}

void *allocateArray(size_t bytes) {
  void *array = llvm::allocate_buffer(bytes, alignmentFor(bytes));
  if (bytes >= largeBytes)
    madvise(array, bytes, MADV_HUGEPAGE);
  return array;
}

void freeArray(void *array, size_t bytes) {
  llvm::deallocate_buffer(array, bytes, alignmentFor(bytes));
}

} // namespace plumb::engine
