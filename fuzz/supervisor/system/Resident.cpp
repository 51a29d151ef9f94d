#include "fuzz/supervisor/system/Resident.h"

#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Scratch.h"

#include <csignal>
#include <mutex>
#include <sys/socket.h>
#include <unistd.h>

namespace plumb {
namespace {

class Resident {
public:
  explicit Resident(Command command) {
    constexpr double secondsToGreet = 60;
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
            "socketpair");
    socket = moveAside(ends[0]);
    int theirs = moveAside(ends[1]);
    command.arguments.resize(1);
    command.folder.clear();
    setIn(command.environment, "PLUMB_RESIDENT", "3");
    setIn(command.environment, "TMPDIR", scratchRoot());
    child =
        llvm::expectedToOptional(
            Child::spawn(std::move(command), {input, output, errors, theirs}))
            .value_or(nullptr);
    close(theirs);
    for (Stopwatch clock; child && !canReadWithin(socket, 0.05);)
      if (child->waitStatus() || clock.seconds() > secondsToGreet ||
          mustGiveUp(clock.seconds()))
        child.reset();
    if (child && receive() != "ready")
      child.reset();
  }
  Resident(const Resident &) = delete;
  ~Resident() {
    for (int fd : {input, output, errors, socket})
      close(fd);
  }

  bool isReady() const { return child != nullptr; }

  std::optional<Exit> run(const Command &command, StringRef text,
                          double cpuSeconds,
                          function_ref<void(StringRef)> read) {
    fillMemoryFile(input, text);
    fillMemoryFile(output, "");
    fillMemoryFile(errors, "");
    std::vector<std::string> words{
        command.folder, valueIn(command.environment, "TMPDIR").str()};
    llvm::append_range(words, llvm::drop_begin(command.arguments));
    std::string request = llvm::join(words, StringRef("\0", 1));
    request.insert(0, llvm::utostr(request.size()) + "\n");
    double before = child->cpuSeconds();
    ::send(socket, request.data(), request.size(), MSG_NOSIGNAL);

    Exit exit{SIGPROF, false, cpuSeconds};
    for (Stopwatch clock; child && !canReadWithin(socket, 0.02);) {
      exit.stalled = clock.seconds() > secondsToStall(cpuSeconds);
      bool givesUp = mustGiveUp(clock.seconds());
      if (givesUp || exit.stalled || child->cpuSeconds() - before > cpuSeconds)
        child.reset();
      if (givesUp)
        return std::nullopt;
    }
    if (child && !llvm::to_integer(receive(), exit.waitStatus)) {
      exit.waitStatus = SIGKILL;
      child.reset();
    }
    std::string printed = readStartOf(output, SIZE_MAX);
    for (StringRef rest = printed; !rest.empty();
         rest = rest.split('\n').second)
      read(rest.split('\n').first);
    exit.lastOutput = readStartOf(errors, mostErrorBytes);
    return exit;
  }

private:
  /// Each message is one short line, and is sent whole.
  std::string receive() const {
    std::array<char, 64> bytes{};
    ssize_t size = recv(socket, bytes.data(), bytes.size(), 0);
    return StringRef(bytes.data(), std::max<ssize_t>(size, 0)).trim().str();
  }

  int input = createMemoryFile(), output = createMemoryFile(),
      errors = createMemoryFile(), socket;
  std::unique_ptr<Child> child;
};

/// The residents that are idle, by their program.
class IdleResidents {
public:
  std::unique_ptr<Resident> take(const Command &command) {
    std::unique_lock lock(mutex);
    auto entry = all.extract(command.arguments.front());
    lock.unlock();
    return entry ? std::move(entry.mapped())
                 : std::make_unique<Resident>(command);
  }
  /// Returns whether it is of any further use.
  bool giveBack(const Command &command, std::unique_ptr<Resident> resident) {
    std::scoped_lock lock(mutex);
    if (!resident->isReady())
      return false;
    all.emplace(command.arguments.front(), std::move(resident));
    return true;
  }

private:
  std::mutex mutex;
  std::multimap<std::string, std::unique_ptr<Resident>> all;
};

IdleResidents &idleResidents() {
  static IdleResidents idle;
  return idle;
}

} // namespace

bool staysResident(const Command &command) {
  return idleResidents().giveBack(command, idleResidents().take(command));
}

Expected<std::optional<Exit>> runResident(const Command &command,
                                          StringRef input, double cpuSeconds,
                                          function_ref<void(StringRef)> read) {
  std::unique_ptr<Resident> resident = idleResidents().take(command);
  if (!resident->isReady()) {
    if (mustStop())
      return std::nullopt;
    return createStringError(command.arguments.front() +
                             " did not start again");
  }
  std::optional<Exit> exit = resident->run(command, input, cpuSeconds, read);
  idleResidents().giveBack(command, std::move(resident));
  return exit;
}

} // namespace plumb
