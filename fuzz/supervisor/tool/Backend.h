// A backend runs cases, and answers requests about them. Other code asks what
// it can do, and never which one it is.
#pragma once

#include "fuzz/supervisor/tool/Outcome.h"
#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

/// The tool could not be started with these flags.
struct Refusal {
  std::string reason;
};

/// A reply, or else why none came: a death, a refusal, the end of the run, or a
/// request that the backend cannot serve.
template <typename Wanted>
using Answer = std::variant<Wanted, Exit, Refusal, Skip>;

/// An empty reply if none came.
template <typename Wanted>
Wanted replyIn(Answer<Wanted> answer) {
  auto *reply = std::get_if<Wanted>(&answer);
  return reply ? std::move(*reply) : Wanted();
}

/// Why the run must stop.
Skip reasonToStop();

class Backend {
public:
  Backend(const Tool &tool, Capabilities can) : can(can), tool(tool) {}
  Backend(const Backend &) = delete;
  virtual ~Backend() = default;

  /// Runs the case once. A death is a finding.
  virtual Outcome check(const Case &testCase, CheckRequest request,
                        double cpuSeconds) = 0;
  /// These cases have the same flags, and are about to be checked. Gives what
  /// is known of each by now, or null.
  virtual std::vector<const Outcome *> runAhead(ArrayRef<Case>,
                                                double /*cpuSeconds*/) {
    return {};
  }
  /// The request may run the pipeline `runs` times, each for `cpuSeconds`.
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
  /// Runs the pipeline unwatched. The text is empty if that fails.
  std::string transform(const Case &testCase, double cpuSeconds,
                        bool isGeneric = false);

  /// The next request gets a process that no other has touched.
  virtual void refresh() {}
  /// Whether the last request had such a process.
  virtual bool wasFresh() const { return true; }
  /// The file that the tool runs, which may not be its own.
  virtual std::string program() const { return tool.opt(); }
  /// A case with other flags has to restart the tool.
  const Flags &lastFlags() const { return flags; }

  const Capabilities can;
  /// Answers what the backend asks in the middle of a request.
  std::function<Reply(Question)> consult;

protected:
  virtual Answer<Reply> exchange(const Case &testCase, TimedRequest request,
                                 unsigned runs) = 0;

  const Tool &tool;
  Flags flags;
};

} // namespace plumb
