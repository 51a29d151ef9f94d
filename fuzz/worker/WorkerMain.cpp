// Takes an opt tool over at MlirOptMain, once it has registered its dialects
// and passes, and makes it serve a supervisor.
#include "fuzz/worker/CaseRunner.h"
#include "fuzz/worker/Limits.h"
#include "generators/scenario/Dialect.h"
#include "properties/Interposers.h"

#include <sys/mman.h>

using namespace plumb;

static LogicalResult serve(DialectRegistry &registry) {
  void *shared = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE,
                      MAP_SHARED, activityFd, 0);
  if (shared == MAP_FAILED)
    return failure();
  auto &activity = *static_cast<Activity *>(shared);
  prepareToDie(activity);
  // A pass may start other programs.
  unsetenv("LD_PRELOAD");

  CaseRunner runner(registry, activity);
  bool connected = sendText(channelFd, isEngineLoaded() ? "plumb" : "stock");
  for (Request request; connected && receive(channelFd, request);) {
    std::optional<std::string> text = receiveText(channelFd);
    if (!text)
      break;
    limitCpuTime(request.cpuSeconds);
    Outcome outcome = runner.run(request, *text);
    limitCpuTime(0);
    connected = send(channelFd, outcome);
  }
  return success();
}

LogicalResult mlir::MlirOptMain(int argc, char **argv, StringRef toolName,
                                DialectRegistry &registry) {
  scn::registerScenarios(registry);
  if (!getenv(workerVariable))
    return success(runOriginalOptMain(argc, argv, toolName, registry) == 0);

  std::string input =
      registerAndParseCLIOptions(argc, argv, toolName, registry).first;
  if (input != "-") {
    llvm::errs() << "'" << input << "' is not a pass flag\n";
    return failure();
  }
  return serve(registry);
}
