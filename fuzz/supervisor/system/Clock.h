// When a run must end: by Ctrl-C, or by --time. And a sign of life until then.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <chrono>
#include <functional>
#include <string>

namespace plumb {

class Stopwatch {
public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         start)
        .count();
  }

private:
  std::chrono::steady_clock::time_point start =
      std::chrono::steady_clock::now();
};

/// From now on SIGINT and SIGTERM only set a flag. A second one ends the
/// process.
void catchInterrupts();
bool wasInterrupted();

/// The whole run may take this long, from the start of the process. Less than
/// two seconds would hardly start a tool, and sets no deadline.
void setDeadline(double seconds);
/// For time that was not the run's, such as a build's.
void postponeDeadline(double seconds);
/// Both are infinite without a deadline.
double secondsAllowed();
double secondsLeft();

inline bool mustStop() { return wasInterrupted() || secondsLeft() <= 0; }

/// While it lives, and is the newest, its line goes to standard error, unless
/// it is empty. A terminal has one line that changes, and a file gets one every
/// five seconds. `describe` is called on another thread.
class Progress {
public:
  explicit Progress(std::function<std::string()> describe);
  explicit Progress(const std::string &text)
      : Progress([text] { return text; }) {}
  Progress(const Progress &) = delete;
  ~Progress();

private:
  std::function<std::string()> describe;
};

} // namespace plumb
