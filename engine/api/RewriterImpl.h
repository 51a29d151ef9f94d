// The types that MLIR's header names but leaves to the driver.
#pragma once

#include "engine/legalize/Conversion.h"
#include "llvm/Config/llvm-config.h"

static_assert(LLVM_VERSION_MAJOR == 22,
              "the engine implements the DialectConversion.h of MLIR 22");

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
