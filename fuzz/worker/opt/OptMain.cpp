// An opt tool for scenarios and for `same-result`, where MLIR's own cannot be
// used: it is linked statically, or was not built.
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

#if PLUMB_WHOLE_MLIR
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#endif

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<mlir::cf::ControlFlowDialect, mlir::func::FuncDialect>();
#if PLUMB_WHOLE_MLIR
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
#endif
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "plumb-opt", registry));
}
