// Depth-first search over edges that a callback supplies, without recursion.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

/// Visits each node at most once, over any number of searches.
template <typename Node>
class PostOrder {
public:
  /// `edges(node, out)` appends the nodes to visit before `finish(node)`.
  template <typename Edges, typename Finish>
  void visit(Node start, Edges edges, Finish finish) {
    SmallVector<std::pair<Node, bool>> stack{{start, false}};
    SmallVector<Node> next;
    while (!stack.empty()) {
      auto [node, expanded] = stack.pop_back_val();
      if (expanded) {
        finish(node);
        open[node] = false;
      } else if (open.try_emplace(node, true).second) {
        stack.emplace_back(node, true);
        next.clear();
        edges(node, next);
        for (Node target : llvm::reverse(next))
          stack.emplace_back(target, false);
      }
    }
  }

  /// Whether the search is still under `node`: an edge to it closes a cycle.
  bool isOpen(Node node) const { return open.lookup(node); }

private:
  llvm::DenseMap<Node, bool> open;
};

} // namespace plumb::engine
