// A copy of the state of each op and block, which follows a driver. What
// differs from it, and was not announced, was changed behind the rewriter.
//
// Comparing all of it around each pattern would take quadratic time. So in
// large IR only the *focus* is compared: the ops and blocks near the pattern's
// op, and those that it creates or names to the rewriter. A change elsewhere
// shows later, at the latest in the final audit, as an *untraced* change, with
// no known author. A second run that watches what changed finds the author.
#pragma once

#include "properties/contract/Attempt.h"

#include <set>

namespace plumb {

/// How well each pattern and folder has behaved in one run. Around one that has
/// often kept the rules, the focus is only its own op.
class TrackRecords {
public:
  bool isTrusted(StringRef step) const {
    return credits.lookup(step.begin()) >= enough;
  }
  void note(StringRef step, bool changedIR, bool wasUnannounced) {
    int64_t &credit = credits[step.begin()];
    credit = wasUnannounced ? INT32_MIN : credit + (changedIR ? 8 : 1);
  }

private:
  static constexpr int64_t enough = 32;
  DenseMap<const char *, int64_t> credits;
};

class Shadow {
public:
  /// Numbers ops and blocks in the order in which they are met, and so alike in
  /// each run of a case.
  using Id = unsigned;

  struct Difference {
    UnannouncedChange change;
    /// MLIR's own patterns do this as a matter of course, and the rewriter has
    /// no other way to do some of it. It still cannot be undone.
    bool isTolerated = false;
  };

  /// `watched` are in every focus. With `records`, the focus is as narrow as
  /// those allow.
  Shadow(Operation *scope, ArrayRef<Id> watched, bool isConversion = true,
         TrackRecords *records = nullptr);

  /// Whether every op and block is in every focus.
  bool isSmall() const {
    // Most greedy patterns decline at once, so comparing much would dwarf their
    // cost.
    return !records && units.size() <= (isConversion ? 512U : 24U);
  }
  size_t size() const { return units.size(); }

  void beginAttempt();
  /// A pattern's code is about to run on `root`, which may be null.
  void focusOn(Operation *root, StringRef step = {});
  void excuse(const Edit &edit);
  /// For a change that is announced only once it has been made.
  void excuseModified(OpOrBlock unit) {
    touch(idOf(unit)).excuses |= MayChange | MayRewire;
  }
  /// A folder may change its own op, and the blocks of that.
  void excuseFolding(Operation *op);
  /// The driver may do anything to this op, its contents and its users.
  void excuseAll(Operation *op);
  void joined(OpOrBlock unit) { touch(idOf(unit)).isWitnessed = true; }
  /// Gives a difference if nothing excuses the end of this op or block.
  std::optional<Difference> willDestroy(OpOrBlock unit);
  /// Whether the running pattern has changed `op` already.
  std::optional<Difference> compare(Operation *op);
  /// The first change that the running pattern has made, if possible one that
  /// is not tolerated.
  std::optional<Difference> compareFocus();
  /// Whether that comparison saw any change at all, announced or not.
  bool sawChange() const { return hasSeenChange; }
  /// If the attempt was undone, holds the IR to its state before.
  Verdict endAttempt(bool isUndone);
  /// Compares everything, once the driver has done.
  void audit();

  const std::set<Id> &untraced() const { return untracedIds; }
  /// Something appeared that not even a second run could trace.
  bool lostTrack() const { return hasLostTrack; }

private:
  static constexpr Id none = ~0U;
  enum Excuse : uint8_t {
    MayMove = 1,
    MayVanish = 2,
    MayChange = 4,
    /// The op's operands and successors may change.
    MayRewire = 8,
    Anything = 15,
  };
  struct State {
    /// Null while the unit is not in the IR.
    const void *parent = nullptr;
    /// Casts are passed over, since a driver puts them anywhere.
    Id previous = none, next = none;
    /// An op's operands and successors, and a hash of all else.
    SmallVector<const void *, 3> references = {};
    uint64_t contents = 0;
    LocationAttr location = {};

    bool operator==(const State &) const = default;
  };
  struct Unit {
    /// Null once it is destroyed.
    OpOrBlock address;
    /// Of the op, or of the op whose block it is.
    std::optional<OperationName> name = {};
    State state = {};
    uint8_t excuses = 0;
    bool isBlock = false, isTouched = false;
    /// A conversion builds, rewires and removes its casts without a word.
    bool isCast = false;
    /// It is in the focus, or came from there, so any difference is the running
    /// pattern's doing.
    bool isWitnessed = false;
    /// Its index in `focus`.
    Id rank = none;
  };

  Id idOf(OpOrBlock unit);
  Unit &touch(Id id);
  bool isInside(OpOrBlock unit) const;
  bool isRoot(OpOrBlock unit) const;
  bool isDriversCast(Operation *op) const;
  Operation *nextTo(Operation *op, bool forwards) const;
  Operation *skipCasts(Operation *op, bool forwards) const;
  OpOrBlock siblingOf(OpOrBlock unit, bool next) const;
  void forEachFirstChild(OpOrBlock unit,
                         function_ref<void(OpOrBlock)> visit) const;
  /// Those, and its siblings.
  void forEachAdjacent(OpOrBlock unit,
                       function_ref<void(OpOrBlock)> visit) const;
  State describe(OpOrBlock unit) const;
  void relink(Id id);
  bool isAsItWas(Id id) const;
  SmallVector<Id> findChanged(ArrayRef<Id> candidates) const;
  void touchChangedFocus();
  void settle();

  void addToFocus(Id id);
  void addToFocus(OpOrBlock unit);
  void addNeighbourhood(Operation *root);
  void excuse(OpOrBlock unit, uint8_t excuses);
  void excuseUsers(ValueRange values);
  void excuseReplacement(Block *block);
  void excuseTree(OpOrBlock unit, uint8_t excuses);

  Difference differenceIn(const Unit &unit, UnannouncedChange::Verb verb) const;
  std::optional<Difference> compareState(Id id, bool sinceDriver) const;
  bool hasMoved(Id id) const;
  std::optional<Difference> compareNew(Id id) const;
  void absorbDriversChanges(Id id);

  /// The scope, and the ops that patterns have put beside it to replace it.
  llvm::SmallPtrSet<Operation *, 2> roots;
  ArrayRef<Id> watched;
  bool isConversion;
  TrackRecords *records;
  StringRef runningStep;
  std::vector<Unit> units;
  UnitMap<Id> ids;
  /// Most steps change little, so a unit of the focus is touched only once it
  /// is seen to differ.
  std::vector<Id> focus;
  /// What may differ from its state.
  std::vector<Id> touched;
  /// The earlier states of what the attempts under way have touched, and where
  /// each attempt's begin.
  std::vector<std::pair<Id, State>> undoLog;
  SmallVector<size_t> attempts;
  /// The values whose uses a driver may redirect whenever it likes.
  DenseSet<const void *> replaced;
  /// An op that is created before one that has moved lands in that one's block,
  /// but takes the builder's old block for its own. These are the true blocks.
  DenseMap<Operation *, Block *> misfiled;
  std::set<Id> untracedIds;
  bool hasLostTrack = false, hasSeenChange = false;
};

} // namespace plumb
