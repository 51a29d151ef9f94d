#include "generators/ConvertPass.h"

#include "generators/drills/Settings.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "scenario/Conversion.h"
#include "scenario/Dialect.h"

namespace plumb::scn {
namespace {

struct ConvertPass : PassWrapper<ConvertPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertPass)

  StringRef getArgument() const override { return convertPassName; }
  StringRef getDescription() const override {
    return "Convert a scenario as its plan says, or run a drill";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ScnDialect, func::FuncDialect, pdl::PDLDialect,
                    pdl_interp::PDLInterpDialect>();
    if constexpr (compat::rewriterLegalizes)
      drill::registerDialects(registry);
  }

  LogicalResult convert(ModuleOp module) {
    if (!module->hasAttr(scn::drillAttrName))
      return convertByPlan(module);
    if constexpr (compat::rewriterLegalizes)
      return drill::run(module);
    else
      return module.emitError("a drill needs MLIR 22");
  }

  void runOnOperation() override {
    if (failed(convert(getOperation())))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createConvertPass() {
  return std::make_unique<ConvertPass>();
}

} // namespace plumb::scn
