#include "fuzz/supervisor/cases/CaseQueue.h"

#include <algorithm>

namespace plumb {

void CaseQueue::add(const Case &testCase) {
  Group &group = groups[testCase.flags];
  if (group.empty())
    waiting.push_back(&group);
  group.push_back(&testCase);
}

const Case *CaseQueue::take(const Flags &running) {
  std::scoped_lock lock(mutex);
  auto own = groups.find(running);
  Group *group = own == groups.end() ? nullptr : &own->second;
  for (; (!group || group->empty()) && !waiting.empty(); waiting.pop_front())
    group = waiting.front();
  if (!group || group->empty()) {
    std::erase_if(groups, [](auto &entry) { return entry.second.empty(); });
    if (groups.empty())
      return nullptr;
    // Help the job that has most left.
    group = &std::ranges::max_element(groups, {}, [](auto &entry) {
               return entry.second.size();
             })->second;
  }
  const Case *next = group->front();
  group->pop_front();
  return next;
}

} // namespace plumb
