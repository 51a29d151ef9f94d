// A generated program, lowered by MLIR's passes and compiled.
#pragma once

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "test/support/ProgramTest.h"
#include "llvm/Support/TargetSelect.h"

namespace plumb::test {

/// The arguments of a program with `gen::Signature::Checksum`.
using Arguments = std::array<int32_t, 3>;

/// A fixture whose context can run any of MLIR's passes.
class LoweringTest : public ProgramTest {
protected:
  LoweringTest() {
    DialectRegistry registry;
    registerAllExtensions(registry);
    registerBuiltinDialectTranslation(registry);
    registerLLVMDialectTranslation(registry);
    context.appendDialectRegistry(registry);
    [[maybe_unused]] static bool isRegistered = [] {
      registerAllPasses();
      return !llvm::InitializeNativeTarget() &&
             !llvm::InitializeNativeTargetAsmPrinter();
    }();
  }

  /// The value of that variable of the environment, if it is set.
  static uint64_t countFrom(const char *variable, uint64_t usual) {
    llvm::to_integer(StringRef(getenv(variable)), usual);
    return usual;
  }
};

class CompiledProgram {
public:
  explicit CompiledProgram(ModuleOp module) : lowered(module.clone()) {
    lowerPacks();
    PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                       PassManager::Nesting::Implicit);
    if (failed(parsePassPipeline(
            "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith{"
            "include-apply-rescale},tosa-to-tensor),"
            "convert-elementwise-to-linalg,one-shot-bufferize{allow-return-"
            "allocs-from-loops},convert-linalg-to-loops,"
            "func.func(lower-vector-multi-reduction,lower-vector-mask),convert-"
            "vector-to-scf{full-unroll},expand-strided-metadata,affine-expand-"
            "index-ops,lower-affine,convert-scf-to-cf,convert-vector-to-llvm{"
            "force-32bit-vector-indices=0},"
            "convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts",
            passes)) ||
        failed(passes.run(*lowered)))
      return;
    ExecutionEngineOptions options;
    StringRef library = PLUMB_RUNNER_UTILS;
    options.sharedLibPaths = library;
    options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
    options.enableGDBNotificationListener =
        options.enablePerfNotificationListener = false;
    engine =
        llvm::expectedToOptional(ExecutionEngine::create(*lowered, options))
            .value_or(nullptr);
    if (engine)
      entry = llvm::expectedToOptional(engine->lookupPacked("main"))
                  .value_or(nullptr);
  }

  explicit operator bool() const { return entry != nullptr; }
  int32_t operator()(Arguments numbers) const {
    int32_t result = 0;
    std::array<void *, 4> pointers{numbers.data(), &numbers[1], &numbers[2],
                                   &result};
    entry(pointers.data());
    return result;
  }

  OwningOpRef<ModuleOp> lowered;

private:
  /// No pass does this.
  void lowerPacks() {
    IRRewriter rewriter(lowered->getContext());
    lowered->walk([&](Operation *op) {
      if (auto pack = dyn_cast<linalg::PackOp>(op))
        (void)linalg::lowerPack(rewriter, pack,
                                /*lowerPadLikeWithInsertSlice=*/false);
      else if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
        (void)linalg::lowerUnPack(rewriter, unpack,
                                  /*lowerUnpadLikeWithExtractSlice=*/false);
    });
  }

  std::unique_ptr<ExecutionEngine> engine;
  void (*entry)(void **) = nullptr;
};

} // namespace plumb::test
