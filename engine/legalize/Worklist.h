// The ops that a conversion visits, listed before anything changes.
#pragma once

#include "engine/support/Support.h"

#include <vector>

namespace plumb::engine {

/// The ops of an unreachable block, and what they relied on at the start.
class DormantBlock {
public:
  explicit DormantBlock(Block &block);

  /// Whether leaving the block alone would now leave invalid IR: its region has
  /// moved, or the types that its terminator must pass on have changed.
  bool mustWake(function_ref<bool(Operation *)> isGone) const;

  std::vector<Operation *> ops;

private:
  Operation *parent;
  Operation *terminator;
  SmallVector<Type> expectedTypes;
};

struct Worklist {
  /// Lists each root and what is inside it: parents before children, and a
  /// block after those that dominate it.
  Worklist(ArrayRef<Operation *> roots, const ConversionTarget &target);

  std::vector<Operation *> ops;
  /// Outer ones first.
  std::vector<DormantBlock> dormant;

private:
  void add(Operation *op, const ConversionTarget &target,
           std::vector<Operation *> &list);
};

} // namespace plumb::engine
