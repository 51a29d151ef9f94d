// What a pass asks of the driver.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/Evidence.h"

namespace plumb {

struct ConversionCall {
  enum class Kind : uint8_t { Partial, Full, Analysis };

  Kind kind;
  ArrayRef<Operation *> ops;
  const ConversionTarget &target;
  const FrozenRewritePatternSet &patterns;
};

} // namespace plumb
