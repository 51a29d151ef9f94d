// Each way in which a property can fail, with its evidence. Wording.h makes the
// prose, and nothing reads that back.
#pragma once

#include "properties/findings/Place.h"
#include "semantics/refinement/Witness.h"

#include <optional>
#include <variant>

namespace plumb {

struct UndominatedUse {
  enum Kind : uint8_t { OutOfScope, OtherBlock, Cycle, DefinedLater };
  Kind kind;
  OpRef user;
  unsigned operand;
  OpRef definition;
  /// The blocks' numbers in the region, for `OtherBlock`.
  unsigned definingBlock = 0, usingBlock = 0;
};

struct DanglingReference {
  enum Kind : uint8_t { NullType, Null, Destroyed, Detached };
  enum Part : uint8_t { Operand, Successor, Result, Argument };
  Kind kind;
  Part part;
  OpRef owner;
  unsigned index;
  /// What was destroyed while `owner` referred to it.
  std::optional<OpRef> lost = {};
};

struct VerifierError {
  OpRef op;
  /// In MLIR's words. Empty if the verifier failed in silence.
  std::string text = {};
  std::vector<Remark> notes = {};
};

struct IllegalOp {
  OpRef op;
  bool isFullConversion, isReachable;
};

/// A scenario succeeded or failed against its plan.
struct UnplannedOutcome {
  enum Kind : uint8_t {
    Fails,
    FailsOnCast,
    Succeeds,
    OutOfTurn,
    AnalysisMisses,
    AnalysisOverclaims,
  };
  Kind kind;
  OpRef op;
  /// The driver's error, or the place of the pattern that was under way.
  Remark cause = {};
};

/// A corpus entry succeeded or failed against its record.
struct UnrecordedOutcome {
  std::string fileName;
  /// Unset if it succeeded.
  std::optional<Remark> error;
};

struct ValueRef {
  Position position;
  bool isArgument;
  unsigned number;
};

struct WrongDataflow {
  enum Kind : uint8_t {
    WrongOps,
    OpStays,
    WrongTypes,
    CastCycle,
    LostArgument,
    WrongValue,
  };
  Kind kind;
  OpRef op;
  std::optional<ValueRef> wanted = {}, reached = {};
  size_t plannedOps = 0, foundOps = 0;
};

struct BadCast {
  enum Kind : uint8_t {
    Unbuilt,
    Unused,
    RoundTrip,
    Repeated,
    WrongConverter,
    Marker,
  };
  Kind kind;
  OpRef cast;
  std::string from, to;
  /// The converter's label, or the marker's name.
  std::string label = {};
};

struct NotUndone {
  enum Event : uint8_t { FailedPattern, FailedConversion, Analysis };
  enum Residue : uint8_t { Changed, Lost, LeftBehind };
  Event event;
  Residue residue;
  OpRef op;
  /// What differs is one of the blocks of `op`.
  bool isBlock;
};

struct BadErasure {
  enum Kind : uint8_t {
    Unannounced,
    AnnouncedTwice,
    OuterBeforeInner,
    WhileUsed,
    FirstOpFirst,
    BlocksNotInPostOrder,
  };
  enum Eraser : uint8_t { Conversion, Greedy, EraseOp, EraseBlock };
  Kind kind;
  OpRef erased;
  std::optional<OpRef> shouldGoFirst = {};
  Eraser eraser = Conversion;
};

struct BadAnnouncement {
  enum Kind : uint8_t {
    AfterErasure,
    NotErased,
    Vanished,
    Appeared,
    Moved,
    Changed,
  };
  Kind kind;
  OpRef subject;
};

/// A call to the conversion API did not give what a drill's model gives.
struct WrongAnswer {
  std::string drill, question, given, wanted;
  /// The calls that led to it.
  std::vector<std::string> story;
};

struct OutputVaries {
  /// The first lines that differ.
  std::string one, another;
  bool onlyInCasts;
};

struct OutputsDiffer {
  enum Kind : uint8_t { Drivers, Modes, OnlyEngineFails, OnlyStockFails };
  Kind kind;
  OpRef op;
  std::string error = {};
};

struct WrongResult {
  /// The function's name, and the names that lead to it.
  std::string function, path;
  Position position;
  semantics::Witness witness;
  /// If its origin was sought in a part of the case, the text of that part. The
  /// number of the guilty step counts there.
  std::string slice = {};
  /// Two files were compared, so only its function tells it from another fault.
  bool hasNoPipeline = false;
};

struct Death {
  enum Cause : uint8_t {
    Crash,
    CpuLimit,
    Stalled,
    UseAfterFree,
    WriteAfterFree,
    Uninitialised,
    OutOfMemory,
    Sanitizer,
    /// Stock aborts by design on a pattern that needs rollback, if that is off.
    NeedsRollback,
    /// One of MLIR's assertions caught a breach of contract before we could.
    AssertedNullType,
    AssertedFoldCount,
    AssertedFoldType,
  };
  Cause cause;
  /// The signal or the exit status of a crash, or the sanitizer's name for the
  /// error.
  std::string name = {};
  /// The innermost function of MLIR's on the stack.
  std::string frame = {};
  /// What a failed assertion, LLVM or a sanitizer printed.
  std::string lastWords = {};
  double cpuLimit = 0;
  /// The last error that the tool reported, if it then ended itself.
  std::string lastError = {};
  /// The tool gave up by choice, and not for a failed assertion or a damaged
  /// heap.
  bool isDeliberate = false;
  /// The innermost function of the user's on the stack.
  std::string usersFunction = {};
};

// The ways to break the rewriter's contract.

struct UnannouncedChange {
  enum Verb : uint8_t { Created, Changed, Moved, Removed, Erased, Nulled };
  Verb verb;
  OpRef op;
  /// What changed is one of the blocks of `op`.
  bool isBlock;
  /// The class of the listener that was told of the new op instead, if any.
  std::string listener = {};
};

/// A block was replaced in a region that belonged to no op yet.
struct ReplacedInLooseRegion {};

struct NullUse {
  enum Action : uint8_t { BuiltOp, BuiltBlock, Modified, ReplacedUses };
  Action action;
  bool isType;
  std::string op = {};
};

struct WrongReplacementCount {
  size_t given, wanted;
  /// Empty for an inlined block.
  std::string op = {};
};

struct ErasedInUse {
  OpRef op, user;
  bool wasReplacedByNull;
};

struct ErasedTwice {
  std::string op;
};

struct ReplacedTwice {
  /// The op that defines the value, or the argument.
  OpRef value;
};

struct UnfinishedModification {
  std::string op;
};

struct SuccessWithoutChange {};

struct NeedsRollback {
  /// If this is false, the pattern failed after a change.
  bool leftIllegalOp;
  bool isRollbackOff;
  /// The illegal op's name, or else the pattern's reason for failing, if known.
  std::string detail = {};
};

/// Under a driver that has no rollback at all.
struct FailureAfterChange {};

struct WrongReplacementType {
  std::string op, given, wanted;
};

/// The greedy driver gave up while these patterns and folders still applied.
struct NoConvergence {
  std::vector<StepRef> cycle;
  int64_t rounds;
};

using Breach =
    std::variant<UnannouncedChange, ReplacedInLooseRegion, NullUse,
                 WrongReplacementCount, ErasedInUse, ErasedTwice, ReplacedTwice,
                 UnfinishedModification, SuccessWithoutChange, NeedsRollback,
                 FailureAfterChange, WrongReplacementType, NoConvergence>;

struct ContractBreach {
  StepRef step;
  Breach breach;
  /// If this is false, the step is under the greedy or the walk driver, or
  /// under none.
  bool isInConversion = true;

  template <typename... Kinds>
  bool is() const {
    return (std::holds_alternative<Kinds>(breach) || ...);
  }
  bool isUnannounced(UnannouncedChange::Verb verb) const {
    return is<UnannouncedChange>() &&
           std::get<UnannouncedChange>(breach).verb == verb;
  }
  /// Whether the IR cannot be right after it.
  bool damagesIR() const {
    if (is<SuccessWithoutChange>())
      return isInConversion;
    if (is<WrongReplacementType>())
      return step.isFold;
    return isUnannounced(UnannouncedChange::Nulled) ||
           !is<UnannouncedChange, ReplacedInLooseRegion, FailureAfterChange,
               NoConvergence>();
  }
  /// A driver may hold on to an op that it was not told has gone.
  bool endangersDriver() const {
    return damagesIR() || isUnannounced(UnannouncedChange::Erased);
  }
};

/// The custom syntax of an op does not give that op back.
struct LostInPrint {
  enum Loss : uint8_t { Unreadable, Op, Operands, Types, Attribute };
  Loss loss;
  OpRef op;
  /// The parser's error, or the name of the attribute.
  std::string detail = {};
  /// What was printed, and what came back.
  std::string before = {}, after = {};
  /// The input has the same loss.
  bool isInInput = false;
  /// The op is compiled into libMLIR.so.
  bool isInMlir = false;
};

using Violation =
    std::variant<UndominatedUse, DanglingReference, VerifierError, IllegalOp,
                 UnplannedOutcome, UnrecordedOutcome, WrongDataflow, BadCast,
                 NotUndone, BadErasure, BadAnnouncement, OutputVaries,
                 OutputsDiffer, WrongResult, Death, ContractBreach, WrongAnswer,
                 LostInPrint>;

} // namespace plumb
