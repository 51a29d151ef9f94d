// What the checkers of live IR share.
#pragma once

#include "mlir/IR/Operation.h"
#include "properties/findings/Verdict.h"

namespace plumb {
using namespace mlir;

using OpOrBlock = llvm::PointerUnion<Operation *, Block *>;

/// Keeps neighbours in the heap together, since IR is mostly visited in the
/// order of its allocation.
struct NearbyHash : llvm::DenseMapInfo<OpOrBlock> {
  static unsigned getHashValue(OpOrBlock unit) {
    auto address = reinterpret_cast<uintptr_t>(unit.getOpaqueValue());
    // Whole pages are scattered, or else long runs of the table would fill up.
    return (address / 64) + ((address / 4096) * 0x9e3779b9U);
  }
};
template <typename T>
using UnitMap = DenseMap<OpOrBlock, T, NearbyHash>;

/// A violation, and where it is for as long as the IR does not change.
struct OpViolation {
  Violation violation;
  Operation *op = nullptr;
  /// The op that defines the operand at fault.
  Operation *definition = nullptr;
};

using OpVerdict = VerdictOf<OpViolation>;

inline FileLineColLoc placeIn(LocationAttr location) {
  // Most locations are plain, and a search allocates.
  auto place = dyn_cast_if_present<FileLineColLoc>(location);
  return place || !location ? place : location.findInstanceOf<FileLineColLoc>();
}

inline Position positionOf(LocationAttr location) {
  FileLineColLoc place = placeIn(location);
  if (!place)
    return {};
  return {place.getFilename().str(), place.getLine(), place.getColumn()};
}

inline std::string nameOf(Operation *op) {
  return op->getName().getStringRef().str();
}

inline OpRef refTo(OperationName name, Location location) {
  return {name.getStringRef().str(), positionOf(location)};
}

inline OpRef refTo(Operation *op) { return refTo(op->getName(), op->getLoc()); }

/// To its op, or else to the block argument.
inline OpRef refTo(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? refTo(op) : OpRef{{}, positionOf(value.getLoc())};
}

} // namespace plumb
