#include "engine/erase/BlockOrder.h"

#include "engine/support/PostOrder.h"

namespace plumb::engine {

static void appendSuccessors(Block *block, SmallVectorImpl<Block *> &next) {
  for (Block *successor : block->getSuccessors())
    if (successor && successor->getParent() == block->getParent())
      next.push_back(successor);
}

static void appendUsingBlocks(Block *block, SmallVectorImpl<Block *> &next) {
  auto appendUsers = [&](ValueRange values) {
    for (Value value : values)
      for (Operation *user : value.getUsers())
        if (Block *at = user->getBlock())
          if (Block *userBlock =
                  block->getParent()->findAncestorBlockInRegion(*at))
            next.push_back(userBlock);
  };
  appendUsers(block->getArguments());
  for (Operation &op : *block)
    appendUsers(op.getResults());
}

SmallVector<Block *> blocksInEraseOrder(Region &region) {
  if (region.empty())
    return {};
  if (region.hasOneBlock())
    return {&region.front()};

  PostOrder<Block *> search;
  SmallVector<Block *> reachable, order;
  search.visit(&region.front(), appendSuccessors,
               [&](Block *block) { reachable.push_back(block); });
  for (Block &block : llvm::reverse(region))
    search.visit(&block, appendUsingBlocks,
                 [&](Block *finished) { order.push_back(finished); });
  order.append(reachable);
  return order;
}

} // namespace plumb::engine
