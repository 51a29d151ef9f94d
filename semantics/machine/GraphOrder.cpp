#include "semantics/machine/GraphOrder.h"

#include <queue>

namespace plumb::semantics {

bool sortByUses(std::vector<Instruction> &instructions) {
  DenseMap<Operation *, size_t> places;
  for (auto [place, instruction] : llvm::enumerate(instructions))
    places[instruction.op] = place;
  std::vector<SmallVector<size_t, 2>> users(instructions.size());
  std::vector<unsigned> awaited(instructions.size());
  for (size_t place = 0; place < instructions.size(); ++place) {
    const Instruction &instruction = instructions[place];
    instruction.op->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (auto source = places.find(use.get().getDefiningOp());
            source != places.end() &&
            !llvm::is_contained(instruction.meaning->lateOperands,
                                use.getOperandNumber())) {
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
  std::vector<Instruction> sorted;
  while (!ready.empty()) {
    size_t place = ready.top();
    ready.pop();
    sorted.push_back(instructions[place]);
    for (size_t user : users[place])
      if (--awaited[user] == 0)
        ready.push(user);
  }
  if (sorted.size() != instructions.size())
    return false;
  instructions = std::move(sorted);
  return true;
}

} // namespace plumb::semantics
