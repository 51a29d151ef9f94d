// What each step does to its op, in terms of MLIR's public conversion API.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

/// Performs `action` on `op`. Whatever takes its place gets the steps `rest`.
/// `converter` may be null.
LogicalResult performAction(Action action, Operation *op,
                            ArrayRef<ValueRange> operands,
                            ArrayRef<Attribute> rest,
                            const TypeConverter *converter,
                            ConversionPatternRewriter &rewriter);

} // namespace plumb::scn
