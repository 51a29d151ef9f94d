#include "semantics/machine/GraphOrder.h"

#include <queue>

namespace plumb::semantics {
using namespace mlir;

std::optional<std::vector<size_t>> sortByUses(ArrayRef<GraphNode> nodes) {
  DenseMap<Operation *, size_t> places;
  for (auto [place, node] : llvm::enumerate(nodes))
    places[node.op] = place;
  std::vector<SmallVector<size_t, 2>> users(nodes.size());
  std::vector<unsigned> awaited(nodes.size());
  for (size_t place = 0; place < nodes.size(); ++place) {
    const GraphNode &node = nodes[place];
    node.op->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (auto source = places.find(use.get().getDefiningOp());
            source != places.end() &&
            !llvm::is_contained(node.lateOperands, use.getOperandNumber())) {
          users[source->second].push_back(place);
          ++awaited[place];
        }
    });
  }

  // A terminator has the last place, and so stays last.
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (auto [place, count] : llvm::enumerate(awaited))
    if (count == 0)
      ready.push(place);
  std::vector<size_t> sorted;
  while (!ready.empty()) {
    size_t place = ready.top();
    ready.pop();
    sorted.push_back(place);
    for (size_t user : users[place])
      if (--awaited[user] == 0)
        ready.push(user);
  }
  if (sorted.size() != nodes.size())
    return std::nullopt;
  return sorted;
}

} // namespace plumb::semantics
