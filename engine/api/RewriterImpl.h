// The types that MLIR's header names but leaves to the driver.
#pragma once

#include "engine/Conversion.h"

namespace mlir {

namespace detail {
struct ConversionPatternRewriterImpl {
  plumb::engine::Conversion &conversion;
  plumb::engine::Editor &editor;
};
} // namespace detail

/// The only type that may construct a ConversionPatternRewriter.
struct OperationConverter {
  plumb::engine::Conversion &conversion;

  LogicalResult run(ArrayRef<Operation *> roots) {
    ConversionPatternRewriter rewriter(roots.front()->getContext(),
                                       conversion.config(), *this);
    return conversion.run(roots, rewriter);
  }
};

} // namespace mlir
