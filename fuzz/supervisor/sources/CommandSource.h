// The cases of `watch`: it runs a command, and each pipeline that any of its
// processes is about to run is one.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Scratch.h"
#include "fuzz/supervisor/tool/Worker.h"

#include <atomic>
#include <mutex>

namespace plumb {

class CommandSource {
public:
  /// Each case starts as a copy of `model`. A process that outlives the command
  /// gets so many seconds to begin its next pipeline.
  CommandSource(const Tool &tool, Case model, double secondsToLinger);
  CommandSource(const CommandSource &) = delete;
  ~CommandSource();

  /// The command's standard output goes to the descriptor `output`.
  Error start(std::vector<std::string> words, int output);
  bool isRunning();

  /// Waits for the next, and leaves `worker` with its replica. Gives nothing
  /// once the command and what it has started have ended. Jobs call it at the
  /// same time.
  std::optional<Case> next(Worker &worker);
  /// Waits for the command, and adds what became of it.
  void finish(Summary &summary);

private:
  std::optional<Case> admit(int connection, Worker &worker);
  /// The names of the processes that the command has left running.
  std::vector<std::string> findLeftovers() const;
  bool mayRunMore();
  std::string inSession(StringRef name) const;

  const Tool &tool;
  Case model;
  double secondsToLinger;
  ScratchFolder session;
  int sessionFd, listener;

  std::mutex mutex;
  std::unique_ptr<Child> command;
  WatchedCommand watched{.program = {}, .isLinked = true};
  /// Since the command last ran, or a pipeline last began.
  Stopwatch quiet;
  std::set<pid_t> processes;
  std::set<std::pair<std::string, std::string>> problems;
};

} // namespace plumb
