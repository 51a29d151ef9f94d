// Deals a list of cases to the jobs. To start a tool takes as long as many
// cases do, so each job stays with one set of flags for as long as it can.
#pragma once

#include "fuzz/supervisor/cases/Case.h"

#include <deque>
#include <mutex>

namespace plumb {

class CaseQueue {
public:
  void add(const Case &testCase);
  /// For a job whose tool runs with these flags. Null when none is left. Jobs
  /// call it at the same time.
  const Case *take(const Flags &running);

private:
  using Group = std::deque<const Case *>;

  std::mutex mutex;
  std::map<Flags, Group> groups;
  /// The groups that no job has begun, in the order of their first cases.
  std::deque<Group *> waiting;
};

} // namespace plumb
