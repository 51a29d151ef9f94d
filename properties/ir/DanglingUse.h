// dangling-use: nothing that survives refers to an op, a value or a block that
// is destroyed or has left the IR, and no operand or type is null.
//
// Freed memory is never read. The checker is told of each op and block just
// before it is destroyed, and cuts the references to it. Any other reference is
// only compared with the addresses of what is still in the IR.
#pragma once

#include "properties/ir/Checker.h"

namespace plumb {

class DanglingUseChecker {
public:
  void willDestroy(OpOrBlock doomed);

  /// Checks the ops inside `root`, which may use no value from outside it.
  OpVerdict check(Operation *root) const;

private:
  /// For each op that lost a reference, what that was.
  DenseMap<Operation *, OpRef> losses;
};

} // namespace plumb
