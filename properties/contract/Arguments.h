// The part of `contract` that is the same under every driver: nothing is built
// with a null type or value, and a replacement fits what it replaces.
#pragma once

#include "properties/contract/Attempt.h"

namespace plumb {

/// A null, or the wrong number of values.
std::optional<Breach> findBadArgument(const Edit &edit);

/// Only a conversion may replace a value that is in use by one of another type.
std::optional<Breach> findTypeChange(Operation *op, ValueRange replacements);

/// A folder gives nothing, or else one result of the same type for each of its
/// op's.
std::optional<Breach> findBadFoldResult(Operation *op,
                                        ArrayRef<OpFoldResult> results);

} // namespace plumb
