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

mlir::LogicalResult
pair::OrderOp::fold(FoldAdaptor,
                    llvm::SmallVectorImpl<mlir::OpFoldResult> &results) {
  if (auto broken =
          llvm::cast<PairDialect>((*this)->getDialect())->brokenFolder)
    return broken(*this, results);
  if (getLhs() != getRhs())
    return mlir::failure();
  results.append(2, getLhs());
  return mlir::success();
}

void pair::registerPasses() {
  registerLowering();
  registerSimplification();
}

void pair::registerDialects(mlir::DialectRegistry &registry) {
  registry.insert<PairDialect, mlir::arith::ArithDialect,
                  mlir::func::FuncDialect>();
}
