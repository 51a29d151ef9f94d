#include "fuzz/supervisor/sources/CommandSource.h"

#include "fuzz/protocol/Channel.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumb {

CommandSource::CommandSource(const Tool &tool, Case model,
                             double secondsToLinger)
    : tool(tool), model(std::move(model)), secondsToLinger(secondsToLinger),
      sessionFd(moveAside(require(
          open(session.path().c_str(), O_DIRECTORY | O_CLOEXEC), "open"))),
      listener(require(listenAt(inSession(session::socket)), "listen")) {
  require(fcntl(listener, F_SETFL, O_NONBLOCK), "fcntl");
  // A replica has no other parent.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

CommandSource::~CommandSource() {
  close(listener);
  close(sessionFd);
}

/// LD_PRELOAD can hold no space, and a socket's path only 107 bytes.
std::string CommandSource::inSession(StringRef name) const {
  return pathOfDescriptor(sessionFd) + "/" + name.str();
}

Error CommandSource::start(std::vector<std::string> words, int output) {
  watched.program = words.front();
  llvm::ErrorOr<std::string> program =
      llvm::sys::findProgramByName(words.front());
  if (!program)
    return createStringError(words.front() + ": no such program");
  for (StringRef library : {session::shim, session::probe, session::engine})
    if (library != session::engine || tool.drivers.back() == Driver::Plumb)
      if (std::error_code error = fs::create_link(
              tool.installation().libraryFolder() + "/" + library,
              inSession(library)))
        return createFileError(session.path(), error);
  if (Error error = writeFile(inSession(session::missed), ""))
    return error;

  std::vector<std::string> environment = ownEnvironment();
  setIn(environment, "LD_PRELOAD",
        (valueIn(environment, "LD_PRELOAD") + " " + inSession(session::shim))
            .str());
  // AddressSanitizer's runtime would refuse to come after the shim.
  setIn(environment, "ASAN_OPTIONS",
        "verify_asan_link_order=0:" + valueIn(environment, "ASAN_OPTIONS"));
  if (!model.conditions.engineOptions.empty())
    setIn(environment, "PLUMB_ENGINE_OPTIONS", model.conditions.engineOptions);
  return Child::spawn({.arguments = std::move(words),
                       .environment = std::move(environment),
                       .isInForeground = true,
                       .program = *program},
                      {STDIN_FILENO, output})
      .moveInto(command);
}

bool CommandSource::isRunning() {
  std::scoped_lock lock(mutex);
  return !command->waitStatus();
}

/// In the middle of an exec, a process has no arguments, and no environment to
/// be known by.
static bool isOrphanInExec(const std::string &folder) {
  auto status = llvm::MemoryBuffer::getFileAsStream(folder + "/status"),
       arguments = llvm::MemoryBuffer::getFileAsStream(folder + "/cmdline");
  return status && arguments && (*arguments)->getBufferSize() == 0 &&
         (*status)->getBuffer().contains("VmSize:") &&
         (*status)->getBuffer().contains(
             formatv("\nPPid:\t{0}\n", getpid()).str());
}

std::vector<std::string> CommandSource::findLeftovers() const {
  std::vector<std::string> names;
  std::string shim = inSession(session::shim);
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error, /*follow_symlinks=*/false),
       end;
       entry != end && !error; entry.increment(error)) {
    auto environment =
        llvm::MemoryBuffer::getFileAsStream(entry->path() + "/environ");
    if (!environment || !((*environment)->getBuffer().contains(shim) ||
                          ((*environment)->getBufferSize() == 0 &&
                           isOrphanInExec(entry->path()))))
      continue;
    if (auto name =
            llvm::MemoryBuffer::getFileAsStream(entry->path() + "/comm");
        name && (*name)->getBuffer().trim() != session::replicaName)
      names.emplace_back((*name)->getBuffer().trim());
  }
  return names;
}

bool CommandSource::mayRunMore() {
  bool runs = isRunning();
  std::scoped_lock lock(mutex);
  if (runs)
    quiet = {};
  return runs ||
         (quiet.seconds() < secondsToLinger && !findLeftovers().empty());
}

std::optional<Case> CommandSource::next(Worker &worker) {
  // One look may miss a process that starts another and ends.
  for (unsigned looksLeft = 2; !mustStop();) {
    int connection = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (connection >= 0) {
      if (std::optional<Case> admitted = admit(connection, worker))
        return admitted;
    } else if (looksLeft == 0) {
      break;
    } else {
      looksLeft =
          canReadWithin(listener, 0.005) || mayRunMore() ? 2 : looksLeft - 1;
    }
  }
  return std::nullopt;
}

std::optional<Case> CommandSource::admit(int connection, Worker &worker) {
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size);
  // The process waits until it is adopted, so these are still there.
  std::string about = formatv("/proc/{0}/", peer.pid);
  llvm::SmallString<128> program;
  auto words = llvm::MemoryBuffer::getFileAsStream(about + "cmdline");
  if (fs::real_path(about + "exe", program) || !words) {
    close(connection);
    return std::nullopt;
  }
  Expected<Greeting> greeting = worker.adopt(connection);

  std::scoped_lock lock(mutex);
  quiet = {};
  if (!greeting) {
    problems.emplace(program.str(), llvm::toString(greeting.takeError()));
    return std::nullopt;
  }
  if (tool.drivers.back() == Driver::Plumb && !greeting->hasEngine)
    problems.emplace(program.str(), "it cannot run the plumb driver");
  processes.insert(peer.pid);
  watched.isLinked &= greeting->isLinked;

  Case testCase = model;
  const Pipeline &pipeline = greeting->pipeline;
  testCase.origin = CaseOrigin::Watched;
  testCase.opsInReplica = pipeline.ops;
  testCase.name =
      pipeline.start.file.empty() ? program.str() : pipeline.start.file;
  testCase.flags = {pipeline.flag};
  testCase.conditions.expectsErrors =
      (*words)->getBuffer().contains("-verify-diagnostics");
  if (!tool.holdsThePasses)
    testCase.tool = llvm::sys::path::filename(program).contains("opt")
                        ? program.str()
                        : StringRef(unknownTool);
  return testCase;
}

void CommandSource::finish(Summary &summary) {
  // What still connects goes on unwatched.
  close(std::exchange(listener, -1));
  // Ctrl-C has reached it too, but a signal for us alone has not.
  for (Stopwatch clock; isRunning(); usleep(10'000))
    if (clock.seconds() > 1)
      command->signal(clock.seconds() > 5 ? SIGKILL : SIGTERM);
  int status = *command->waitStatus();
  watched.status =
      WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  watched.processes = processes.size();
  watched.isLinked &= !processes.empty();
  summary.watched = watched;

  llvm::ErrorOr<std::string> missed = readFile(inSession(session::missed));
  for (StringRef line : llvm::split(missed ? StringRef(*missed) : "", '\n'))
    if (auto [program, library] = line.split('\t'); !library.empty())
      summary.skipped.push_back(
          {{program.str()},
           formatv("skipped a process: it loads {0}, which is not "
                   "mlir-plumb's MLIR or comes too late",
                   library)});
  if (quiet.seconds() >= secondsToLinger)
    for (const std::string &name : findLeftovers())
      problems.emplace(name, "it has outlived the command by more than "
                             "--timeout, and goes on unchecked");
  for (const auto &[program, problem] : problems)
    summary.errors.push_back({{program}, problem});
  if (processes.empty())
    summary.errors.push_back(
        {{watched.program},
         "it ran no pass that could be watched; a tool must link libMLIR.so, "
         "or call plumb_add_harness in its CMake"});
  if (watched.status != 0)
    summary.errors.push_back(
        {{watched.program},
         formatv("it ended with status {0}", watched.status)});
}

} // namespace plumb
