// The patterns and folders that passes have offered to a driver, to say which
// of them never fired.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"

#include <mutex>

namespace plumb {

class OfferedSteps {
public:
  /// Jobs may call it at the same time. `program` is what the worker runs.
  void add(const Coverage &coverage, StringRef program);
  void reportUnfired(const std::string &outDir, Summary &summary) const;

private:
  std::mutex mutex;
  std::map<std::string, Coverage::Offer> offers;
  std::string program;
};

} // namespace plumb
