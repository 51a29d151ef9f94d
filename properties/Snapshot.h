// What some IR is at one moment, as numbers that can be compared later. Taking
// one follows no operand, so it is safe on damaged IR.
#pragma once

#include "properties/Evidence.h"

namespace plumb {

/// Hashes the operands, result types, attributes and properties.
uint64_t hashContents(Operation *op);

struct Snapshot {
  struct Unit {
    /// An op or a block. It may have been destroyed since.
    void *address;
    bool isOp;
    /// Also covers the parent, and an op's location and successors.
    uint64_t state;
    bool operator==(const Unit &) const = default;
  };

  explicit Snapshot(Operation *root, size_t expectedSize = 0);

  /// In pre-order.
  std::vector<Unit> units;
};

} // namespace plumb
