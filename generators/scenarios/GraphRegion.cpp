#include "generators/scenarios/GraphRegion.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace plumb::gen {

/// Collects the ops that can take another operand from the block around `op`.
static void collectUsers(SketchOp &op, std::vector<SketchOp *> &users) {
  if (!op.forwards && op.kind != SketchOp::Kind::Branch &&
      op.kind != SketchOp::Kind::Yield)
    users.push_back(&op);
  if (!op.isolated)
    for (SketchRegion &region : op.regions)
      for (SketchBlock &block : region)
        for (SketchOp &nested : block.ops)
          collectUsers(nested, users);
}

static void describe(const SketchBlock &block, Shapes &shapes) {
  llvm::DenseMap<unsigned, size_t> definer;
  for (auto [index, op] : llvm::enumerate(block.ops))
    for (Val result : op.results)
      definer[result.id] = index;
  auto dependsOn = [&](size_t start, size_t goal) {
    llvm::DenseSet<size_t> seen{start};
    for (llvm::SmallVector<size_t> pending{start}; !pending.empty();)
      for (Val operand : block.ops[pending.pop_back_val()].operands)
        if (auto found = definer.find(operand.id);
            found != definer.end() && seen.insert(found->second).second)
          pending.push_back(found->second);
    return seen.contains(goal);
  };
  for (auto [index, op] : llvm::enumerate(block.ops)) {
    for (Val operand : op.operands) {
      auto found = definer.find(operand.id);
      if (found == definer.end() || found->second < index)
        continue;
      bool self = found->second == index;
      shapes.add(self ? Shape::SelfUse : Shape::UseBeforeDefinition);
      if (!self && !shapes.contains(Shape::UseCycle))
        shapes.add(Shape::UseCycle, dependsOn(found->second, index));
    }
  }
}

void entangle(SketchBlock &block, Choices &choices, Shapes &shapes) {
  Vals values;
  std::vector<SketchOp *> users;
  for (SketchOp &op : block.ops) {
    values.append(op.results);
    collectUsers(op, users);
  }
  if (!values.empty() && !users.empty()) {
    for (unsigned uses = choices.below(2 + users.size()); uses > 0; --uses) {
      SketchOp &user = *choices.pick(users);
      Val value = choices.pick(values);
      // A nested op may be in an unreachable block, and then is never erased.
      bool isDirect =
          llvm::is_contained(llvm::make_pointer_range(block.ops), &user);
      if (!value.doomed || (user.erased && isDirect))
        user.operands.push_back(value);
    }
  }
  if (choices.chance(60))
    choices.shuffle(llvm::MutableArrayRef(block.ops));
  describe(block, shapes);
}

} // namespace plumb::gen
