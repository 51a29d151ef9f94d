#include "scenario/PdlPatterns.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

namespace plumb::scn {

static constexpr StringLiteral source = R"(
pdl.pattern @pdl_replace_one : benefit(4) {
  %operand = operand
  %type = type
  %op = operation "scn.op"(%operand : !pdl.value) -> (%type : !pdl.type)
  apply_native_constraint "fits"(%op : !pdl.operation)
  rewrite %op {
    %value = apply_native_rewrite "convertValue"(%operand : !pdl.value) : !pdl.value
    %result = apply_native_rewrite "convertType"(%type : !pdl.type) : !pdl.type
    %heir = operation "scn.op"(%value : !pdl.value) -> (%result : !pdl.type)
    apply_native_rewrite "locate"(%heir, %op : !pdl.operation, !pdl.operation)
    replace %op with %heir
  }
}
pdl.pattern @pdl_replace : benefit(3) {
  %operands = operands
  %types = types
  %op = operation "scn.op"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
  apply_native_constraint "fits"(%op : !pdl.operation)
  rewrite %op {
    %values = apply_native_rewrite "convertValues"(%operands : !pdl.range<value>) : !pdl.range<value>
    %results = apply_native_rewrite "convertTypes"(%types : !pdl.range<type>) : !pdl.range<type>
    %heir = operation "scn.op"(%values : !pdl.range<value>) -> (%results : !pdl.range<type>)
    apply_native_rewrite "locate"(%heir, %op : !pdl.operation, !pdl.operation)
    replace %op with %heir
  }
})";

void addPdlPatterns(RewritePatternSet &patterns, StringRef name,
                    const TypeConverter &converter) {
  PDLPatternModule module(
      parseSourceString<ModuleOp>(source, patterns.getContext()),
      PDLConversionConfig(&converter));
  std::string step = PlanStep{Action::Replace, name}.str();
  module.registerConstraintFunction(
      "fits", [step, &converter](PatternRewriter &, Operation *op) {
        auto staysOne = [&](Value value) {
          return compat::convertTypeOf(value, converter) != nullptr;
        };
        ArrayRef<Attribute> steps = stepsOf(op);
        return success(steps.size() == 1 &&
                       cast<StringAttr>(steps[0]) == step &&
                       op->getNumRegions() == 0 &&
                       llvm::all_of(op->getOperands(), staysOne) &&
                       llvm::all_of(op->getResults(), staysOne));
      });
  // The model knows an op's heirs by their location, which PDL may leave
  // unknown.
  module.registerRewriteFunction(
      "locate", [](PatternRewriter &, Operation *heir, Operation *op) {
        heir->setLoc(op->getLoc());
      });
  patterns.add(std::move(module));
  registerConversionPDLFunctions(patterns);
}

} // namespace plumb::scn
