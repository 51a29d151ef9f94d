// The functions of MLIR's that the probe stands in front of.
//
// This file is compiled, but never linked. cmake/name-hooks.sh reads from its
// object how the tool's compiler and MLIR spell each function's symbol.
#include "compat/Release.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/Support/MemoryBuffer.h"

// The destructor of a pass manager needs this to be complete.
class mlir::detail::PassCrashReproducerGenerator {};

// A tool need not have the transform dialect, or its headers. A symbol depends
// only on these names.
namespace mlir::transform {
class TransformOpInterface {};
struct TransformState {
  void applyTransform(TransformOpInterface);
};
} // namespace mlir::transform

using namespace mlir;
using Patterns = const FrozenRewritePatternSet &;
using Rewriter = ConversionPatternRewriter;
using Signature = TypeConverter::SignatureConversion;

/// The function's section tells the script which macro to define.
#define HOOKED(macro, ...)                                                     \
  __attribute__((section("PLUMB_" #macro))) __VA_ARGS__ { __builtin_trap(); }

// clang-format off
// NOLINTBEGIN(performance-unnecessary-value-param): MLIR declares these.
HOOKED(OPT_MAIN, LogicalResult mlir::MlirOptMain(int, char **, StringRef, DialectRegistry &))
HOOKED(OPT_MAIN_ON_FILES, LogicalResult mlir::MlirOptMain(int, char **, StringRef, StringRef, DialectRegistry &))
HOOKED(OPT_MAIN_ON_BUFFER, LogicalResult mlir::MlirOptMain(raw_ostream &, std::unique_ptr<llvm::MemoryBuffer>, DialectRegistry &, const MlirOptMainConfig &))

HOOKED(RUN_PASSES, LogicalResult PassManager::run(Operation *))
HOOKED(ENABLE_VERIFIER, void PassManager::enableVerifier(bool))
HOOKED(PASSES_DESTRUCTOR, PassManager::~PassManager())
HOOKED(IS_THREADED, bool MLIRContext::isMultithreadingEnabled())

HOOKED(PARTIAL,  LogicalResult mlir::applyPartialConversion(ArrayRef<Operation *>, const ConversionTarget &, Patterns, ConversionConfig))
HOOKED(PARTIAL_ON_OP, LogicalResult mlir::applyPartialConversion(Operation *, const ConversionTarget &, Patterns, ConversionConfig))
HOOKED(FULL, LogicalResult mlir::applyFullConversion(ArrayRef<Operation *>, const ConversionTarget &, Patterns, ConversionConfig))
HOOKED(FULL_ON_OP, LogicalResult mlir::applyFullConversion(Operation *, const ConversionTarget &, Patterns, ConversionConfig))
HOOKED(ANALYSIS, LogicalResult mlir::applyAnalysisConversion(ArrayRef<Operation *>, ConversionTarget &, Patterns, ConversionConfig))
HOOKED(ANALYSIS_ON_OP, LogicalResult mlir::applyAnalysisConversion(Operation *, ConversionTarget &, Patterns, ConversionConfig))
HOOKED(GREEDY, LogicalResult mlir::applyPatternsGreedily(Region &, Patterns, GreedyRewriteConfig, bool *))
HOOKED(FOLD, LogicalResult Operation::fold(SmallVectorImpl<OpFoldResult> &))
HOOKED(FOLD_WITH_OPERANDS, LogicalResult Operation::fold(ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &))
HOOKED(GREEDY_ON_OPS, LogicalResult mlir::applyOpPatternsGreedily(ArrayRef<Operation *>, Patterns, GreedyRewriteConfig, bool *, bool *))
HOOKED(WALK, void mlir::walkAndApplyPatterns(Operation *, Patterns, RewriterBase::Listener *))
HOOKED(APPLICATOR, LogicalResult PatternApplicator::matchAndRewrite(Operation *, PatternRewriter &, function_ref<bool(const Pattern &)>, function_ref<void(const Pattern &)>, function_ref<LogicalResult(const Pattern &)>))
HOOKED(SIMPLIFY_REGIONS, LogicalResult mlir::simplifyRegions(RewriterBase &, MutableArrayRef<Region>, bool))
HOOKED(APPLY_TRANSFORM, void transform::TransformState::applyTransform(TransformOpInterface))
HOOKED(PLAIN_ERASE_OP, void RewriterBase::eraseOp(Operation *))
HOOKED(PLAIN_ERASE_BLOCK, void RewriterBase::eraseBlock(Block *))

HOOKED(BUILD_OP, Operation *OpBuilder::create(const OperationState &))
HOOKED(OP_DESTRUCTOR, Operation::~Operation())
HOOKED(BLOCK_DESTRUCTOR, Block::~Block())
HOOKED(OP_ERASE, void Operation::erase())
HOOKED(OP_DESTROY, void Operation::destroy())
HOOKED(OP_DELETE, void llvm::ilist_traits<Operation>::deleteNode(Operation *))
HOOKED(BLOCK_ERASE, void Block::erase())
HOOKED(OP_JOINS_BLOCK, void llvm::ilist_traits<Operation>::addNodeToList(Operation *))
HOOKED(BLOCK_JOINS_REGION, void llvm::ilist_traits<Block>::addNodeToList(Block *))

HOOKED(REGISTER_SINGLETON, void StorageUniquer::registerSingletonImpl(TypeID, function_ref<BaseStorage *(StorageAllocator &)>))

HOOKED(RUN_PATTERN, LogicalResult ConversionPattern::matchAndRewrite(Operation *, PatternRewriter &) const)
HOOKED(REPLACE_OP, void Rewriter::replaceOp(Operation *, ValueRange))
HOOKED(REPLACE_OP_BY_OP, void Rewriter::replaceOp(Operation *, Operation *))
HOOKED(REPLACE_OP_BY_MANY, void Rewriter::replaceOpWithMultiple(Operation *, SmallVector<SmallVector<Value>> &&))
HOOKED(ERASE_OP, void Rewriter::eraseOp(Operation *))
HOOKED(ERASE_BLOCK, void Rewriter::eraseBlock(Block *))
HOOKED(INLINE_BLOCK, void Rewriter::inlineBlockBefore(Block *, Block *, Block::iterator, ValueRange))
HOOKED(CONVERT_BLOCK, Block *Rewriter::applySignatureConversion(Block *, Signature &, const TypeConverter *))
HOOKED(CONVERT_REGION, FailureOr<Block *> Rewriter::convertRegionTypes(Region *, const TypeConverter &, Signature *))
HOOKED(START_MODIFICATION, void Rewriter::startOpModification(Operation *))
HOOKED(FINISH_MODIFICATION, void Rewriter::finalizeOpModification(Operation *))
HOOKED(CANCEL_MODIFICATION, void Rewriter::cancelOpModification(Operation *))
#if PLUMB_REWRITER_LEGALIZES
HOOKED(REPLACE_USES, void Rewriter::replaceAllUsesWith(Value, ValueRange))
HOOKED(REPLACE_USES_IF, void Rewriter::replaceUsesWithIf(Value, ValueRange, function_ref<bool(OpOperand &)>, bool *))
HOOKED(LEGALIZE_OP, LogicalResult Rewriter::legalize(Operation *))
HOOKED(LEGALIZE_REGION, LogicalResult Rewriter::legalize(Region *))
#else
HOOKED(REPLACE_ARGUMENT, void Rewriter::replaceUsesOfBlockArgument(BlockArgument, ValueRange))
#endif
// NOLINTEND(performance-unnecessary-value-param)
// clang-format on
