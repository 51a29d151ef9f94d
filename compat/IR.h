// Names in MLIR's IR that the releases after 22 change.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace plumb::compat {

using DenseNumbersAttr = mlir::DenseIntOrFPElementsAttr;

using Properties = mlir::OpaqueProperties;
inline constexpr std::nullptr_t noProperties = nullptr;
inline void *addressOf(Properties properties) {
  return properties.as<void *>();
}

/// The inherent and the discardable ones.
inline llvm::ArrayRef<mlir::NamedAttribute> attributesOf(mlir::Operation *op) {
  return op->getAttrs();
}

} // namespace plumb::compat
