// The functions that start a conversion or reconcile casts.
#include "engine/api/RewriterImpl.h"
#include "engine/casts/CastReconciliation.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using plumb::engine::Mode;

namespace {
/// What MLIR's debugger and --log-actions-to see of a conversion.
struct ApplyConversionAction : tracing::ActionImpl<ApplyConversionAction> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ApplyConversionAction)
  using ActionImpl::ActionImpl;
  static constexpr StringLiteral tag = "apply-conversion";
  void print(raw_ostream &os) const override { os << tag; }
};
} // namespace

static LogicalResult apply(Mode mode, ArrayRef<Operation *> ops,
                           const ConversionTarget &target,
                           const FrozenRewritePatternSet &patterns,
                           const ConversionConfig &config) {
  if (ops.empty())
    return success();
  llvm::Expected<plumb::engine::Options> options =
      plumb::engine::Options::current();
  if (!options)
    return emitError(ops.front()->getLoc())
           << "PLUMB_ENGINE_OPTIONS: " << llvm::toString(options.takeError());

  MLIRContext *context = ops.front()->getContext();
  LogicalResult result = success();
  auto run = [&] {
    plumb::engine::Conversion conversion(context, mode, target, patterns,
                                         config, *options);
    result = OperationConverter{conversion}.run(ops);
  };
  context->executeAction<ApplyConversionAction>(run, SmallVector<IRUnit>(ops));
  return result;
}

/// The innermost op around or among `ops` that refers to no value outside.
static Operation *findClosedScope(ArrayRef<Operation *> ops) {
  Operation *scope = ops.front();
  auto isClosed = [&] {
    return scope->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           scope->getNumOperands() == 0 &&
           llvm::all_of(ops,
                        [&](Operation *op) { return scope->isAncestor(op); });
  };
  while (scope->getParentOp() && !isClosed())
    scope = scope->getParentOp();
  return scope;
}

/// Works on a copy, which is safe even with rollback off, and even from a
/// pattern that edits behind the rewriter's back.
static LogicalResult analyze(ArrayRef<Operation *> ops,
                             const ConversionTarget &target,
                             const FrozenRewritePatternSet &patterns,
                             ConversionConfig config) {
  if (ops.empty())
    return success();
  IRMapping copies;
  Block scratch;
  scratch.push_back(findClosedScope(ops)->clone(copies));
  auto roots = llvm::map_to_vector(
      ops, [&](Operation *op) { return copies.lookup(op); });

  DenseSet<Operation *> legalizableCopies;
  DenseSet<Operation *> *legalizable =
      std::exchange(config.legalizableOps, &legalizableCopies);
  LogicalResult result = apply(Mode::Analysis, roots, target, patterns, config);
  if (legalizable)
    for (auto [original, copy] : copies.getOperationMap())
      if (legalizableCopies.contains(copy))
        legalizable->insert(original);
  return result;
}

LogicalResult mlir::applyPartialConversion(
    ArrayRef<Operation *> ops, const ConversionTarget &target,
    const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return apply(Mode::Partial, ops, target, patterns, config);
}

LogicalResult
mlir::applyPartialConversion(Operation *op, const ConversionTarget &target,
                             const FrozenRewritePatternSet &patterns,
                             ConversionConfig config) {
  return apply(Mode::Partial, op, target, patterns, config);
}

LogicalResult mlir::applyFullConversion(ArrayRef<Operation *> ops,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return apply(Mode::Full, ops, target, patterns, config);
}

LogicalResult mlir::applyFullConversion(Operation *op,
                                        const ConversionTarget &target,
                                        const FrozenRewritePatternSet &patterns,
                                        ConversionConfig config) {
  return apply(Mode::Full, op, target, patterns, config);
}

LogicalResult mlir::applyAnalysisConversion(
    ArrayRef<Operation *> ops, ConversionTarget &target,
    const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return analyze(ops, target, patterns, config);
}

LogicalResult
mlir::applyAnalysisConversion(Operation *op, ConversionTarget &target,
                              const FrozenRewritePatternSet &patterns,
                              ConversionConfig config) {
  return analyze(op, target, patterns, config);
}

void mlir::reconcileUnrealizedCasts(
    ArrayRef<UnrealizedConversionCastOp> castOps,
    SmallVectorImpl<UnrealizedConversionCastOp> *remainingCastOps) {
  llvm::SetVector<Operation *> casts(castOps.begin(), castOps.end());
  auto replaceUses = [](Operation *cast, ValueRange values) {
    cast->replaceAllUsesWith(values);
  };
  auto erase = [](ArrayRef<Operation *> unneeded) {
    llvm::for_each(unneeded, std::mem_fn(&Operation::dropAllReferences));
    llvm::for_each(unneeded, std::mem_fn(&Operation::erase));
  };
  for (Operation *op :
       plumb::engine::reconcileCasts(casts.getArrayRef(), {replaceUses, erase}))
    if (remainingCastOps)
      remainingCastOps->push_back(cast<UnrealizedConversionCastOp>(op));
}

void mlir::reconcileUnrealizedCasts(
    const DenseSet<UnrealizedConversionCastOp> &castOps,
    SmallVectorImpl<UnrealizedConversionCastOp> *remainingCastOps) {
  reconcileUnrealizedCasts(ArrayRef(llvm::to_vector(castOps)),
                           remainingCastOps);
}
