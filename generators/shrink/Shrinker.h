// Makes IR smaller by one edit, for the reducer to try.
#pragma once

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Operation.h"

namespace plumb::shrink {
using namespace mlir;

struct Smaller {
  std::string text;
  uint64_t ops;
};

struct Style {
  FallbackAsmResourceMap &resources;
  bool isGeneric;
  /// If this holds of the IR, it must hold of the result too.
  function_ref<bool(Operation *)> invariant;
};

/// Leaves out a module that the parser would put back. `root` must verify.
std::string print(Operation *root, const Style &style);

/// Not counting the root.
uint64_t countOps(Operation *root);

/// Tries the edits from number `edit` on, and leaves that at the one that gave
/// the result. The result verifies. Bigger steps have lower numbers.
std::optional<Smaller> makeNextEdit(Operation *root, uint64_t &edit,
                                    const Style &style);

} // namespace plumb::shrink
