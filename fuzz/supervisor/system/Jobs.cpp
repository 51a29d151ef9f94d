#include "fuzz/supervisor/system/Jobs.h"

#include "fuzz/supervisor/system/Clock.h"

#include <atomic>
#include <thread>
#include <vector>

namespace plumb {

void runJobs(unsigned count, function_ref<void()> job) {
  std::vector<std::jthread> jobs;
  jobs.reserve(count);
  while (jobs.size() < count)
    jobs.emplace_back([job] { job(); });
}

void forEachInParallel(size_t items, unsigned jobs,
                       function_ref<void(size_t)> handle) {
  std::atomic<size_t> next = 0;
  runJobs(std::min<size_t>(jobs, items), [&] {
    for (size_t index = next++; index < items && !mustStop(); index = next++)
      handle(index);
  });
}

} // namespace plumb
