// --faulty=fault=NAME: a pass with one planted fault, for each property to
// find.
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace mlir;

namespace {

void misuseMemory(Operation *op, StringRef fault) {
  // Through volatile pointers, so that the compiler keeps every access.
  auto *volatile cell = static_cast<Operation *volatile *>(malloc(64));
  auto *block = static_cast<void *>(const_cast<Operation **>(cell));
  if (fault != "uninitialised")
    cell[4] = op;
  if (fault.ends_with("-after-free"))
    free(std::exchange(block, nullptr));
  if (fault == "write-after-free")
    cell[4] = op;
  else
    cell[4]->setLoc(op->getLoc());
  free(block);
}

/// The first op in the module that has no region.
Operation *farthestFrom(Operation *op) {
  Operation *first = op->getParentOfType<ModuleOp>();
  while (first->getNumRegions() != 0)
    first = &first->getRegion(0).front().front();
  return first;
}

/// Converts "x.bad", and commits the fault on the way.
struct FaultyPattern : ConversionPattern {
  FaultyPattern(MLIRContext *context, StringRef fault)
      : ConversionPattern("x.bad", /*benefit=*/1, context), fault(fault) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value>,
                  ConversionPatternRewriter &rewriter) const override {

    if (fault == "crash")
      raise(SIGSEGV);
    if (fault == "sleep")
      pause();
    bool isAsInTests = op->getNumResults() == 1 && op->getResult(0).hasNUses(2);
    for (volatile bool spin = fault == "hang" ||
                              (fault == "hang-on-mutant" && !isAsInTests) ||
                              (fault == "hang-on-forty" &&
                               op->getBlock()->getOperations().size() >= 40);
         spin;)
      continue;
    if (fault.ends_with("-free") || fault == "uninitialised")
      misuseMemory(op, fault);
    if (fault == "hoist") {
      rewriter.moveOpBefore(op, op->getParentOp());
      rewriter.create(op->getLoc(), rewriter.getStringAttr("x.illegal"), {});
      return success();
    }
    if (fault == "scribble" || fault == "fail")
      return changeAndFail(op, rewriter);
    if (fault == "far")
      farthestFrom(op)->setAttr("changed", rewriter.getUnitAttr());
    if (fault == "unfinished")
      rewriter.startOpModification(op->getParentOp());
    if (fault == "late")
      rewriter.setInsertionPoint(op->getBlock()->getTerminator());
    OperationState state(op->getLoc(), "x.good", {}, op->getResultTypes());
    if (fault == "smuggle") {
      Block *body = new Block;
      state.addRegion()->push_back(body);
      body->push_back(Operation::create({op->getLoc(), "x.illegal"}));
    }
    Operation *replacement = rewriter.create(state);
    if (fault == "replace-twice")
      rewriter.replaceAllUsesWith(op->getResult(0), replacement->getResult(0));
    if (std::optional<int64_t> stamp = makeStamp(op))
      replacement->setAttr("stamp", rewriter.getIndexAttr(*stamp));
    rewriter.replaceOp(op, replacement);
    return success();
  }

  LogicalResult changeAndFail(Operation *op, RewriterBase &rewriter) const {
    auto change = [&] { op->setAttr("changed", rewriter.getUnitAttr()); };
    if (fault == "scribble")
      change();
    else
      rewriter.modifyOpInPlace(op, change);
    return failure();
  }

  /// Something that the output should not depend on, or else a lawful counter.
  std::optional<int64_t> makeStamp(Operation *op) const {
    static int64_t counter = 0;
    if (fault == "address")
      return reinterpret_cast<intptr_t>(op);
    if (fault == "threads")
      return op->getContext()->isMultithreadingEnabled();
    if (fault == "driver")
      return dlopen("libplumb-engine.so", RTLD_LAZY | RTLD_NOLOAD) != nullptr;
    return fault == "counter" ? std::optional(++counter) : std::nullopt;
  }

  StringRef fault;
};

/// The first byte of the file "shared", if there is one, mapped as the tool
/// starts.
void *const sharedByte = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED,
                              open("shared", O_RDWR), 0);

/// Leaves a mark in the files "shared" and "log", and reads back a temporary
/// file.
bool useFiles() {
  ++*static_cast<char *>(sharedByte);
  open_how how{O_WRONLY | O_APPEND | O_CREAT, 0666, 0};
  auto log =
      static_cast<int>(syscall(SYS_openat2, AT_FDCWD, "log", &how, sizeof how));
  llvm::raw_fd_ostream(log, /*shouldClose=*/true) << "ran\n";
  SmallString<128> path;
  int fd = -1;
  if (llvm::sys::fs::createTemporaryFile("faulty", "txt", fd, path))
    return false;
  llvm::raw_fd_ostream(fd, /*shouldClose=*/true) << "mine";
  auto text = llvm::MemoryBuffer::getFile(path);
  return !llvm::sys::fs::remove(path) && text && (*text)->getBuffer() == "mine";
}

struct FaultyPass : PassWrapper<FaultyPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPass)
  FaultyPass() = default;
  FaultyPass(const FaultyPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "faulty"; }

  void runOnOperation() override {
    if (fault == "silent" || (fault == "files" && !useFiles()) ||
        (fault == "socket" && socket(AF_UNIX, SOCK_STREAM, 0) < 0))
      return signalPassFailure();
    if (fault == "destroy" || fault == "retype") {
      getOperation().walk([&](Operation *op) {
        if (op->getName().getStringRef() != "x.bad")
          return;
        if (fault == "destroy")
          op->erase();
        else
          op->getResult(0).setType(NoneType::get(&getContext()));
      });
      return;
    }
    RewritePatternSet patterns(&getContext());
    patterns.add<FaultyPattern>(&getContext(), fault);
    ConversionTarget target(getContext());
    target.addIllegalOp(OperationName("x.illegal", &getContext()));
    if (fault != "stuck")
      target.addLegalOp(OperationName("x.good", &getContext()));
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }

  Option<std::string> fault{*this, "fault"};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty", "1",
          [] { PassRegistration<FaultyPass>(); }};
}
