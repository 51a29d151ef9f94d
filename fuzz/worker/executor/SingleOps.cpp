#include "fuzz/worker/executor/SingleOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "semantics/foreign/OwnDialects.h"

namespace plumb {
using namespace mlir;

std::pair<OwningOpRef<ModuleOp>, OwningOpRef<ModuleOp>>
makeSingleOps(ModuleOp examples, const semantics::Plugins &plugins) {
  MLIRContext *context = examples.getContext();
  context->getOrLoadDialect<func::FuncDialect>();
  OwningOpRef<ModuleOp> byPlugin = ModuleOp::create(examples.getLoc());
  DenseSet<std::tuple<OperationName, Attribute, Type>> seen;
  llvm::StringMap<unsigned> counts;
  examples.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    auto type =
        FunctionType::get(context, op->getOperandTypes(), op->getResultTypes());
    if (!plugins.ops.contains(name) || op->getNumResults() == 0 ||
        !seen.insert({op->getName(), semantics::attributesOf(op), type}).second)
      return;
    auto builder = OpBuilder::atBlockEnd(byPlugin->getBody());
    auto function =
        func::FuncOp::create(builder, op->getLoc(),
                             (name + "." + Twine(counts[name]++)).str(), type);
    builder.setInsertionPointToEnd(function.addEntryBlock());
    Operation *copy = builder.clone(*op);
    copy->setOperands(function.getArguments());
    func::ReturnOp::create(builder, op->getLoc(), copy->getResults());
  });
  OwningOpRef<ModuleOp> byFolder = byPlugin->clone();
  for (auto function : byFolder->getOps<func::FuncOp>())
    function.front().front().setDiscardableAttr(semantics::byFolderAttrName,
                                                UnitAttr::get(context));
  return {std::move(byPlugin), std::move(byFolder)};
}

} // namespace plumb
