// The backend under `watch`: a sandboxed fork of a process that is about to run
// a pipeline. That pipeline is the only case that it can run.
#pragma once

#include "fuzz/supervisor/tool/WorkerProcess.h"

namespace plumb {

class Replica : public WorkerProcess {
public:
  explicit Replica(const Tool &tool)
      : WorkerProcess(tool, Driver::Stock,
                      {.seesSteps = true,

                       .isOurRelease = true,
                       .keepsCases = false}) {}
  ~Replica() override { stop(); }

  /// Takes over `connection`, whose other end is the watched process.
  Expected<Greeting> adopt(int connection);
  /// Takes back what only the replica shows, and the real run does not.
  Outcome check(const Case &testCase, CheckRequest request,
                double cpuSeconds) override;

private:
  std::optional<Answer<Reply>> connect(const Case &) override;
  void stop() override;
  /// A replica cannot be started again, so only its child goes.
  void recover(bool isStalled) override;
  Outcome checkOnce(const Case &testCase, CheckRequest request,
                    double cpuSeconds);
};

} // namespace plumb
