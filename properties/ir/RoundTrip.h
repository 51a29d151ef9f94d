// What a pass made prints in its custom syntax, and parses back the same.
//
// The same means the same ops, operands, types and attributes. Locations do not
// count. Nor does an attribute that says nothing, such as an empty list, or one
// that only the parser adds, or a number that is left out only when it has that
// value, since a syntax may leave out a default. A parser may simplify an
// affine map together with its operands, and may turn constant operands into
// attributes.
#pragma once

#include "properties/ir/Checker.h"

namespace plumb {

/// `root` must verify. It gives one violation for each kind of op and of loss.
Verdict checkRoundTrip(Operation *root);

} // namespace plumb
