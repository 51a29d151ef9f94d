// What `fastmath` flags do to a float op.
//
// `nnan` and `ninf` give poison. The others allow further results. In the input
// those only taint the lane. The output now and then takes one of them, so that
// a flag that it has added shows as a result that the input cannot have.
#pragma once

#include "semantics/ops/ErrorBounds.h"

namespace plumb::semantics {

using OnNumbers =
    function_ref<FloatResult(const APInt &, const APInt &, const APInt &)>;

/// One lane of a float op. To the solver it is an unknown function, and `name`
/// has to tell it from any other.
Term computeFloat(Lanewise &x, const Twine &name, OnNumbers onNumbers);
/// The unknown function of `computeFloat`, for a further result of the op.
Term unknownFunction(const Lanewise &x, const Twine &name, unsigned width);

/// Whether `nnan` or `ninf` makes an op poison that meets this float.
Term isRuledOut(const Flags &flags, const Term &bits,
                const llvm::fltSemantics &format);

} // namespace plumb::semantics
