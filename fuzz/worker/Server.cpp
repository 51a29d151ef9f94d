#include "fuzz/worker/Server.h"

#include "fuzz/worker/Limits.h"
#include "generators/scenario/Dialect.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "properties/Interposers.h"
#include "llvm/Support/Errno.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using namespace mlir;

[[noreturn]] static void runCases(const Handler &handle) {
  bool connected = sendText(channelFd, std::to_string(getpid()));
  Request request;
  for (std::string text; connected && receive(channelFd, request, text);) {
    limitCpuTime(request.cpuSeconds);
    Outcome outcome = handle(request, text);
    limitCpuTime(0);
    connected = send(channelFd, outcome);
  }
  _exit(0);
}

/// Cases run in a child. When that dies, a fork is far quicker than a new tool.
static LogicalResult serve(function_ref<Handler(Activity &)> makeHandler) {
  void *shared = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE,
                      MAP_SHARED, activityFd, 0);
  if (shared == MAP_FAILED)
    return failure();
  dieWithParent();
  // A pass may start other programs.
  unsetenv("LD_PRELOAD");

  bool connected = sendText(channelFd, isEngineLoaded() ? "plumb" : "stock");
  while (connected) {
    pid_t child = fork();
    if (child == 0) {
      auto &activity = *static_cast<Activity *>(shared);
      prepareToDie(activity);
      runCases(makeHandler(activity));
    }
    Outcome death{Status::Died};
    connected = child > 0 &&
                llvm::sys::RetryAfterSignal(-1, waitpid, child,
                                            &death.waitStatus, 0) == child &&
                send(channelFd, death);
  }
  return success();
}

LogicalResult serveOrRun(int argc, char **argv, StringRef toolName,
                         DialectRegistry &registry,
                         function_ref<Handler(Activity &)> makeHandler) {
  scn::registerScenarios(registry);
  if (!getenv(workerVariable))
    return success(runOriginalOptMain(argc, argv, toolName, registry) == 0);

  std::string input =
      registerAndParseCLIOptions(argc, argv, toolName, registry).first;
  if (input != "-") {
    llvm::errs() << "'" << input << "' is not a pass flag\n";
    return failure();
  }
  return serve(makeHandler);
}

} // namespace plumb
