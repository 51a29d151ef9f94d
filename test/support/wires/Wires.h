#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "wires/Dialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "wires/Types.h.inc"
#define GET_OP_CLASSES
#include "wires/Ops.h.inc"

namespace wire {

inline unsigned widthOf(mlir::Value value) {
  return value.getType().getIntOrFloatBitWidth();
}

} // namespace wire
