#include "Pair.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "Dialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

void pair::PairDialect::initialize() {
  addTypes<PairType>();
  addOperations<
#define GET_OP_LIST
#include "Ops.cpp.inc"
      >();
}

void pair::registerDialects(mlir::DialectRegistry &registry) {
  registry.insert<PairDialect, mlir::arith::ArithDialect,
                  mlir::func::FuncDialect>();
}
