// What an op's attributes say about its lanes, in one form for all dialects.
#pragma once

#include "mlir/IR/Operation.h"
#include "llvm/ADT/FloatingPointMode.h"

namespace plumb::semantics {

struct Flags {
  bool nsw = false, nuw = false, exact = false, disjoint = false, nneg = false;
  bool nnan = false, ninf = false;
  /// It has a fastmath flag that allows other results.
  bool isLoose = false;
  /// For a comparison: how it reads integers, and for which orders it is true.
  bool isSigned = false, ifLess = false, ifEqual = false, ifGreater = false,
       ifUnordered = false;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
};

Flags flagsOf(mlir::Operation *op);

} // namespace plumb::semantics
