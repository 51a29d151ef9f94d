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

  /// The bytes from the start of its buffer to the end of its last element.
  int64_t bytes() const;
  View &placeAt(Address address);
  /// Gives it a buffer of its own, with at least its element's alignment.
  View &allocate(Buffer::Kind kind, int64_t alignment = 1);
  Lanes lanes() const;
  Strided strided() const;
  /// Whether it is as the type says. It is then made so.
  bool conformsTo(MemRefType type);

  bool contains(ArrayRef<int64_t> index) const;
  /// An index out of bounds is undefined behaviour.
  Address addressOf(ArrayRef<int64_t> index) const;
  Address addressOf(ArrayRef<Lane> index) const;
  Lanes loadAll() const;
  void storeAll(ArrayRef<Lane> lanes) const;

  Machine &machine;
  const Form *element;
  /// Only `dealloc` looks at this one.
  Lane allocated;
  Address aligned;
  int64_t offset = 0;
  Shape sizes, strides;
};

/// `a * b + c`. The run assumes that no object is so large that it overflows.
int64_t multiplyAdd(Machine &machine, int64_t a, int64_t b, int64_t c = 0);

} // namespace plumb::semantics
