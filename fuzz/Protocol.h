// What a supervisor and its worker say to each other. Not a public format.
#pragma once

#include "insight/Insights.h"
#include "properties/Activity.h"
#include "properties/Agreement.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace plumb {

/// A worker inherits these. The variable says which probe is to serve them, the
/// "preloaded" or the "linked" one.
inline constexpr int channelFd = 3, activityFd = 4;
inline constexpr const char *workerVariable = "PLUMB_WORKER";

/// How to run a case, apart from the pass flags that the worker started with.
struct Conditions {
  /// Overrides `allowPatternRollback`.
  std::optional<bool> rollback = {};
  std::string engineOptions = {};
  /// Run without a listener.
  bool bare = false;
  /// The case is a test of an error, so it need not parse or stay valid.
  bool expectsErrors = false;
  /// How often to run it again, to see that the output stays the same.
  unsigned repeats = 0;
  /// Run a scenario with rollback off too, if it needs none, and compare.
  bool acrossModes = false;
  /// Fail this pattern after it has succeeded for the `failAt`th time.
  std::string failPattern = {};
  unsigned failAt = 0;
  Insight insight = Insight::None;
  /// Compare what @main computes before and after the pipeline.
  bool sameResult = false;
};

/// Sent along with the text of the case.
struct Request {
  std::string name;
  Conditions conditions;
  double cpuSeconds = 0;
  /// Keep the MLIRContext of the last case, and do the repeats in this process.
  /// It is faster, but a dialect stays loaded and a pass keeps its statics.
  bool reuseContext = false;
  bool wantsDigest = false;
  /// Which repeat this is, counting down to 1, or 0 for the first run.
  unsigned repeat = 0;
  /// Do not run the case, but make the first edit from this one on that gives a
  /// smaller valid case.
  std::optional<uint64_t> firstEdit = {};
  /// The result of an edit is for another tool to read.
  bool printsGeneric = false;
  /// Give the output as `text`, with its locations, for a next stage to read.
  bool wantsOutput = false;
  /// Do not run the case, but give a mutant of it as `text`, if that verifies.
  std::optional<uint64_t> mutationSeed = {};
  /// Do not run the case, but draw it with these places marked.
  std::vector<Position> marks = {};
  /// More IR, for the mutant to take parts from, or to be executed.
  std::string secondText = {};
};

enum class Status : uint8_t {
  Success,
  /// A pass failed, as it may.
  Failure,
  /// The case asks for more than this driver offers, or tests a parse error. Or
  /// no edit is left.
  Skipped,
  BadInput,
  Died,
};

struct Outcome {
  Status status = Status::Success;
  Findings findings = {};
  /// The first error, if the status is `Failure` or `BadInput`.
  Remark error = {};
  /// Every error, one to a line.
  std::string errors = {};
  /// The input is bad because of the flags.
  bool flagsRefused = false;
  Conversions conversions = {};
  std::map<std::string, uint64_t> patterns = {};
  uint64_t unpromised = 0;
  /// It is a scenario that keeps the rules, so any finding is the driver's.
  bool keepsRules = false;
  /// The pass and the mode of its last conversion, if only one pass ran.
  std::string onlyPass = {};
  std::optional<bool> rollback = {};
  /// The rule that a scenario breaks, and so is not held to its plan.
  Remark brokenRule = {};
  /// The digest of the output, or the text that an edit gave.
  std::string text = {};
  /// The output or the error, if the case is to be repeated.
  std::string printed = {};
  uint64_t edit = 0;
  /// How many ops the case has, after the edit if there was one.
  uint64_t ops = 0;
  /// What the benchmarks' worker measured, by name.
  std::map<std::string, uint64_t> measures = {};
  /// For same-result, if it was asked for.
  bool comparedResults = false;
  std::string whyNotCompared = {};
  /// The input has a block that a driver may convert or not.
  bool hasUnreachableBlock = false;
  /// As `Conditions::insight` asks.
  Explanation explanation = {};
  Profile profile = {};
  Coverage coverage = {};
  /// As `waitpid` gives it, if the status is `Died`.
  int waitStatus = 0;

  /// Whether any finding is about more than what a listener hears.
  bool hasFindingInIR() const {
    return llvm::any_of(findings, [](const Finding &finding) {
      return !property::concernsListener(finding.property);
    });
  }
  /// Only a case that went well is worth comparing with another run.
  bool isComparable() const {
    return !hasFindingInIR() &&
           (status == Status::Success || status == Status::Failure);
  }
  /// deterministic: adds a finding unless a repeat went the same way.
  void compareWithRepeat(const Outcome &again) {
    if (again.hasFindingInIR())
      findings = again.findings;
    else if (std::optional<Finding> finding =
                 compareRepeatedOutputs(printed, again.printed))
      findings.push_back(*finding);
  }
};

template <typename T, typename Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

/// JSON must be UTF-8, and paths and diagnostics need not be.
inline std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// For `Activity::earlyFindings`. What was cut short gives none.
std::string encode(const Findings &findings);
Findings decodeFindings(llvm::StringRef bytes);

/// Each fails once the other side has gone. Text need not be UTF-8.
bool sendText(int fd, llvm::StringRef text);
std::optional<std::string> receiveText(int fd);
bool send(int fd, const Request &request, const std::string &text);
bool send(int fd, const Outcome &outcome);
bool receive(int fd, Request &request, std::string &text);
bool receive(int fd, Outcome &outcome);

} // namespace plumb
