// Makes ops that a pattern has erased read as freed memory.
//
// With rollback off, stock frees an op at once, and the poisoned heap shows a
// later use. The engine keeps the op for a while, which would hide that.
#pragma once

#include "mlir/IR/Operation.h"

namespace plumb {

class ErasedOps {
public:
  /// Only while the ops are not poisoned.
  void add(mlir::Operation *op);
  void forget(mlir::Operation *op) { llvm::erase(ops, op); }

  /// Overwrites what the ops say, but not where they are.
  void poison();
  void restore();

private:
  llvm::SmallVector<mlir::Operation *, 2> ops;
  llvm::SmallVector<std::pair<const void **, const void *>> saved;
};

} // namespace plumb
