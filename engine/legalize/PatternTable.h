// For each op name: what the target says of it, and the patterns to try.
//
// Patterns go by legalization depth (how many more rewrites their generated ops
// need), then by benefit. What breaks a tie is not in MLIR's documentation, but
// passes depend on it, so it follows what the stock driver is seen to do; see
// test/driver/PatternOrderTest.cpp.
#pragma once

#include "engine/support/Support.h"

#include <deque>

namespace plumb::engine {

class PatternTable {
public:
  struct Entry {
    std::optional<ConversionTarget::LegalizationAction> action;
    /// Set once an op of this name has needed them.
    std::optional<SmallVector<const RewritePattern *, 2>> patterns;
  };

  /// `pdlPatterns` are the set's patterns that are not written in C++.
  PatternTable(const ConversionTarget &target,
               const FrozenRewritePatternSet &set,
               ArrayRef<const Pattern *> pdlPatterns)
      : target(target), set(set), pdlPatterns(pdlPatterns) {}

  /// The reference stays valid.
  Entry &lookup(OperationName name);
  /// The C++ patterns for `name`, in the order in which to try them.
  ArrayRef<const RewritePattern *> patternsFor(OperationName name,
                                               Entry &entry);
  /// Higher ranks are tried first. Rank 0 cannot lead to legal ops.
  unsigned rank(const Pattern &pattern);

private:
  using PatternList = SmallVector<const Pattern *>;

  SmallVector<const RewritePattern *>
  sortByRank(SmallVector<const RewritePattern *> patterns);
  void forEachPattern(function_ref<void(const Pattern &)> visit) const;
  PatternList rootedAt(OperationName name) const;
  void rankRootless();
  /// Ranks the patterns rooted at `name`, and returns its legalization depth.
  unsigned rankRooted(OperationName name);
  unsigned depthOf(const Pattern &pattern);
  bool canSucceed(const Pattern &pattern);
  bool canBecomeLegal(OperationName name);

  const ConversionTarget &target;
  const FrozenRewritePatternSet &set;
  ArrayRef<const Pattern *> pdlPatterns;

  llvm::SmallDenseMap<OperationName, Entry *, 16> entryOf;
  std::deque<Entry> entries;
  llvm::DenseMap<const Pattern *, unsigned> ranks;
  /// Null while it is being worked out.
  llvm::DenseMap<OperationName, std::optional<unsigned>> depths;
  /// Whether any pattern matches by interface or trait, or matches any op.
  std::optional<bool> anyRootless;
  std::optional<llvm::DenseSet<OperationName>> legalizable;
};

} // namespace plumb::engine
