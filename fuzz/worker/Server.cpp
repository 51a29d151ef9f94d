#include "fuzz/worker/Server.h"

#include "compat/Release.h"
#include "fuzz/protocol/Channel.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/Scenarios.h"
#include "probe/hooks/Interpose.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <link.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {
using namespace mlir;

[[noreturn]] static void runCases(const Handler &handle, int channel,
                                  Activity &activity) {
  pid_t self = getpid();
  bool connected = send<Reply>(channel, ChildStarted{self});
  while (std::optional<TimedRequest> timed =
             connected ? receive<TimedRequest>(channel) : std::nullopt) {
    if (std::holds_alternative<RetireRequest>(timed->request)) {
      kill(getppid(), retiringSignal());
      break;
    }
    activity.process = self;
    limitCpuTime(timed->cpuSeconds);
    Reply reply = handle(*timed);
    limitCpuTime(0);
    connected = send(channel, reply);
  }
  _exit(0);
}

/// Cases run in a child. When that dies, a fork is far quicker than a new tool.
void answerRequests(const Host &host, int channel, Pipeline pipeline) {
  // If this were ignored, nothing would tell how a child has ended.
  std::signal(SIGCHLD, SIG_DFL);
  // A pass may start other programs.
  unsetenv("LD_PRELOAD");
  Handler handler = makeHandler(host);
  bool connected =
      send(channel, protocolName()) &&
      send(channel, Greeting{isEngineLoaded(),
                             llvm::sys::fs::getMainExecutable(nullptr, nullptr),
                             getpid(), StringRef(PLUMB_WAY_IN) == "linked",
                             compat::release, &isRestartable && isRestartable(),
                             std::move(pipeline)});
  while (connected) {
    pid_t child = fork();
    if (child == 0) {
      prepareToDie(host.activity);
      runCases(handler, channel, host.activity);
    }
    ChildEnded ended{};
    connected = child > 0 &&
                llvm::sys::RetryAfterSignal(-1, waitpid, child,
                                            &ended.waitStatus, 0) == child &&
                send<Reply>(channel, ended);
  }
}

Activity *mapActivity(int fd) {
  void *shared = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE,
                      MAP_SHARED, fd, 0);
  return shared == MAP_FAILED ? nullptr : static_cast<Activity *>(shared);
}

const session::Membership *findSession() {
  static const void *found = dlsym(RTLD_DEFAULT, session::symbol);
  return static_cast<const session::Membership *>(found);
}

static bool isWorker() {
  return StringRef(getenv(workerVariable)) == PLUMB_WAY_IN;
}

/// A preloaded probe brings its own MLIR along, which need not be the tool's.
static bool hasTwoMlirs() {
  int count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *counter) {
        *static_cast<int *>(counter) +=
            StringRef(library->dlpi_name).contains("/libMLIR.so");
        return 0;
      },
      &count);
  return count > 1;
}

static LogicalResult serve(DialectRegistry &registry,
                           const MlirOptMainConfig &config,
                           StringRef input = "-") {
  if (input != "-") {
    llvm::errs() << "'" << input << "' is not a pass flag\n";
    return failure();
  }
  if (&fuzzTool)
    return fuzzTool(registry, config);
  Activity *activity = mapActivity(activityFd);
  if (!activity)
    return failure();
  dieWithParent();
  answerRequests({registry, config, *activity}, channelFd);
  return success();
}

/// Adds what we bring to the tool, and says whether it is to serve.
static bool enter(DialectRegistry &registry) {
  if (isWorker() && hasTwoMlirs())
    _exit(EXIT_FAILURE);
  registerScenarioDialect(registry);
  return isWorker() || &fuzzTool;
}

PLUMB_INTERPOSE(LogicalResult, optMain, PLUMB_OPT_MAIN, int argc, char **argv,
                StringRef toolName, DialectRegistry &registry) {
  if (!enter(registry))
    return optMainNext()(argc, argv, toolName, registry);
  std::string input =
      registerAndParseCLIOptions(argc, argv, toolName, registry).first;
  return serve(registry, MlirOptMainConfig::createFromCLOptions(), input);
}

PLUMB_INTERPOSE(LogicalResult, optMainOnFiles, PLUMB_OPT_MAIN_ON_FILES,
                int argc, char **argv, StringRef input, StringRef output,
                DialectRegistry &registry) {
  if (!enter(registry))
    return optMainOnFilesNext()(argc, argv, input, output, registry);
  return serve(registry, MlirOptMainConfig::createFromCLOptions(), input);
}

PLUMB_INTERPOSE(LogicalResult, optMainOnBuffer, PLUMB_OPT_MAIN_ON_BUFFER,
                raw_ostream &output, std::unique_ptr<llvm::MemoryBuffer> buffer,
                DialectRegistry &registry, const MlirOptMainConfig &config) {
  if (!enter(registry))
    return optMainOnBufferNext()(output, std::move(buffer), registry, config);
  return serve(registry, config);
}

} // namespace plumb
