// What a worker can tell about a case beyond its findings. Plain data, so that
// it can leave the worker.
#pragma once

#include "properties/runs/Agreement.h"

namespace plumb {

/// Which of probe/observers/ a case runs with.
enum class Insight : uint8_t {
  None,
  Explain,
  Profile,
  Migrate,
  Coverage,
  Checkpoints
};

/// Trees, in pre-order. Each begins at depth 0.
struct ExplanationLine {
  unsigned depth = 0;
  Remark remark;
  bool operator==(const ExplanationLine &) const = default;
};
using Explanation = std::vector<ExplanationLine>;

struct Profile {
  struct Row {
    /// CPU time. For a pattern, without the time of the attempts that it
    /// starts.
    uint64_t nanoseconds = 0;
    /// An attempt that does not last is a rollback if it changed the IR, and
    /// otherwise a failure.
    uint64_t attempts = 0, failures = 0, rollbacks = 0;
    uint64_t casts = 0;

    Row &operator+=(const Row &other) {
      nanoseconds += other.nanoseconds;
      attempts += other.attempts;
      failures += other.failures;
      rollbacks += other.rollbacks;
      casts += other.casts;
      return *this;
    }
  };
  struct Span {
    /// "pass", "conversion", "rewriting" or "pattern".
    std::string category, name;
    /// For a pattern, its op and how the attempt ended.
    OpRef op = {};
    enum Ending : uint8_t { Applied, Failed, RolledBack } ending = Applied;
    /// In nanoseconds, from the start of the first pass.
    uint64_t start = 0, duration = 0;
  };

  /// Beside its steps, a pass has these two rows for the rest of its time.
  static constexpr llvm::StringLiteral driverRow = "(the driver)",
                                       passRow = "(outside conversions)";
  static constexpr size_t mostSpans = 200'000;

  /// By pass, and then by pattern.
  std::map<std::string, std::map<std::string, Row>> rows;
  std::vector<Span> spans;
};

struct Coverage {
  struct Feature {
    uint64_t hash;
    /// The kind of op that gave a pattern or a folder this to do, if any did.
    std::string op;
  };
  struct Offer {
    std::string name;
    bool isInMlir;
    /// For a folder: code of its op, by which to learn if there is one at all.
    std::optional<CodeAddress> hook = {};
  };

  /// One for each way in which a step applied, each reason for declining and
  /// each kind of cast.
  std::vector<Feature> features;
  /// The steps that a pass offered, unless this worker has listed them.
  std::vector<Offer> offered;
};

/// The ops and blocks that changed with no known author: their ids, by the
/// number of the shadow in its case.
using UntracedChanges = std::map<uint64_t, std::vector<unsigned>>;

struct Observations {
  Explanation explanation = {};
  Profile profile = {};
  Coverage coverage = {};
  std::vector<Checkpoint> checkpoints = {};
  UntracedChanges untraced = {};
};

/// A close look at one step.
struct StepPortrait {
  std::string diff = {};
  /// The calls under way when it did what it is blamed for, if that is known.
  std::vector<CodeAddress> stack = {};
  /// The virtual functions of the pattern, or the hook that calls the folder.
  std::vector<CodeAddress> methods = {};
};

/// A moment of a run, alike in each run of its case.
struct CutPoint {
  uint64_t event = 0;
  /// Unless it is 0, so many steps into the conversion that begins at that
  /// event.
  uint64_t step = 0;
  /// Unless it is 0, before so many attempts after that event. They are no
  /// events, since the number of those that fail may depend on addresses.
  uint64_t attempt = 0;

  bool operator==(const CutPoint &) const = default;
};

/// See probe/steps/Timeline.h.
struct Stretch {
  Origin origin = {};
  std::string pass = {};
  std::optional<bool> rollback = {};
  CutPoint end = {};
  bool endsPass = false;
  PassId outermostPass = {};
  /// The driver's code before an attempt, which may yet decline.
  bool precedesAttempt = false;
  bool isInsideConversion = false, hasDeclined = false;
};

} // namespace plumb
