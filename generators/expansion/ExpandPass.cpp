#include "generators/expansion/ExpandPass.h"

#include "compat/Release.h"
#include "generators/Choices.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/DialectConversion.h"
#include "plumb/TypeExpansion.h"

namespace plumb::scn {
namespace {

/// Splits complex numbers, with casts of its own.
struct ComplexRule : ExpansionRule {
  std::optional<TypeList> split(Type type) const override {
    if (auto complex = dyn_cast<ComplexType>(type))
      return TypeList(2, complex.getElementType());
    return std::nullopt;
  }
  Value pack(OpBuilder &builder, Location loc, Type type,
             ValueRange pieces) const override {
    return CastOp::create(builder, loc, type, pieces, "pack").getResult(0);
  }
  ValueList unpack(OpBuilder &builder, Location loc, Value value,
                   TypeRange pieces) const override {
    return CastOp::create(builder, loc, pieces, value, "unpack").getResults();
  }
};

class Expander {
public:
  Expander(ModuleOp module, uint64_t seed)
      : module(module), rewriter(module.getContext()), choices(seed, 0) {
    policy.add(std::make_shared<ComplexRule>())
        .add([](Type type) -> std::optional<TypeList> {
          if (auto tuple = dyn_cast<TupleType>(type))
            return TypeList(tuple.getTypes());
          return std::nullopt;
        });
  }

  /// Stops at the first step that leaves invalid IR.
  bool stepsLeaveValidIR() {
    ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
    for (unsigned steps = 1 + choices.below(16); steps > 0; --steps) {
      step();
      if (failed(verify(module)))
        return false;
    }
    return true;
  }

  /// Gives the same policy to a conversion driver, for the functions.
  LogicalResult convertRest() {
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    policy.installIn(converter);
    // The pattern for branches then cannot follow with several values for one.
    for (auto function : module.getOps<func::FuncOp>())
      for (Block &block : function.getBody())
        if (compat::convertsAllBlocksOfFunction && !block.isEntryBlock() &&
            !converter.isLegal(block.getArgumentTypes()))
          return success();

    RewritePatternSet patterns(module.getContext());
    populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
    populateCallOpTypeConversionPattern(patterns, converter);
    populateReturnOpTypeConversionPattern(patterns, converter);
    ConversionTarget target(*module.getContext());
    target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp function) {
      return converter.isSignatureLegal(function.getFunctionType());
    });
    target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(
        [&](Operation *op) { return converter.isLegal(op); });
    return applyPartialConversion(module, target, std::move(patterns));
  }

private:
  static SignaturePlan::Supplier supplierOf(Type type) {
    return [type](OpBuilder &builder, Location loc) -> Value {
      return PlainOp::create(builder, loc, type, ValueRange(), nullptr, 0)
          .getResult(0);
    };
  }

  SignaturePlan pickPlan(TypeRange types) {
    SignaturePlan plan(policy, types);
    for (auto [position, type] : llvm::enumerate(types)) {
      if (choices.chance(15))
        plan.keep(position);
      else if (choices.chance(15))
        plan.replace(position, supplierOf(type));
    }
    if (choices.chance(20))
      plan.append(rewriter.getIndexType(), supplierOf(rewriter.getIndexType()));
    return plan;
  }

  /// A rewrite may refuse. That must leave valid IR too.
  void step() {
    SmallVector<Operation *> ops;
    module.walk([&](Operation *op) {
      if (isa<FunctionOpInterface, CallOpInterface, PlainOp>(op) ||
          op->hasTrait<OpTrait::IsTerminator>())
        ops.push_back(op);
    });
    if (ops.empty())
      return;
    Operation *op = choices.pick(ops);
    if (isa<FunctionOpInterface>(op->getParentOp()) && choices.chance(20))
      op = op->getParentOp();

    if (auto function = dyn_cast<FunctionOpInterface>(op)) {
      SignaturePlan inputs = pickPlan(function.getArgumentTypes());
      (void)expandFunction(rewriter, function, inputs,
                           pickPlan(function.getResultTypes()));
    } else if (auto call = dyn_cast<CallOpInterface>(op)) {
      SignaturePlan inputs = pickPlan(call.getArgOperands().getTypes());
      (void)expandCall(rewriter, call, inputs, pickPlan(op->getResultTypes()));
    } else if (isa<PlainOp>(op)) {
      SignaturePlan plan = pickPlan(op->getOperandTypes());
      rewriter.setInsertionPoint(op);
      op->setOperands(plan.send(rewriter, op->getLoc(), op->getOperands()));
    } else if (choices.chance(60)) {
      Block *block = op->getBlock();
      (void)expandBlock(rewriter, block, pickPlan(block->getArgumentTypes()));
    } else {
      (void)expandTerminator(rewriter, op, pickPlan(op->getOperandTypes()));
    }
  }

  ModuleOp module;
  IRRewriter rewriter;
  gen::Choices choices;
  ExpansionPolicy policy;
};

struct ExpandPass : PassWrapper<ExpandPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandPass)

  StringRef getArgument() const override { return "scn-expand"; }
  StringRef getDescription() const override {
    return "Expand tuples by local rewrites, in a seeded order";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ScnDialect>();
  }

  void runOnOperation() override {
    auto fields =
        getOperation()->getAttrOfType<DictionaryAttr>("scn.expansion");
    auto version = fields ? fields.getAs<IntegerAttr>("version") : nullptr;
    auto seed = fields ? fields.getAs<IntegerAttr>("seed") : nullptr;
    if (!version || version.getValue() != 1 || !seed) {
      emitError(getOperation().getLoc())
          << "expected 'scn.expansion = {version = 1, seed = N}'";
      return signalPassFailure();
    }
    // After a bad step the pass succeeds, so that `valid` gets to judge it.
    Expander expander(getOperation(), seed.getValue().getLimitedValue());
    auto convert = fields.getAs<BoolAttr>("then_convert");
    if (expander.stepsLeaveValidIR() && convert && convert.getValue() &&
        failed(expander.convertRest()))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createExpandPass() {
  return std::make_unique<ExpandPass>();
}

} // namespace plumb::scn
