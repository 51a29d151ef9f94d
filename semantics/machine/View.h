// A memref, with its lanes read as numbers.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

struct View {
  View(Machine &machine, Type type, ArrayRef<Lane> lanes);
  View(Execution &execution, Value memref)
      : View(execution.machine, memref.getType(), execution[memref]) {}
  /// With the layout of its type, which is dense where that leaves a choice. It
  /// has no buffer yet.
  View(Machine &machine, MemRefType type, Shape sizes);

  /// Gives it a buffer of its own.
  View &allocate(Buffer::Kind kind, Buffer::Contents contents = {});
  Lanes lanes() const;
  /// Whether it is as the type says. The stride of a single element is made so.
  bool conformsTo(MemRefType type);

  bool contains(ArrayRef<int64_t> index) const;
  /// An index out of bounds is undefined behaviour.
  uint64_t addressOf(ArrayRef<int64_t> index) const;
  uint64_t addressOf(ArrayRef<Lane> index) const;
  Lanes loadAll() const;
  void storeAll(ArrayRef<Lane> lanes) const;

  Machine &machine;
  const Form *element;
  uint64_t allocated = 0, aligned = 0;
  int64_t offset = 0;
  Shape sizes, strides;
};

} // namespace plumb::semantics
