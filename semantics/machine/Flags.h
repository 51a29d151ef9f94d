// What an op's attributes say about its lanes and its access to memory, in one
// form for all dialects.
#pragma once

#include "semantics/machine/Memory.h"
#include "llvm/ADT/FloatingPointMode.h"

namespace plumb::semantics {

struct Flags {
  bool nsw = false, nuw = false, exact = false, disjoint = false, nneg = false;
  bool nnan = false, ninf = false, nsz = false;
  /// The other flags of `fastmath`, as kinds of `taint::rounding`.
  Taint latitude = 0;
  /// The op is one step of something whose order is not specified.
  bool isUnordered = false;
  /// For a comparison: how it reads integers, and for which orders it is true.
  bool isSigned = false, ifLess = false, ifEqual = false, ifGreater = false,
       ifUnordered = false;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  /// The alignment is 0 if the op states none.
  Access access = {0};
};

/// `properties` are the op's, and may be null.
Flags flagsOf(Operation *op, DictionaryAttr properties);

} // namespace plumb::semantics
