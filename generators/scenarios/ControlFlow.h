// Random control-flow graphs.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"

namespace plumb::gen {

/// Block 0 is the entry. The reachable blocks come first, and each comes after
/// all that dominate it.
class ControlFlow {
public:
  struct Features {
    bool loops = false, unreachableBlocks = false, anyOrder = false;
  };

  /// Lays a spine that reaches every block, then adds edges.
  ControlFlow(Choices &choices, Features features);

  unsigned size() const { return successors.size(); }
  bool isReachable(unsigned block) const { return block < reachableCount; }
  /// Every block dominates an unreachable one.
  bool dominates(unsigned first, unsigned second) const {
    return !isReachable(second) || dominators[second][first];
  }
  void describe(Shapes &shapes) const;

  llvm::SmallVector<llvm::SmallVector<unsigned, 2>> successors;
  /// The order in which the region lists its blocks.
  llvm::SmallVector<unsigned> listing;

private:
  using BlockSet = std::bitset<64>;

  unsigned addBlockAfter(std::initializer_list<unsigned> predecessors);
  void computeDominators();
  /// Whether a path leads there that takes no edge to a dominator.
  bool reachesForwards(unsigned from, unsigned to) const;

  unsigned reachableCount = 0;
  llvm::SmallVector<BlockSet> dominators;
};

} // namespace plumb::gen
