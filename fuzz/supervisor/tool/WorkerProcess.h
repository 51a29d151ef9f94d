// The backend inside an opt tool: a process with the probe and one driver
// loaded, which answers request after request.
#pragma once

#include "fuzz/supervisor/tool/Backend.h"
#include "fuzz/supervisor/tool/Confinement.h"

namespace plumb {

class WorkerProcess : public Backend {
public:
  WorkerProcess(const Tool &tool, Driver driver)
      : WorkerProcess(tool, driver, tool.can()) {}
  ~WorkerProcess() override;

  /// Starts the tool, and gives the driver that it turns out to have. Gives
  /// nothing if no harness answers, and an error for one of another release.
  Expected<std::optional<Driver>> greet();

  unsigned mlirRelease() const { return greeting.mlirRelease; }

  Outcome check(const Case &testCase, CheckRequest request,
                double cpuSeconds) override;
  void refresh() override;
  bool wasFresh() const override { return requests <= 1; }
  std::string program() const override { return greeting.program; }

protected:
  enum class Start : uint8_t { Greeted, Silent, OtherRelease };
  WorkerProcess(const Tool &tool, Driver driver, Capabilities can);
  Start awaitGreeting();
  /// Sees to it that a process can take the case, or else says why none can.
  virtual std::optional<Answer<Reply>> connect(const Case &testCase);
  virtual void stop();
  /// After a child has stalled, or has died before it took its request.
  virtual void recover(bool /*isStalled*/) { stop(); }

  /// Files in memory, for the `Activity` and for standard error.
  int activityFile, outputFile;
  Activity *shared;
  int channel = -1;
  Greeting greeting = {};

private:
  Expected<Start> start();
  /// Gives the running tool the present flags, which is far quicker than a
  /// start. If that fails, the tool has to be stopped.
  bool restart();
  /// False if the tool has no child to take requests.
  bool awaitChild();
  Answer<Reply> exchange(const Case &testCase, TimedRequest request,
                         unsigned runs) override;
  /// False if `patience` runs out first, or the run must stop.
  bool waitForMessage(double patience) const;
  std::string lastOutput() const { return readEndOf(outputFile); }

  Driver driver;
  ScratchFolder scratch;
  /// The tool, and its child that answers.
  std::unique_ptr<Child> process;
  pid_t child = -1;
  bool isFromRunLine = false;
  unsigned requests = 0;
};

} // namespace plumb
