// A pass that replaces tuples by their elements across functions, calls and
// branches, with no conversion driver. It is built as a plugin for mlir-opt.
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "plumb/TypeExpansion.h"

using namespace mlir;
using plumb::SignaturePlan;

namespace {
struct ExpandTuples : PassWrapper<ExpandTuples, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandTuples)
  StringRef getArgument() const override { return "expand-tuples"; }

  void runOnOperation() override {
    plumb::ExpansionPolicy policy;
    policy.add([](Type type) -> std::optional<plumb::TypeList> {
      if (auto tuple = dyn_cast<TupleType>(type))
        return plumb::TypeList(tuple.getTypes());
      return std::nullopt;
    });

    IRRewriter rewriter(&getContext());
    SymbolTableCollection symbols;
    SymbolUserMap users(symbols, getOperation());
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      bool expanded = succeeded(plumb::expandFunction(
          rewriter, function,
          SignaturePlan(policy, function.getArgumentTypes()),
          SignaturePlan(policy, function.getResultTypes()),
          users.getUsers(function)));
      for (Block &block : function.getFunctionBody())
        if (!block.isEntryBlock())
          expanded &= succeeded(plumb::expandBlock(
              rewriter, &block,
              SignaturePlan(policy, block.getArgumentTypes())));
      if (!expanded) {
        function.emitError("cannot expand the tuples of this function");
        return signalPassFailure();
      }
    }
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "expand-tuples", "1",
          [] { PassRegistration<ExpandTuples>(); }};
}
