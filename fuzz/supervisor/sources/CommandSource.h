// The cases of `watch`: it runs a command, and each pipeline that any of its
// processes is about to run is one.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/system/Scratch.h"
#include "fuzz/supervisor/tool/Worker.h"

#include <atomic>
#include <mutex>
#include <set>

namespace plumb {

class CommandSource {
public:
  /// Each case starts as a copy of `model`.
  CommandSource(const Tool &tool, Case model);
  CommandSource(const CommandSource &) = delete;
  ~CommandSource();

  /// Its standard output goes to the descriptor `output`.
  llvm::Error start(std::vector<std::string> words, int output);
  bool isRunning();

  /// Waits for the next, and leaves `worker` with its replica. Gives nothing
  /// once the command has ended. Jobs call it at the same time.
  std::optional<Case> next(Worker &worker);
  /// Waits for the command, and adds what became of it.
  void finish(Summary &summary);

private:
  std::optional<Case> admit(int connection, Worker &worker);
  std::string inSession(llvm::StringRef name) const;

  const Tool &tool;
  Case model;
  ScratchFolder session;
  int sessionFd, listener;

  std::mutex mutex;
  std::unique_ptr<Child> command;
  WatchedCommand watched{.program = {}, .isLinked = true};
  std::set<pid_t> processes;
  std::set<std::pair<std::string, std::string>> problems;
};

} // namespace plumb
