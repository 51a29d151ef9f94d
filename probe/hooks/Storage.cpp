// The hook on the storage of attributes and types that have no parameters.
//
// Without assertions, `cast<IntegerAttr>` accepts a poison attribute, and then
// reads whatever lies behind it. Poison there makes that fail in every run.
#include "mlir/Support/StorageUniquer.h"
#include "probe/hooks/Interpose.h"
#include "probe/memory/PoisonedHeap.h"

namespace plumb {
using mlir::StorageUniquer;
using Constructor = llvm::function_ref<StorageUniquer::BaseStorage *(
    StorageUniquer::StorageAllocator &)>;

PLUMB_INTERPOSE(void, registerSingleton, PLUMB_REGISTER_SINGLETON,
                StorageUniquer *uniquer, mlir::TypeID id,
                Constructor construct) {
  registerSingletonNext()(
      uniquer, id, [&](StorageUniquer::StorageAllocator &allocator) {
        StorageUniquer::BaseStorage *storage = construct(allocator);
        if (const void *poison = wordFor(HeapFault::Uninitialised))
          allocator.allocate<std::array<const void *, 8>>()->fill(poison);
        return storage;
      });
}

} // namespace plumb
