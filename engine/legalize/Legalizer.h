// Makes one op legal, by folding it or by applying patterns, and then does the
// same for whatever that created or modified.
#pragma once

#include "engine/legalize/PatternTable.h"
#include "engine/rewrite/Editor.h"
#include "engine/support/StackExtender.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace plumb::engine {

class Legalizer {
public:
  Legalizer(const ConversionTarget &target,
            const FrozenRewritePatternSet &patterns, Editor &editor);

  LogicalResult legalize(Operation *op, PatternRewriter &rewriter);
  /// Call before `op` is freed.
  void forget(Operation *op) { recursivelyLegal.erase(op); }

private:
  enum class Outcome : uint8_t { Failed, Legalized, FoldedInPlace };

  /// The state to return to when a pattern or a fold comes to nothing.
  struct Attempt {
    Checkpoint start;
    size_t recursivelyLegalCount;
    Origin outer;
  };

  bool isLegal(Operation *op, const PatternTable::Entry &entry);
  bool isInsideRecursivelyLegalOp(Operation *op) const;
  Outcome fold(Operation *op, PatternRewriter &rewriter);
  bool applyPatterns(Operation *op, PatternTable::Entry &entry,
                     PatternRewriter &rewriter);
  bool applyThroughMlir(Operation *op, PatternRewriter &rewriter);

  Attempt begin(const Pattern *pattern);
  bool mayApply(const Pattern &pattern) const;
  Attempt beginPattern(const Pattern &pattern, Operation *op);
  /// Legalizes what a pattern touched, or takes it all back.
  bool endPattern(const Pattern &pattern, Operation *op, bool matched,
                  const Attempt &attempt, PatternRewriter &rewriter);
  /// Returns the first touched op that cannot be legalized, or null.
  Operation *legalizeTouched(const Attempt &attempt, PatternRewriter &rewriter);
  void abandon(const Attempt &attempt, const Pattern *pattern, Operation *op,
               Operation *stuck);

  const ConversionTarget &target;
  Editor &editor;
  /// MLIR's applicator is slow to set up. There is one only to run PDL, or to
  /// show each attempt to an action handler.
  std::optional<PatternApplicator> applicator;
  SmallVector<const Pattern *> pdlPatterns;
  PatternTable table;
  StackExtender stack;
  /// The patterns under way that may not apply to their own products.
  llvm::SmallPtrSet<const Pattern *, 8> underWay;
  /// Ops whose contents need no legalizing, and the order to forget them in.
  llvm::SmallPtrSet<Operation *, 8> recursivelyLegal;
  SmallVector<Operation *> recursivelyLegalLog;
};

} // namespace plumb::engine
