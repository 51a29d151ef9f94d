// The order in which the blocks of an erased region go.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

/// Unreachable blocks first, each ahead of the blocks whose values it uses;
/// then the reachable ones in post-order.
SmallVector<Block *> blocksInEraseOrder(Region &region);

} // namespace plumb::engine
