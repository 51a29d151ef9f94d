// What some IR is at one moment, as numbers that can be compared later. Taking
// one follows no operand, so it is safe on damaged IR.
#pragma once

#include "properties/ir/Checker.h"

#include <bit>

namespace plumb {

/// Runs for every op at every attempt of a pattern, so it must be this cheap.
inline void mix(uint64_t &hash, const void *part) {
  hash = (std::rotl(hash, 23) ^ reinterpret_cast<uintptr_t>(part)) *
         0x9e3779b97f4a7c15;
}

/// Hashes the result types, attributes and properties.
uint64_t hashWithoutOperands(Operation *op);
/// Hashes the arguments and their types.
uint64_t hashSignature(Block *block);
/// Hashes the operands, result types, attributes and properties.
uint64_t hashContents(Operation *op);

struct Snapshot {
  struct Unit {
    /// The op or block may have been destroyed since.
    OpOrBlock address;
    /// Also covers the parent, and an op's location and successors.
    uint64_t state;
    bool operator==(const Unit &) const = default;
  };

  explicit Snapshot(Operation *root, size_t expectedSize = 0);

  /// In pre-order.
  std::vector<Unit> units;
};

/// A hash of all that a snapshot would hold.
uint64_t fingerprintOf(Operation *root);

/// In the generic form, which runs no printer of a dialect, and so bears
/// invalid IR.
std::string printForDiff(Operation *op);

/// The form that any tool can read.
std::string printGeneric(Operation *root);

} // namespace plumb
