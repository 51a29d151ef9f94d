#include "fuzz/Jobs.h"

#include <atomic>
#include <csignal>
#include <future>
#include <vector>

namespace plumb {
using namespace std::chrono_literals;

static std::atomic<bool> interrupted = false;

void catchInterrupts() {
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int received) {
      interrupted = true;
      std::signal(received, SIG_DFL);
    });
}

bool wasInterrupted() { return interrupted; }

void runJobs(unsigned count, llvm::function_ref<void()> job,
             llvm::function_ref<void()> tick) {
  std::vector<std::future<void>> jobs;
  jobs.reserve(count);
  while (jobs.size() < count)
    jobs.push_back(std::async(std::launch::async, job));
  for (std::future<void> &running : jobs)
    while (running.wait_for(5s) != std::future_status::ready)
      if (tick)
        tick();
}

void forEachInParallel(size_t items, unsigned jobs,
                       llvm::function_ref<void(size_t)> handle) {
  std::atomic<size_t> next = 0;
  runJobs(std::min<size_t>(jobs, items), [&] {
    for (size_t index = next++; index < items && !interrupted; index = next++)
      handle(index);
  });
}

} // namespace plumb
