// Running things side by side, and ending them early.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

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

/// Runs `job` on `count` threads. Calls `tick` every five seconds meanwhile.
void runJobs(unsigned count, llvm::function_ref<void()> job,
             llvm::function_ref<void()> tick = nullptr);
/// Calls `handle` with each index below `items`, on up to `jobs` threads.
void forEachInParallel(size_t items, unsigned jobs,
                       llvm::function_ref<void(size_t)> handle);

} // namespace plumb
