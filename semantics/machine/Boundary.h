// How values cross between a run and its world: as arguments and results, of
// the function and of the declarations that it calls.
//
// Both runs see the world through the types of the input, which the output's
// types only have to stand for.
#pragma once

#include "semantics/machine/View.h"

namespace plumb::semantics {

/// Marks an argument or a result whose memref stands for a tensor.
inline constexpr llvm::StringLiteral tensorAttribute = "plumb.tensor";

/// Whether values of the types `after` can stand for those of `before`.
bool canStandFor(Layout &layout, TypeRange before, TypeRange after);

/// A value from outside.
struct Source {
  Key key;
  /// The name in a report, such as "argument #0".
  std::string name;
  /// The memref stands for a tensor.
  bool isTensor = false;
  /// Nothing else reaches its memory.
  bool isExclusive = false;
  /// A declaration made it.
  bool isPublished = false;
};
Lanes makeValue(Machine &machine, Type type, const Source &source);

/// What the world sees of these lanes. `isByValue` says which were tensors.
std::vector<Observation>
observe(Machine &machine, TypeRange types, ArrayRef<Lane> lanes,
        function_ref<bool(unsigned)> isByValue = nullptr);

/// Ops that print count as calls, each under a name of its own.
std::string nameOfPrint(Operation *op);

} // namespace plumb::semantics
