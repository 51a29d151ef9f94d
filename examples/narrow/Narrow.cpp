// --narrow: for a machine with few instructions. An i64 becomes two i32, and
// there is no subtraction or unsigned minimum.
//
// --narrow=bug=NAME plants a miscompile, which no verifier can see.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::arith;

namespace {

enum class Bug : uint8_t {
  None,
  SwappedOperands,
  SignedForUnsigned,
  WrongOrder
};

template <typename Op>
struct Lowering : OpConversionPattern<Op> {
  Lowering(const TypeConverter &converter, MLIRContext *context, Bug bug)
      : OpConversionPattern<Op>(converter, context), bug(bug) {}
  Bug bug;
};

/// a - b is a + -1 * b.
struct LowerSubtraction : Lowering<SubIOp> {
  using Lowering::Lowering;
  LogicalResult
  matchAndRewrite(SubIOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Value left = adaptor.getLhs(), right = adaptor.getRhs();
    if (bug == Bug::SwappedOperands)
      std::swap(left, right);
    Value minusOne = ConstantOp::create(
        rewriter, op.getLoc(), rewriter.getIntegerAttr(op.getType(), -1));
    rewriter.replaceOpWithNewOp<AddIOp>(
        op, left, MulIOp::create(rewriter, op.getLoc(), minusOne, right));
    return success();
  }
};

struct LowerMinimum : Lowering<MinUIOp> {
  using Lowering::Lowering;
  LogicalResult
  matchAndRewrite(MinUIOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Value isLess = CmpIOp::create(
        rewriter, op.getLoc(),
        bug == Bug::SignedForUnsigned ? CmpIPredicate::slt : CmpIPredicate::ult,
        adaptor.getLhs(), adaptor.getRhs());
    rewriter.replaceOpWithNewOp<SelectOp>(op, isLess, adaptor.getLhs(),
                                          adaptor.getRhs());
    return success();
  }
};

/// The low half comes first.
struct LowerWideAddition : Lowering<AddIOp> {
  using Lowering::Lowering;
  LogicalResult
  matchAndRewrite(AddIOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Location loc = op.getLoc();
    ValueRange left = adaptor.getLhs(), right = adaptor.getRhs();
    auto low = AddUIExtendedOp::create(rewriter, loc, left[0], right[0]);
    Value carry = ExtUIOp::create(rewriter, loc, rewriter.getI32Type(),
                                  low.getOverflow());
    Value high = AddIOp::create(
        rewriter, loc, AddIOp::create(rewriter, loc, left[1], right[1]), carry);
    SmallVector<Value> halves{low.getSum(), high};
    if (bug == Bug::WrongOrder)
      std::swap(halves[0], halves[1]);
    rewriter.replaceOpWithMultiple(op, {halves});
    return success();
  }
};

Value join(OpBuilder &builder, Type wide, ValueRange halves, Location loc) {
  Value low = ExtUIOp::create(builder, loc, wide, halves[0]);
  Value high = ExtUIOp::create(builder, loc, wide, halves[1]);
  Value shift = ConstantOp::create(builder, loc, builder.getI64IntegerAttr(32));
  return OrIOp::create(builder, loc, low,
                       ShLIOp::create(builder, loc, high, shift));
}

SmallVector<Value> split(OpBuilder &builder, TypeRange halves, ValueRange wide,
                         Location loc) {
  Value shift = ConstantOp::create(builder, loc, builder.getI64IntegerAttr(32));
  Value high = ShRUIOp::create(builder, loc, wide[0], shift);
  return {TruncIOp::create(builder, loc, halves[0], wide[0]),
          TruncIOp::create(builder, loc, halves[1], high)};
}

struct NarrowPass : PassWrapper<NarrowPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NarrowPass)
  NarrowPass() = default;
  NarrowPass(const NarrowPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "narrow"; }

  void runOnOperation() override {
    TypeConverter converter;
    converter.addConversion([](Type type, SmallVectorImpl<Type> &parts) {
      if (type.isInteger(64))
        parts.append(2, IntegerType::get(type.getContext(), 32));
      else
        parts.push_back(type);
      return success();
    });
    converter.addSourceMaterialization(join);
    converter.addTargetMaterialization(split);

    ConversionTarget target(getContext());
    target.addLegalDialect<ArithDialect>();
    target.addDynamicallyLegalOp<SubIOp, MinUIOp>([](Operation *op) {
      return !op->getResult(0).getType().isInteger(32);
    });
    target.addDynamicallyLegalOp<AddIOp>(
        [](AddIOp op) { return !op.getType().isInteger(64); });
    RewritePatternSet patterns(&getContext());
    patterns.add<LowerSubtraction, LowerMinimum, LowerWideAddition>(
        converter, &getContext(), bug);
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }

  Option<Bug> bug{
      *this, "bug", llvm::cl::init(Bug::None),
      llvm::cl::values(
          clEnumValN(Bug::None, "none", ""),
          clEnumValN(Bug::SwappedOperands, "swapped-operands", ""),
          clEnumValN(Bug::SignedForUnsigned, "signed-for-unsigned", ""),
          clEnumValN(Bug::WrongOrder, "wrong-order", ""))};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "narrow", "1",
          [] { PassRegistration<NarrowPass>(); }};
}
