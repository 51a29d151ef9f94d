// Has `same-result` checked for a worker's cases, and finds where a wrong
// result begins.
#pragma once

#include "fuzz/supervisor/tool/Lowerer.h"

#include <unordered_map>

namespace plumb {

void markProofs(const FunctionCounts &counts, Verdicts &verdicts);

/// For a pass, or for a flag that runs it.
inline bool insertsDeallocations(StringRef pass) {
  return pass.contains("ownership-based-buffer-deallocation");
}

class ResultChecker {
public:
  explicit ResultChecker(const Tool &tool) : tool(tool) {}

  /// Whether the outcome is to have the input in the generic form.
  static bool needsInput(const Case &testCase, const Capabilities &can) {
    return !testCase.isGenerated() || testCase.isMutant() || !can.isOurRelease;
  }
  /// `subject` has just run the case.
  void check(Backend &subject, const Case &testCase, double cpuSeconds,
             Outcome &outcome);
  /// Asks the questions that the comparisons of these outcomes are going to
  /// have, all together. An outcome may be null.
  void askAhead(const Backend &subject, ArrayRef<Case> cases,
                ArrayRef<const Outcome *> outcomes, double cpuSeconds);
  /// For two texts. `model` has the flags for reading them, and any pass that
  /// is known to lie between them.
  CompareReply compareFiles(const Case &model, Input before, Input after,
                            double cpuSeconds);
  /// Holds the plugins against the folders, on each op of a text in the generic
  /// form.
  CompareReply testPlugins(const Case &model, Input examples,
                           double cpuSeconds);

  /// For a case that is known to be wrong, perhaps on few calls.
  bool takesAllAsRare = false;
  bool findsOrigins = true;

private:
  /// The search for the origin of one function's wrong result.
  struct Search {
    Backend &subject;
    const Case &testCase;
    CompareRequest request;
    double cpuSeconds;
    std::vector<Stretch> stretches = {};
    /// The result is right after the first of these stretches, and wrong after
    /// the second.
    ptrdiff_t right = -1, wrong = -1;
    /// The IR at those two points, and at the end.
    std::string before = {}, after = {}, output = {};
  };
  /// The middle two are for an approximation: it keeps to the tolerance, or
  /// nothing can be said of that.
  enum class Cause : uint8_t { Fault, Tolerated, Undecided, NotReproduced };

  CompareRequest requestFor(const Backend &subject, const Case &testCase,
                            const Outcome &outcome);
  CompareReply compare(const Case &testCase, CompareRequest request,
                       double cpuSeconds);
  /// Has the tool answer a question of the executor's. `reading` has its flags.
  Reply consult(const Case &reading, Question question);
  TextReply interpret(StringRef calls);
  /// Lowers the input, if there are passes for that.
  void prepare(const Case &testCase, CompareRequest &request,
               double cpuSeconds);
  /// Drops those that approximations explain, and returns how many were
  /// tolerated and how many undecided.
  std::pair<size_t, size_t> findOrigins(const Search &whole,
                                        Findings &findings);
  Cause findOrigin(Search search, Finding &finding);
  /// With no point, it gives the input and the stretches of the run.
  static CutReply cutAt(const Search &search, std::optional<CutPoint> point);
  /// Finds the stretch after which the witness gives another result.
  void bisect(Search &search, Finding &finding);
  /// A black box lists the steps of a pass only once that is the suspect.
  void bisectPass(Search &search, Finding &finding);
  bool isApproximation(const Finding &finding) const;
  /// Looks for a difference that the approximation does not explain, in it or
  /// after it. If there is one, the finding and the search go on with that.
  Cause lookPastApproximation(Search &search, Finding &finding);

  const Tool &tool;

  /// The helpers are started when they are first needed.
  std::optional<Tool> executing;
  std::unique_ptr<Backend> executor, folder;
  Lowerer lowerer{tool};
  std::string interpretersError;
  /// Set once a question has been asked that starts a program.
  std::optional<unsigned> rounds;
  /// How many cases with each feature have been compared, and held.
  std::unordered_map<uint64_t, uint64_t> timesHeld;
};

} // namespace plumb
