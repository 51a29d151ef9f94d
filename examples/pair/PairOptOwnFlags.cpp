// A tool that looks at its flags before it hands over to MlirOptMain.
#include "Pair.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

int main(int argc, char **argv) {
  llvm::cl::opt<bool> withBranches("with-branches",
                                   llvm::cl::desc("Load the cf dialect"));
  mlir::DialectRegistry registry;
  pair::registerDialects(registry);
  pair::registerPasses();
  auto [input, output] =
      mlir::registerAndParseCLIOptions(argc, argv, "pair-opt", registry);
  if (withBranches)
    registry.insert<mlir::cf::ControlFlowDialect>();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, input, output, registry));
}
