// A folder or a plugin sees each value whole: as its lanes, or as the elements
// of a small tensor.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

/// Unset for a type that leads to memory, and for a tensor that is large or
/// has dynamic sizes.
std::optional<SmallVector<Scalar>> fieldsOf(Layout &layout, Type type);
Lanes readFields(Execution &execution, Value value);
/// `fields` are those of all the results.
void giveFields(Execution &execution, ArrayRef<Lane> fields);

} // namespace plumb::semantics
