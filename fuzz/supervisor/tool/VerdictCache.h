// Keeps the verdicts of comparisons from one run to the next, but no finding.
//
// A comparison depends only on its request, and on the code that has the
// meanings. The passes always run, so their output is part of that request.
#pragma once

#include "fuzz/protocol/Comparing.h"
#include "fuzz/supervisor/system/LLVM.h"

#include <mutex>

namespace plumb {

/// Jobs may use it at the same time.
class VerdictCache {
public:
  /// A file that is damaged, or was written with other `libraries`, is ignored.
  VerdictCache(std::string path, ArrayRef<std::string> libraries);

  struct Kept {
    /// It has no violation.
    CompareReply reply;
    /// The paths of the functions that were wrong. They have to be compared
    /// again.
    std::vector<std::string> wrong = {};
  };
  std::optional<Kept> find(const CompareRequest &request);
  void add(const CompareRequest &request, const CompareReply &reply);
  /// Keeps what has been used last, up to a limit. A failure costs only time.
  void save();

private:
  struct Entry {
    /// The number of the run that has used it last.
    uint64_t run;
    Kept kept;
  };

  std::string path, identity;
  std::mutex mutex;
  std::map<std::string, Entry> entries;
  uint64_t run = 0;
};

} // namespace plumb
