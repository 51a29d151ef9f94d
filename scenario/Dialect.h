// The scenario dialect. Ops.td describes its ops.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

#include "scenario/Dialect.h.inc"
#define GET_OP_CLASSES
#include "scenario/Ops.h.inc"

namespace plumb::scn {
using namespace mlir;

} // namespace plumb::scn
