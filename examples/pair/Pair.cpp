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

mlir::Operation *
pair::PairDialect::materializeConstant(mlir::OpBuilder &builder,
                                       mlir::Attribute value, mlir::Type type,
                                       mlir::Location loc) {
  return mlir::arith::ConstantOp::materialize(builder, value, type, loc);
}

mlir::LogicalResult
pair::OrderOp::fold(FoldAdaptor adaptor,
                    llvm::SmallVectorImpl<mlir::OpFoldResult> &results) {
  if (auto broken =
          llvm::cast<PairDialect>((*this)->getDialect())->brokenFolder)
    return broken(*this, results);
  auto lhs = llvm::dyn_cast_if_present<mlir::IntegerAttr>(adaptor.getLhs()),
       rhs = llvm::dyn_cast_if_present<mlir::IntegerAttr>(adaptor.getRhs());
  if (lhs && rhs) {
    bool isInOrder = lhs.getValue().sle(rhs.getValue());
    results.append({isInOrder ? lhs : rhs, isInOrder ? rhs : lhs});
    return mlir::success();
  }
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
