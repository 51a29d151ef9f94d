// The ways to make IR smaller. They know SSA and CFGs, and no dialect beyond
// what interfaces tell. An edit may leave invalid IR: the verifier has the last
// word.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/Operation.h"

namespace plumb::shrink {
using namespace mlir;

/// Numbers the edits that are offered, and makes the one that is wanted.
class Edits {
public:
  Edits(Operation *root, uint64_t wanted);

  /// Returns whether it made this edit. The IR must not be looked at after
  /// that.
  bool offer(function_ref<void()> edit);
  bool done() const { return made; }

  Operation *const root;
  /// In pre-order, without the root.
  std::vector<Operation *> ops;
  std::vector<Block *> blocks;

private:
  uint64_t toSkip;
  bool made = false;
};

void offerToDropOps(Edits &edits);
void offerToUnwrap(Edits &edits);
void offerToDropBlocks(Edits &edits);
void offerToDropValues(Edits &edits);
void offerToDropAttributes(Edits &edits);

/// A value of this type that dominates `place`, which is made if there is none.
Value substituteAt(Operation *place, Type type);
/// Gives the users of the op's results substitutes, and erases it.
void dropOp(Operation *op);
/// Erases a block, with substitutes for its values and for the branches to it.
void dropBlock(Block *block);
/// Puts an op like this one before it, after `change` has seen its state. The
/// regions move there. The caller must see to the old op's users, and erase it.
Operation *recreate(Operation *op, function_ref<void(OperationState &)> change);
/// Whether an operand or a successor is null, which the verifier cannot bear.
bool hasLooseEnd(Operation *root);

} // namespace plumb::shrink
