// How values cross between a run and its world: as arguments and results, of
// the function and of the declarations that it calls.
//
// Both runs see the world through the types of the input, which the output's
// types only have to stand for.
#pragma once

#include "semantics/machine/TensorBoundary.h"

namespace plumb::semantics {

/// The types `seen`, with each tensor replaced by the tensor or the memref that
/// holds it among the types `own`.
SmallVector<Type> holdersOf(TypeRange seen, TypeRange own);

/// Whether values of the types `after` can stand for those of `before`.
bool canStandFor(Layout &layout, TypeRange before, TypeRange after);

/// A tensor comes in the form of its holder.
Lanes makeValue(Machine &machine, Type type, Type holder, const Source &source);

/// What the world sees of these lanes, which are of the types `own`. `model` is
/// the input's event that this one has to match, if any.
std::vector<Observation> observe(Machine &machine, TypeRange seen,
                                 TypeRange own, ArrayRef<Lane> lanes,
                                 const Event *model = nullptr);

/// Ops that print count as calls, each under a name of its own.
std::string nameOfPrint(Operation *op);

} // namespace plumb::semantics
