// What a case reaches in a pass's patterns and in folders, to steer mutation
// without any instrumented code.
#pragma once

#include "probe/records/Observations.h"
#include "properties/contract/Attempt.h"

namespace plumb {

class CoverageMeter : public PatternObserver {
public:
  bool wantsReasons() const override { return true; }
  void driverBegins(const DriverCall &call) override;
  void attemptEnds(const Attempt &attempt) override;
  void castBuilt(Operation *cast) override;

  /// What has been seen since the last call.
  Coverage take();

private:
  DenseSet<uint64_t> features;
  std::vector<std::string> offered;
  /// Where the names of the patterns are that have been listed.
  DenseSet<const char *> listed;
  const void *lastTable = nullptr;
};

} // namespace plumb
