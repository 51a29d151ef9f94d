// Whether the output's lane is one that the input's may be.
#pragma once

#include "semantics/machine/RunState.h"

namespace plumb::semantics {

/// When `after` is not what `before` is in this run. All NaNs are alike, and
/// poison or `undef` in the input allows anything that is as defined.
Term differs(const Lane &before, const Lane &after, const Scalar &scalar,
             RunState &output);

/// For floats that differ: whether they do so by no more than their latitude
/// allows.
bool isWithinErrorBound(const Lane &before, const Lane &after,
                        const Scalar &scalar);

/// For floats that differ under an approximation: whether they do so by no more
/// than the tolerance allows. Unset if the input's error has no bound.
std::optional<bool> isWithinTolerance(const Lane &before, const Lane &after,
                                      const Scalar &scalar, double tolerance);

/// For lanes of numbers that differ: whether other choices of the input might
/// have made them agree.
bool mayAgreeOtherwise(const Lane &before, const Lane &after,
                       const Scalar &scalar);

} // namespace plumb::semantics
