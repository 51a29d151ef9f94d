#include "probe/hooks/Canary.h"

#include "compat/Diagnostics.h"
#include "compat/Engine.h"
#include "compat/Release.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "probe/hooks/Hooks.h"

namespace plumb {
namespace {

/// Counts the hooks that fire. Where it can, it keeps a call from the driver,
/// which may be the very thing that is broken.
class Canary : public HookTarget {
public:
  Canary() { context.allowUnregisteredDialects(); }

  WorkingHooks run() {
    ScopedDiagnosticHandler handler(
        &context, [&](Diagnostic &error) { lastError = error.str(); });
    // With bad options the engine would not get as far as the pattern.
    compat::EngineOptions none("");
    module = ModuleOp::create(builder.getUnknownLoc());
    builder.setInsertionPointToEnd(module->getBody());
    return {tryConversions(), tryLifetimes(), tryPattern(),
            tryErasures(),    tryRewriting(), tryErrors()};
  }

private:
  struct Pattern : ConversionPattern {
    explicit Pattern(Canary &canary)
        : ConversionPattern("canary.root", 1, &canary.context), canary(canary) {
    }
    using ConversionPattern::matchAndRewrite;
    LogicalResult
    matchAndRewrite(Operation *op, ArrayRef<Value>,
                    ConversionPatternRewriter &rewriter) const override {
      hookVirtualCalls(rewriter);
      canary.sawRewriter = canary.tryRewriter(op, rewriter);
      return failure();
    }
    Canary &canary;
  };

  /// Leaves a user with a value of another type, and no way to cast it.
  struct Retype : RewritePattern {
    explicit Retype(MLIRContext *context)
        : RewritePattern("canary.old", 1, context) {}
    LogicalResult matchAndRewrite(Operation *op,
                                  PatternRewriter &rewriter) const override {
      rewriter.replaceOp(
          op, rewriter.create(OperationState(op->getLoc(), "canary.new", {},
                                             rewriter.getI8Type())));
      return success();
    }
  };

  LogicalResult runConversion(DriverCall, ConversionConfig config,
                              Driver driver) override {
    ++calls;
    return runsDriver ? driver(config) : success();
  }
  LogicalResult runRewriting(DriverCall, RewriterBase::Listener *,
                             Rewriting driver) override {
    ++calls;
    return runsGreedy ? driver(nullptr, /*extendsIterations=*/false)
                      : success();
  }
  LogicalResult runApplicator(PatternRewriter &, const Callbacks &callbacks,
                              Applicator applicator) override {
    sawApplicator = runsGreedy;
    return applicator(callbacks);
  }
  LogicalResult runFold(Operation *, const SmallVectorImpl<OpFoldResult> &,
                        function_ref<LogicalResult()>) override {
    sawFold = runsGreedy;
    return failure();
  }
  void willSimplifyRegions() override { sawSimplification = true; }
  void willBuild(const OpBuilder::Listener &) override {}
  void runErasure(RewriterBase &, OpOrBlock,
                  function_ref<void()> erase) override {
    ++calls;
    if (provokesErrors)
      erase();
  }
  bool followsPatterns() const override { return !provokesErrors; }
  void runEdit(const Edit &edit, function_ref<void()> call) override {
    using Kind = Edit::Kind;
    ++calls;
    if (!edit.endsOp() && !edit.replacesUses() &&
        edit.kind != Kind::EraseBlock && edit.kind != Kind::InlineBlock)
      call();
  }
  void useConverter(const TypeConverter *) override { sawPattern = true; }
  void joined(OpOrBlock) override { ++arrivals; }
  void willDestroy(OpOrBlock) override { ++destructions; }

  bool allFire(std::initializer_list<function_ref<void()>> tries) {
    return llvm::all_of(tries, [&](function_ref<void()> call) {
      unsigned before = calls;
      call();
      return calls != before;
    });
  }

  /// With a region of one block.
  Operation *create(StringRef name = "canary.op") {
    OperationState state(builder.getUnknownLoc(), name);
    state.addRegion()->push_back(new Block);
    return builder.create(state);
  }
  static Block *blockOf(Operation *op) { return &op->getRegion(0).front(); }

  bool tryConversions() {
    ConversionTarget target(context);
    FrozenRewritePatternSet none;
    Operation *op = *module;
    ArrayRef<Operation *> ops(op);
    return allFire({[&] { (void)applyPartialConversion(op, target, none); },
                    [&] { (void)applyPartialConversion(ops, target, none); },
                    [&] { (void)applyFullConversion(op, target, none); },
                    [&] { (void)applyFullConversion(ops, target, none); },
                    [&] { (void)applyAnalysisConversion(op, target, none); },
                    [&] { (void)applyAnalysisConversion(ops, target, none); }});
  }

  bool tryLifetimes() {
    arrivals = destructions = 0;
    create()->erase();
    module->getBody()->getOperations().erase(create());
    Operation *detached = create();
    blockOf(detached)->erase();
    detached->remove();
    detached->destroy();
    // Here MLIR's own code destroys what is nested.
    Operation *outer = create(), *inner = create();
    inner->moveBefore(blockOf(outer), blockOf(outer)->end());
    outer->erase();
    constexpr unsigned opsAndBlocks = 10;
    return arrivals == opsAndBlocks && destructions == opsAndBlocks;
  }

  bool tryRewriter(Operation *op, ConversionPatternRewriter &rewriter) {
    Block *block = blockOf(op);
    Region *region = block->getParent();
    Operation *other = op->getNextNode();
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    TypeConverter::SignatureConversion signature(0);
    BlockArgument from = blockOf(other)->getArgument(0),
                  to = blockOf(other)->getArgument(1);
    // The class is final, so a call on it is direct. One on its base is not.
    RewriterBase *volatile base = &rewriter;
    auto tryVirtual = [&](auto &self) {
      return allFire({[&] { self.startOpModification(op); },
                      [&] { self.cancelOpModification(op); },
                      [&] { self.startOpModification(op); },
                      [&] { self.finalizeOpModification(op); },
                      [&] { self.replaceOp(op, ValueRange()); },
                      [&] { self.replaceOp(op, other); },
                      [&] { self.eraseOp(op); },
                      [&] { self.eraseBlock(block); },
                      [&] { self.inlineBlockBefore(block, other); }});
    };
    return sawPattern && tryVirtual(rewriter) && tryVirtual(*base) &&
           allFire({
               [&] { rewriter.applySignatureConversion(block, signature); },
               [&] { (void)rewriter.convertRegionTypes(region, converter); },
               [&] {
                 rewriter.replaceOpWithMultiple(
                     op, SmallVector<SmallVector<Value>>());
               },
#if PLUMB_REWRITER_LEGALIZES
               [&] { rewriter.replaceAllUsesWith(from, to); },
               [&] { base->replaceAllUsesWith(from, to); },
               [&] {
                 rewriter.replaceUsesWithIf(from, to,
                                            [](OpOperand &) { return true; });
               },
               [&] { (void)rewriter.legalize(other); },
               [&] { (void)rewriter.legalize(&other->getRegion(0)); },
#else
               [&] { rewriter.replaceUsesOfBlockArgument(from, to); },
#endif
           });
  }

  bool tryPattern() {
    create("canary.root");
    Block *spare = blockOf(create());
    for (int count = 0; count < 2; ++count)
      spare->addArgument(builder.getI1Type(), builder.getUnknownLoc());
    RewritePatternSet patterns(&context);
    patterns.add(std::make_unique<Pattern>(*this));
    runsDriver = true;
    (void)applyPartialConversion(
        module->getOperation(), ConversionTarget(context), std::move(patterns));
    return sawRewriter;
  }

  bool tryErasures() {
    IRRewriter rewriter(&context);
    RewriterBase *volatile base = &rewriter;
    return allFire({[&] { base->eraseOp(create()); },
                    [&] { base->eraseBlock(blockOf(create())); },
                    [&] {
                      (void)applyPatternsGreedily(module->getBodyRegion(),
                                                  FrozenRewritePatternSet());
                    }});
  }

  bool tryRewriting() {
    FrozenRewritePatternSet none;
    module = ModuleOp::create(builder.getUnknownLoc());
    builder.setInsertionPointToEnd(module->getBody());
    Operation *op =
        builder.create(OperationState(module->getLoc(), "canary.op"));
    bool sawEntries = allFire({[&] { (void)applyOpPatternsGreedily(op, none); },
                               [&] { walkAndApplyPatterns(*module, none); }});
    // The calls within the greedy driver are MLIR's own.
    runsGreedy = true;
    (void)applyPatternsGreedily(module->getBodyRegion(), none);
    return sawEntries && sawApplicator && sawFold && sawSimplification;
  }

  bool tryErrors() {
    provokesErrors = true;
    Operation *old = builder.create(OperationState(
        module->getLoc(), "canary.old", {}, builder.getI1Type()));
    builder.create(
        OperationState(module->getLoc(), "canary.user", old->getResults(), {}));
    ConversionTarget target(context);
    target.markUnknownOpDynamicallyLegal(
        [&](Operation *op) { return op != old; });
    auto errorWith = [&](RewritePatternSet patterns) -> StringRef {
      lastError.clear();
      (void)applyPartialConversion(module->getOperation(), target,
                                   std::move(patterns));
      return lastError;
    };
    return compat::illegalOpIn(errorWith(RewritePatternSet(&context))) ==
               "canary.old" &&
           compat::unbuiltCastIn(errorWith(RewritePatternSet(
               &context, std::make_unique<Retype>(&context)))) == "i1";
  }

  std::string lastError;
  bool provokesErrors = false, runsGreedy = false, sawApplicator = false,
       sawFold = false, sawSimplification = false;
  unsigned calls = 0, arrivals = 0, destructions = 0;
  bool runsDriver = false, sawPattern = false, sawRewriter = false;
  MLIRContext context{MLIRContext::Threading::DISABLED};
  OpBuilder builder{&context};
  OwningOpRef<ModuleOp> module;
};

} // namespace

const WorkingHooks &workingHooks() {
  static const WorkingHooks hooks = Canary().run();
  return hooks;
}

} // namespace plumb
