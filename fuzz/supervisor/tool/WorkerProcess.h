// An opt tool, with the probe and one driver loaded, that answers request after
// request.
#pragma once

#include "fuzz/supervisor/tool/Confinement.h"

namespace plumb {

/// The tool could not be started with these flags.
struct Refusal {
  std::string reason;
};

/// A reply, or else why none came: a death, a refusal, or the end of the run.
template <typename Wanted>
using Answer = std::variant<Wanted, Exit, Refusal, Skip>;

/// An empty one if none came.
template <typename Wanted>
Wanted replyIn(Answer<Wanted> answer) {
  auto *reply = std::get_if<Wanted>(&answer);
  return reply ? std::move(*reply) : Wanted();
}

/// Why the run must stop.
Skip reasonToStop();

class WorkerProcess {
public:
  WorkerProcess(const Tool &tool, Driver driver);
  WorkerProcess(const WorkerProcess &) = delete;
  ~WorkerProcess();

  /// Starts the tool, and gives the driver that it turns out to have. Gives
  /// nothing if no harness answers, and an error for one of another release.
  llvm::Expected<std::optional<Driver>> greet();

  /// From now on requests go to the replica of the watched process at the other
  /// end of `connection`, which this takes over.
  llvm::Expected<Greeting> adopt(int connection);

  /// Starts the tool if none has the case's flags. It may run the pipeline
  /// `runs` times, each for `cpuSeconds`.
  template <typename Question>
  Answer<typename Question::Reply> ask(const Case &testCase, Question request,
                                       double cpuSeconds, unsigned runs = 1) {
    using Wanted = typename Question::Reply;
    return std::visit(
        llvm::makeVisitor(
            [](Reply &&reply) -> Answer<Wanted> {
              return std::get<Wanted>(std::move(reply));
            },
            [](auto &&silence) -> Answer<Wanted> { return silence; }),
        exchange(testCase, {cpuSeconds, std::move(request)}, runs));
  }

  /// The next request gets a process that no other has touched.
  void refresh();
  /// Whether the last one had such a process.
  bool wasFresh() const { return requests <= 1; }

  /// These tell of the last request.
  const Activity &activity() const { return *shared; }
  const Flags &lastFlags() const { return flags; }
  std::string lastOutput() const { return readEndOf(outputFile); }
  /// What the tool runs, which may not be the tool's own file.
  const std::string &program() const { return greeting.program; }
  unsigned mlirRelease() const { return greeting.mlirRelease; }

private:
  enum class Start : uint8_t { Greeted, Silent, OtherRelease };
  llvm::Expected<Start> start();
  Start awaitGreeting();
  Answer<Reply> exchange(const Case &testCase, TimedRequest request,
                         unsigned runs);
  /// False if `patience` runs out first, or the run must stop.
  bool waitForMessage(double patience) const;
  void stop();

  const Tool &tool;
  Driver driver;
  ScratchFolder scratch;
  /// Files in memory, for the `Activity` and for standard error.
  int activityFile, outputFile;
  Activity *shared;

  /// The tool, and its child that answers.
  std::unique_ptr<Child> process;
  pid_t child = -1;
  int channel = -1;
  Flags flags;
  bool isFromRunLine = false, isReplica = false;
  Greeting greeting = {};
  unsigned requests = 0;
};

} // namespace plumb
