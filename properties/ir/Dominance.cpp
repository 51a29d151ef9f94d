#include "properties/ir/Dominance.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace plumb {
namespace {

/// The dominator tree of one region, by the iteration of Cooper, Harvey and
/// Kennedy. Blocks are numbered in reverse post-order.
class DominatorTree {
public:
  explicit DominatorTree(Region &region) {
    llvm::ReversePostOrderTraversal<Block *> order(&region.front());
    SmallVector<Block *> blocks(order.begin(), order.end());
    for (auto [number, block] : llvm::enumerate(blocks))
      numbers[block] = number;
    SmallVector<unsigned> parents = findParents(blocks);

    // Each subtree gets a range of slots, so that a query needs no climbing.
    sizes.assign(blocks.size(), 1);
    for (unsigned block = blocks.size() - 1; block > 0; --block)
      sizes[parents[block]] += sizes[block];
    slots.assign(blocks.size(), 0);
    SmallVector<unsigned> used(blocks.size(), 1);
    for (unsigned block = 1; block < blocks.size(); ++block) {
      slots[block] = slots[parents[block]] + used[parents[block]];
      used[parents[block]] += sizes[block];
    }
  }

  bool isReachable(Block *block) const { return numbers.contains(block); }
  bool dominates(Block *first, Block *second) const {
    if (!isReachable(first) || !isReachable(second))
      return !isReachable(second);
    unsigned top = numbers.at(first), slot = slots[numbers.at(second)];
    return slots[top] <= slot && slot < slots[top] + sizes[top];
  }

private:
  SmallVector<unsigned> findParents(ArrayRef<Block *> blocks) const {
    constexpr unsigned unknown = ~0U;
    SmallVector<unsigned> parents(blocks.size(), unknown);
    parents[0] = 0;
    auto commonAncestor = [&](unsigned left, unsigned right) {
      while (left != right) {
        unsigned &deeper = left > right ? left : right;
        deeper = parents[deeper];
      }
      return left;
    };
    for (bool changed = true; std::exchange(changed, false);) {
      for (unsigned block = 1; block < blocks.size(); ++block) {
        unsigned parent = unknown;
        for (Block *predecessor : blocks[block]->getPredecessors()) {
          unsigned number = numbers.lookup_or(predecessor, unknown);
          if (number != unknown && parents[number] != unknown)
            parent =
                parent == unknown ? number : commonAncestor(parent, number);
        }
        changed |= std::exchange(parents[block], parent) != parent;
      }
    }
    return parents;
  }

  DenseMap<Block *, unsigned> numbers;
  SmallVector<unsigned> slots, sizes;
};

class DominanceChecker {
public:
  OpVerdict verdict;

  void checkRegions(Operation *parent) {
    for (Region &region : parent->getRegions()) {
      if (region.empty())
        continue;
      if (!region.hasOneBlock())
        trees.try_emplace(&region, region);
      for (Block &block : region) {
        bool reachable =
            region.hasOneBlock() || trees.at(&region).isReachable(&block);
        for (Operation &op : block) {
          if (reachable)
            for (OpOperand &use : op.getOpOperands())
              checkUse(use);
          checkRegions(&op);
          passed.insert(&op);
        }
      }
    }
  }

private:
  static bool isGraph(Region &region) {
    Operation *parent = region.getParentOp();
    return region.hasOneBlock() &&
           (!parent->isRegistered() || !mayHaveSSADominance(region));
  }

  static unsigned numberOf(Block *block) {
    return std::distance(block->getParent()->begin(), block->getIterator());
  }

  static bool dependsOn(Operation *start, Operation *goal) {
    llvm::SmallPtrSet<Operation *, 8> seen{start};
    for (SmallVector<Operation *> pending{start}; !pending.empty();)
      for (Value operand : pending.pop_back_val()->getOperands())
        if (Operation *op = operand.getDefiningOp();
            op && op->getBlock() == start->getBlock() && seen.insert(op).second)
          pending.push_back(op);
    return seen.contains(goal);
  }

  void checkUse(OpOperand &use) {
    Block *home = use.get().getParentBlock();
    Operation *definer = use.get().getDefiningOp();
    Region *region = home->getParent();
    Operation *user = use.getOwner();
    while (user && user->getParentRegion() != region)
      user = user->getParentOp();

    if (!user)
      return report(use, UndominatedUse::OutOfScope);
    if (Block *block = user->getBlock(); block != home) {
      if (!trees.at(region).dominates(home, block))
        report(use, UndominatedUse::OtherBlock, numberOf(home),
               numberOf(block));
    } else if (definer && !passed.contains(definer) && !isGraph(*region)) {
      report(use, dependsOn(definer, user) ? UndominatedUse::Cycle
                                           : UndominatedUse::DefinedLater);
    }
  }

  void report(OpOperand &use, UndominatedUse::Kind kind,
              unsigned definingBlock = 0, unsigned usingBlock = 0) {
    verdict.violations.push_back(
        {UndominatedUse{kind, refTo(use.getOwner()), use.getOperandNumber(),
                        refTo(use.get()), definingBlock, usingBlock},
         use.getOwner(), use.get().getDefiningOp()});
  }

  DenseMap<Region *, DominatorTree> trees;
  /// The ops that the walk has left behind.
  DenseSet<Operation *> passed;
};

} // namespace

OpVerdict checkDominance(Operation *root) {
  DominanceChecker checker;
  checker.checkRegions(root);
  return std::move(checker.verdict);
}

} // namespace plumb
