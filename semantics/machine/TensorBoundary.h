// How tensors cross between a run and its world. A run may hold one as a tensor
// or in a memref, and the world sees only its sizes and its elements.
#pragma once

#include "semantics/machine/View.h"

namespace plumb::semantics {

/// A value from outside.
struct Source {
  Key key;
  /// The name in a report, such as "argument #0".
  std::string name;
  /// Nothing else reaches its memory.
  bool isExclusive = false;
  /// A declaration made it.
  bool isPublished = false;
  /// A buffer that holds this tensor must not be written to.
  bool isReadOnly = false;
};

/// Gives a memref its sizes, and samples what its layout leaves open.
View layOutFromOutside(Machine &machine, MemRefType type, Shape sizes, Key key,
                       bool mayBeHuge = false);

Lanes makeTensor(Machine &machine, TensorType type, Type held,
                 const Source &source);

/// `model` is what the input's run has shown in this place, if this run is the
/// output's. It says which elements to look at.
Observation observeTensor(Machine &machine, Type held, ArrayRef<Lane> lanes,
                          const Observation *model);

} // namespace plumb::semantics
