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
  void patternBegins(const Attempt &attempt) override;
  void patternEnds(const Attempt &attempt) override;
  void attemptEnds(const Attempt &attempt) override;
  void castBuilt(Operation *cast) override;

  /// What has been seen since the last call.
  Coverage take();

private:
  void note(const Twine &feature, StringRef op = {});
  void listFolders(MLIRContext *context);

  DenseSet<uint64_t> seen;
  Coverage coverage;
  /// For each attempt under way, what tells the paths through its code apart.
  SmallVector<std::string> paths;
  /// Where the names of the patterns are that have been listed.
  DenseSet<const char *> listed;
  const void *lastTable = nullptr;
  size_t opsListed = 0;
};

} // namespace plumb
