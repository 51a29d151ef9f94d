// The state of one op, apart from its regions, kept to undo a modification.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

/// Reusable, so that the snapshot before each fold allocates nothing.
class OpSnapshot {
public:
  OpSnapshot() = default;
  OpSnapshot(const OpSnapshot &) = delete;
  ~OpSnapshot() { release(); }

  void take(Operation *op);
  void restore(Operation *op);

private:
  void release();

  LocationAttr location;
  DictionaryAttr attributes;
  SmallVector<Value, 4> operands;
  SmallVector<Type, 2> resultTypes;
  SmallVector<Block *, 2> successors;
  /// Set while `properties` holds a live object of that op's.
  std::optional<OperationName> propertiesOf;
  SmallVector<uint64_t, 4> properties;
};

} // namespace plumb::engine
