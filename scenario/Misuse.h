// Patterns that break the rewriter's rules on purpose. The engine must fail the
// conversion with an error.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

/// Which rule it breaks depends on the op's operands, results and regions.
LogicalResult misuseRewriter(Operation *op,
                             ConversionPatternRewriter &rewriter);

} // namespace plumb::scn
