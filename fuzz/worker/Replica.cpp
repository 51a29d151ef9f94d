// Gets into a watched command at PassManager::run.
//
// The process runs its pipeline as it always would. Just before, it forks a
// *replica*, which is a worker whose one case is that pipeline on that IR. So
// nothing that the probe does can change what the command does.
#include "fuzz/protocol/Channel.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/PassInputs.h"
#include "fuzz/worker/Sandbox.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "probe/hooks/Hooks.h"
#include "probe/hooks/Interpose.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/SaveAndRestore.h"

#include <condition_variable>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {

static bool isReplica = false;

/// Whether `same-result` could run it. To find that out by trying would cost a
/// compiler with a dialect of its own more than all other checks together.
static bool hasOnlyCommonOps(FunctionOpInterface function) {
  unsigned ops = 0;
  WalkResult walk = function.getFunctionBody().walk([&](Operation *op) {
    ++ops;
    return llvm::is_contained({"affine", "arith", "bufferization", "builtin",
                               "cf", "complex", "func", "index", "linalg",
                               "llvm", "math", "memref", "scf", "tensor", "ub",
                               "vector"},
                              op->getName().getDialectNamespace())
               ? WalkResult::advance()
               : WalkResult::interrupt();
  });
  return ops > 1 && !walk.wasInterrupted();
}

static Pipeline describe(PassManager &passes, Operation *root) {
  Pipeline pipeline{flagFor(passes, root)};
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    ++pipeline.ops;
    if (pipeline.start.file.empty())
      pipeline.start = positionOf(op->getLoc());
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      pipeline.mayHaveSemantics |= hasOnlyCommonOps(function);
  });
  return pipeline;
}

/// The paths lead to the supervisor's files for the `Activity` and for standard
/// error.
[[noreturn]] static void becomeReplica(LivePipeline live, int channel,
                                       const std::string &activityPath,
                                       const std::string &outputPath) {
  isReplica = true;
  prctl(PR_SET_NAME, session::replicaName);
  detachFromCommand({channel, live.original});
  dup2(open(outputPath.c_str(), O_WRONLY | O_APPEND), STDERR_FILENO);
  Activity *activity = mapActivity(open(activityPath.c_str(), O_RDWR));
  if (!activity || !confine())
    _exit(EXIT_FAILURE);

  MLIRContext *context = live.root->getContext();
  // A thread that was making a type or an attribute has left its lock behind.
  for (StorageUniquer *uniquer :
       {&context->getAffineUniquer(), &context->getAttributeUniquer(),
        &context->getTypeUniquer()})
    uniquer->disableMultithreading();
  context->printOpOnDiagnostic(false);
  context->registerActionHandler(nullptr);
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  MlirOptMainConfig config;
  // No pass is to blame for an input that is invalid.
  config.verifyPasses(hasVerifier(live.passes) && succeeded(verify(live.root)));
  DialectRegistry none;
  answerRequests({none, config, *activity, &live}, channel,
                 describe(live.passes, live.root));
  _exit(0);
}

namespace {
/// The pipelines that the threads of this process are running. A fork copies
/// the locks that another one holds, and the data that it has half changed.
class Pipelines {
public:
  /// Calls `fork` once no other is running. False if `root` is part of the IR
  /// of another, whose replica then runs this one too.
  bool begin(Operation *root, function_ref<void()> fork) {
    std::unique_lock lock(mutex);
    if (llvm::any_of(roots,
                     [&](Operation *other) { return other->isAncestor(root); }))
      return false;
    // A pass of the other may be waiting for this one.
    isStuck = isStuck || !ended.wait_for(lock, std::chrono::seconds(5),
                                         [&] { return roots.empty(); });
    fork();
    roots.push_back(root);
    return true;
  }
  void end(Operation *root) {
    std::scoped_lock lock(mutex);
    llvm::erase(roots, root);
    isStuck &= !roots.empty();
    ended.notify_all();
  }

private:
  std::mutex mutex;
  std::condition_variable ended;
  std::vector<Operation *> roots;
  bool isStuck = false;
};
} // namespace

/// Returns the socket on which the replica learns how this run ends, or -1.
static int forkReplica(PassManager &passes, Operation *root, StringRef folder) {
  int channel = connectTo((folder + session::socket).str());
  // The two paths come once a job is free, which bounds the number of replicas.
  std::optional<std::string> activity = receive<std::string>(channel),
                             output = receive<std::string>(channel);
  std::array ends{-1, -1};
  if (activity && output &&
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) {
    // The replica is a grandchild, so that this process never waits for it.
    pid_t child = fork(), forker = getpid();
    if (child == 0 && fork() == 0) {
      // Once it has been handed to the supervisor, it can die with that.
      while (getppid() == forker)
        sched_yield();
      dieWithParent();
      becomeReplica({passes, root, ends[1]}, channel, *activity, *output);
    }
    if (child == 0)
      _exit(0);
    if (child > 0)
      llvm::sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
    close(ends[1]);
  }
  close(channel);
  return ends[0];
}

PLUMB_INTERPOSE(LogicalResult, runPasses, PLUMB_RUN_PASSES, PassManager *passes,
                Operation *root) {
  // The replica of a pipeline also runs those that its passes start.
  static thread_local bool isNested = false;
  const session::Membership *member = findSession();
  if (!member || isReplica || isNested || passes->empty() ||
      member->hasPreloadedProbe != (StringRef(PLUMB_WAY_IN) == "preloaded"))
    return runPassesNext()(passes, root);
  llvm::SaveAndRestore nested(isNested, true);
  static Pipelines running;
  int replica = -1;
  if (!running.begin(
          root, [&] { replica = forkReplica(*passes, root, member->folder); }))
    return runPassesNext()(passes, root);
  LogicalResult result = runPassesNext()(passes, root);
  running.end(root);
  RealRun real = succeeded(result) ? RealRun::Succeeded : RealRun::Failed;
  ::send(replica, &real, sizeof real, MSG_NOSIGNAL);
  close(replica);
  return result;
}

/// A replica has none of the pool's threads, and to turn threading off would
/// wait for them.
PLUMB_INTERPOSE(bool, isThreaded, PLUMB_IS_THREADED, MLIRContext *context) {
  return !isReplica && isThreadedNext()(context);
}

} // namespace plumb
