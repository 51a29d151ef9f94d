// Lets a supervisor start the tool again with other flags. To load and link a
// tool takes longer than most tests do, so the process stops short of `main`,
// and runs that in a fork for each set of flags.
#include "fuzz/protocol/Channel.h"
#include "fuzz/worker/Server.h"
#include "probe/hooks/Interpose.h"
#include "llvm/Support/Errno.h"

#include <sys/wait.h>
#include <unistd.h>

namespace plumb {

using Main = int (*)(int, char **, char **);

static Main toolsMain = nullptr;

bool isRestartable() { return toolsMain != nullptr; }

static int runMainInForks(int argc, char **argv, char **) {
  // If this is a script, the program that it starts may get other flags.
  unsetenv(restartsVariable);
  std::string words;
  std::vector<char *> arguments(argv, argv + argc);
  std::signal(SIGCHLD, SIG_DFL);
  for (pid_t tool = fork(); tool != 0; tool = fork()) {
    int status = 0;
    bool hasRetired =
        tool > 0 &&
        llvm::sys::RetryAfterSignal(-1, waitpid, tool, &status, 0) == tool &&
        WIFSIGNALED(status) && WTERMSIG(status) == retiringSignal();
    words = hasRetired ? receive<std::string>(channelFd).value_or("") : "";
    if (words.empty())
      _exit(EXIT_FAILURE);
    arguments.clear();
    for (size_t at = 0; at < words.size(); at = words.find('\0', at) + 1)
      arguments.push_back(&words[at]);
  }
  argc = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  // The handlers that run at the exit may still look at the arguments.
  std::exit(toolsMain(argc, arguments.data(), environ));
}

PLUMB_INTERPOSE(int, startMain, "__libc_start_main", Main main, int argc,
                char **argv, void *initialize, void *finalize,
                void *finalizeLoader, void *stackEnd) {
  if (getenv(restartsVariable))
    toolsMain = std::exchange(main, runMainInForks);
  return startMainNext()(main, argc, argv, initialize, finalize, finalizeLoader,
                         stackEnd);
}

} // namespace plumb
