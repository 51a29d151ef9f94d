// --lower-pair: each pair becomes its two elements.
#include "Pair.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace pair {
namespace {

struct LowerMake : OpConversionPattern<MakeOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult
  matchAndRewrite(MakeOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!op.getFirst().getType().isIntOrFloat())
      return rewriter.notifyMatchFailure(op, "the elements are no numbers");
    SmallVector<Value> parts{adaptor.getFirst()[0], adaptor.getSecond()[0]};
    rewriter.replaceOpWithMultiple(op, {parts});
    return success();
  }
};

struct LowerSplit : OpConversionPattern<SplitOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult
  matchAndRewrite(SplitOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOp(op, adaptor.getInput());
    return success();
  }
};

struct LowerAdd : OpConversionPattern<AddOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult
  matchAndRewrite(AddOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!op.getType().getElement().isSignlessInteger())
      return rewriter.notifyMatchFailure(op, "only integers can be added");
    SmallVector<Value> sums;
    for (auto [lhs, rhs] : llvm::zip(adaptor.getLhs(), adaptor.getRhs()))
      sums.push_back(arith::AddIOp::create(rewriter, op.getLoc(), lhs, rhs));
    rewriter.replaceOpWithMultiple(op, {sums});
    return success();
  }
};

/// This relies on rollback, where the addition cannot be lowered in its turn.
struct LowerDouble : OpRewritePattern<DoubleOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(DoubleOp op,
                                PatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<AddOp>(op, op.getType(), op.getInput(),
                                       op.getInput());
    return success();
  }
};

struct LowerPair : PassWrapper<LowerPair, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerPair)
  LowerPair() = default;
  LowerPair(const LowerPair &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "lower-pair"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerDialects(registry);
  }

  void runOnOperation() override {
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    converter.addConversion([](PairType type, SmallVectorImpl<Type> &parts) {
      if (!type.getElement().isIntOrFloat())
        return failure();
      parts.append(2, type.getElement());
      return success();
    });

    RewritePatternSet patterns(&getContext());
    patterns.add<LowerMake, LowerSplit, LowerAdd>(converter, &getContext());
    patterns.add<LowerDouble>(&getContext());
    populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
    populateCallOpTypeConversionPattern(patterns, converter);
    populateReturnOpTypeConversionPattern(patterns, converter);
    if (!bug.empty() && failed(addBug(bug, converter, patterns))) {
      getOperation().emitError("there is no bug called ") << bug.getValue();
      return signalPassFailure();
    }

    ConversionTarget target(getContext());
    target.addIllegalDialect<PairDialect>();
    target.addLegalDialect<arith::ArithDialect>();
    target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
      return converter.isSignatureLegal(op.getFunctionType());
    });
    target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(
        [&](Operation *op) { return converter.isLegal(op); });
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }

  Option<std::string> bug{*this, "bug",
                          llvm::cl::desc("Plant one of those in Bugs.cpp")};
};

} // namespace

void registerLowering() { PassRegistration<LowerPair>(); }

} // namespace pair
