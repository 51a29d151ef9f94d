// A graph region runs in the order of its uses.
#pragma once

#include "mlir/IR/Operation.h"

namespace plumb::semantics {

struct GraphNode {
  mlir::Operation *op;
  /// The operands that it needs only at the end of a cycle.
  llvm::ArrayRef<unsigned> lateOperands;
};

/// The places of the nodes, with each behind those whose results it needs, and
/// otherwise in their order. Unset if there is a cycle.
std::optional<std::vector<size_t>> sortByUses(llvm::ArrayRef<GraphNode> nodes);

} // namespace plumb::semantics
