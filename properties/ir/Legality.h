// legal: after a conversion that succeeds, nothing remains that the target
// calls illegal. A partial conversion may leave an unreachable block alone.
//
// A target's callback may depend on more than its op. So an op counts only if
// it was also illegal before, or once the pattern that created it was done.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/ir/Checker.h"

namespace plumb {

/// Whether a path leads there from the entry block of its region.
llvm::SmallPtrSet<Block *, 8> findReachableBlocks(Region &region);

class LegalityChecker {
public:
  /// Notes the ops that the conversion of `roots` has to legalize.
  LegalityChecker(ArrayRef<Operation *> roots, const ConversionTarget &target,
                  bool isFull);

  /// A pattern has put this op into the IR, with or without the rewriter.
  void noteCreated(Operation *op) { created.insert(op); }
  /// No attempt is under way, so the driver is done with those ops.
  void collectCreated(Operation *scope);
  void willDestroy(Operation *op) {
    illegal.erase(op);
    created.erase(op);
  }
  /// `scope` holds what is left of the roots, and has no dangling use.
  OpVerdict check(Operation *scope) const;

private:
  void collect(Operation *op, bool reachable);
  bool isIllegal(Operation *op) const;
  bool isRecursivelyLegal(Operation *op) const;

  const ConversionTarget &target;
  bool isFull;
  /// For each, whether it was reachable.
  DenseMap<Operation *, bool> illegal;
  llvm::SmallPtrSet<Operation *, 8> created;
};

} // namespace plumb
