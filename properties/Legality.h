// legal: after a conversion that succeeds, nothing remains that the target
// calls illegal. A partial conversion may leave an unreachable block alone.
//
// A target's callback may depend on more than its op. So only an op that was
// illegal both before and after counts.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/Evidence.h"

namespace plumb {

/// Whether a path leads there from the entry block of its region.
llvm::SmallPtrSet<Block *, 8> findReachableBlocks(Region &region);

class LegalityChecker {
public:
  /// Notes the ops that the conversion of `roots` has to legalize.
  LegalityChecker(ArrayRef<Operation *> roots, const ConversionTarget &target,
                  bool isFull);

  void willDestroy(Operation *op) { illegal.erase(op); }
  /// `scope` holds what is left of the roots, and has no dangling use.
  void check(Operation *scope, Findings &findings) const;

private:
  void collect(Operation *op, bool reachable);
  bool isIllegal(Operation *op) const;
  bool isRecursivelyLegal(Operation *op) const;

  const ConversionTarget &target;
  bool isFull;
  /// For each, whether it was reachable.
  DenseMap<Operation *, bool> illegal;
};

} // namespace plumb
