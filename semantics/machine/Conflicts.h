// Finds two parties that use one byte, where one of them writes it. The parties
// are the iterations of a parallel loop, or pointers that must not alias.
#pragma once

#include "semantics/world/World.h"

namespace plumb::semantics {

class Conflicts {
public:
  struct Use {
    /// Not 0.
    uint32_t party;
    bool isWrite, isAtomic = false;
    /// A write that leaves the bytes as they are.
    bool isSilent = false;
  };

  /// Returns whether this use conflicts with an earlier one.
  bool add(Address address, unsigned size, Use use);

private:
  /// For each kind of use: no party, the only one, or `several`.
  struct Users {
    uint32_t reader = 0, writer = 0, atomicReader = 0, atomicWriter = 0;
  };
  static constexpr uint32_t several = UINT32_MAX;

  DenseMap<std::pair<ObjectId, int64_t>, Users> bytes;
};

} // namespace plumb::semantics
