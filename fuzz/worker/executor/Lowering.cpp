#include "fuzz/worker/executor/Lowering.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "semantics/machine/Boundary.h"

namespace plumb {
using namespace mlir;

static LogicalResult runPasses(ModuleOp module, StringRef pipeline) {
  PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  return success(succeeded(parsePassPipeline(pipeline, passes)) &&
                 succeeded(passes.run(module)));
}

static void markTensors(FunctionOpInterface function) {
  Attribute unit = UnitAttr::get(function.getContext());
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isa<TensorType>(type))
      function.setArgAttr(index, semantics::tensorAttribute, unit);
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    if (isa<TensorType>(type))
      function.setResultAttr(index, semantics::tensorAttribute, unit);
}

/// The lowering is about to pick one order for a reduction, one for the calls
/// in a linalg op, and one formula for a complex number. The ops that it makes
/// of them keep their locations.
static void markLatitude(Operation *op) {
  Operation *parent = op->getParentOp();
  bool isInLinalg =
      parent && parent->getName().getDialectNamespace() == "linalg";
  // A reduction is an op that reads what its linalg op has accumulated.
  bool accumulates =
      isInLinalg && llvm::any_of(op->getOperands(), [&](Value operand) {
        auto argument = dyn_cast<BlockArgument>(operand);
        auto outputs = dyn_cast<DestinationStyleOpInterface>(parent);
        return argument && argument.getOwner() == op->getBlock() && outputs &&
               argument.getArgNumber() >= outputs.getNumDpsInputs();
      });
  if (accumulates || (isInLinalg && isa<CallOpInterface>(op)) ||
      op->getName().getDialectNamespace() == "complex")
    op->setLoc(NameLoc::get(
        StringAttr::get(op->getContext(), semantics::unorderedLocation)));
}

/// The loops would hide that the shapes of an op's operands do not agree. That
/// is undefined behaviour, and no abort.
static LogicalResult addChecksOfShapes(ModuleOp module) {
  DenseSet<Operation *> own;
  auto isAssertion = [](Operation *op) {
    return op->getName().getStringRef() == "cf.assert";
  };
  module.walk([&](Operation *op) {
    if (isAssertion(op))
      own.insert(op);
  });
  if (failed(
          runPasses(module, "generate-runtime-verification{verbose-level=0}")))
    return failure();
  module.getContext()->getOrLoadDialect("llvm");
  module.walk([&](Operation *op) {
    if (!isAssertion(op) || own.contains(op))
      return;
    OpBuilder builder(op);
    LLVM::AssumeOp::create(builder, op->getLoc(), op->getOperand(0));
    op->erase();
  });
  return success();
}

LogicalResult lowerByDefault(ModuleOp module, bool isInput) {
  bool hasCall = false;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    hasCall |= op->getName().getStringRef() == "func.call";
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      markTensors(function);
    markLatitude(op);
    if (op->getName().getDialectNamespace() != "transform")
      return WalkResult::advance();
    // A script is no part of the program.
    op->dropAllUses();
    op->erase();
    return WalkResult::skip();
  });
  if (failed(runPasses(module, "convert-elementwise-to-linalg")) ||
      (isInput && failed(addChecksOfShapes(module))))
    return failure();
  // A tensor promises no alignment, so its buffer must not either.
  std::string pipeline =
      "convert-tensor-to-linalg,one-shot-bufferize{bufferize-function-"
      "boundaries allow-unknown-ops allow-return-allocs-from-loops "
      "function-boundary-type-conversion=identity-layout-map "
      "buffer-alignment=0";
  // With this there is no analysis to trust, but it crashes on a call.
  if (!hasCall)
    pipeline += " copy-before-write";
  return runPasses(module,
                   pipeline +
                       "},convert-linalg-to-loops,convert-complex-to-standard");
}

} // namespace plumb
