// What a checker answers: held, violated or skipped. What a run says that it
// checked is the sum of these.
#pragma once

#include "properties/findings/Finding.h"
#include "llvm/ADT/ArrayRef.h"

namespace plumb {

/// Why a property, or a whole case, was not checked.
enum class Skip : uint8_t {
  // The way into the tool.
  BlackBox,
  SilentConversionHook,
  SilentDestructionHook,
  SilentRewriterHook,
  SilentErasureHook,
  SilentRewriteHook,
  SilentHeapHook,
  SanitizersHeap,
  UnknownErrorText,
  // What the case asks for.
  ExpectsErrors,
  VerifierOff,
  NoListener,
  NotRepeated,
  OnlyProfiled,
  OnlyInjected,
  BrokenRule,
  // What happened in it.
  Died,
  EarlierFinding,
  PassFailed,
  Refused,
  InvalidBefore,
  RootReplaced,
  OwnDriver,
  Analysis,
  Budget,
  TooManyCasts,
  Untraced,
  NotInjected,
  PlanAllowsFailure,
  FailsOnUnreachable,
  ReplicaDiverged,
  ReplicaTooSlow,

  // For same-result.
  NoExecutor,
  NoSemantics,
  FoldersDecline,
  InterpreterDeclines,
  NoDefinedResult,
  Unreadable,
  NotLowered,
  SignatureChanged,
  DataLayoutChanged,
  OutsideOfFunctions,
  FittedToCallers,
  OutOfSteps,
  CallsTooDeep,
  Unspecified,
  HugeObject,
  MadeUpAddress,
  BeyondAssumptions,
  SolverError,
  SeveralResults,
  Approximation,
  ComparisonDied,
  // For a case that was to run, and did not.
  StageFailed,
  Interrupted,
  OutOfTime,
  // For a case to which no property applies.
  ExpectsBadInput,
  RecordedSkip,
  Avoided,
  NoConversion,
  BeyondStock,
  OnlyOnStock,
};
inline constexpr size_t skipCount = static_cast<size_t>(Skip::OnlyOnStock) + 1;

/// The run ended before the case did.
inline bool isCutShort(Skip skip) {
  return skip == Skip::Interrupted || skip == Skip::OutOfTime;
}

/// Reports show this, and JSON counts under it.
llvm::StringRef reasonOf(Skip skip);

/// Held, unless it has a violation or a reason for skipping.
template <typename Item>
struct VerdictOf {
  std::vector<Item> violations = {};
  std::optional<Skip> skip = {};

  static VerdictOf skipped(Skip reason) { return {{}, reason}; }
  bool isViolated() const { return !violations.empty(); }
  /// Takes in the verdict on another part of the same rule.
  VerdictOf &operator+=(VerdictOf other) {
    llvm::move(other.violations, std::back_inserter(violations));
    skip = skip ? skip : other.skip;
    return *this;
  }
};

using Verdict = VerdictOf<Violation>;

/// All the verdicts on one case. A property that has none does not apply.
struct Verdicts {
  /// A case may have several passes and conversions, and so all of these.
  struct Mark {
    bool held = false, violated = false;
    /// The first reason.
    std::optional<Skip> skip = {};
    /// For `same-result`: some function that changed was proved, and some only
    /// tested.
    bool hasProved = false, hasTested = false;

    Mark &operator|=(const Mark &other) {
      return *this = {held || other.held, violated || other.violated,
                      skip ? skip : other.skip, hasProved || other.hasProved,
                      hasTested || other.hasTested};
    }
  };
  std::array<Mark, allProperties.size()> marks = {};
  Findings findings = {};

  const Mark &operator[](Property property) const {
    return marks[static_cast<size_t>(property)];
  }
  void hold(Property property) { markOf(property).held = true; }
  void skip(llvm::ArrayRef<Property> properties, Skip reason);
  void add(Finding finding);
  void add(Property property, Verdict verdict, const Evidence &evidence = {});
  /// Takes in another run of the same case, but not its findings.
  void mergeMarks(const Verdicts &other);

  /// Whether any finding is about more than what a listener hears, or how ops
  /// print.
  bool hasFindingInIR() const;

  Mark &markOf(Property property) {
    return marks[static_cast<size_t>(property)];
  }
};

/// How many cases had each verdict. A case counts as violated if any part of it
/// did, or else as skipped if any part was.
struct VerdictCounts {
  struct Row {
    uint64_t held = 0, violated = 0;
    /// Part of `held`.
    uint64_t proved = 0;
    std::array<uint64_t, skipCount> skipped = {};
    /// Also counts the cases that were violated in another part.
    std::array<uint64_t, skipCount> gaps = {};
  };
  std::array<Row, allProperties.size()> rows = {};

  const Row &operator[](Property property) const {
    return rows[static_cast<size_t>(property)];
  }
  void add(const Verdicts &verdicts);
  void add(const VerdictCounts &other);
};

/// A fuzzer that finds this variable set adds its verdicts to the
/// `VerdictCounts` in the file with that descriptor.
inline constexpr const char *verdictsVariable = "PLUMB_VERDICTS_FD";

} // namespace plumb
