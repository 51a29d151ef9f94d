// Finds a pattern that erased an op, or replaced a result by null, although a
// use of it outlasts the conversion.
//
// Users may go later, so only the end tells. By then a driver has given each
// such use a value from nothing, or left it null.
#pragma once

#include "properties/contract/Attempt.h"

namespace plumb {

/// Return addresses, innermost first.
using CallStack = std::vector<uintptr_t>;

struct SpottedBreach {
  ContractBreach breach;
  /// Empty unless it was seen as it happened.
  CallStack stack = {};
};

class LiveErasures {
public:
  explicit LiveErasures(CallStack (*captureStack)())
      : captureStack(captureStack) {}

  void edited(const Attempt &attempt, const Edit &edit);
  void attemptBegins() {
    marks.emplace_back(erasures.size(), doomedInOrder.size());
  }
  void attemptEnds(bool undone);
  void willDestroy(Operation *op) {
    touched.insert(op);
    doomed.erase(op);
    for (Value result : op->getResults())
      doomed.erase(result.getAsOpaquePointer());
  }
  /// Whether it has been erased or replaced, and only waits for the end.
  bool isDoomed(Operation *op) const { return doomed.contains(op); }
  /// A value that `edit` replaces, and whose replacement already waits.
  Value findReplacedBefore(const Edit &edit) const;
  void castBuilt(Operation *cast);

  /// Follows no operand that may dangle.
  std::optional<SpottedBreach> check(Operation *scope) const;

private:
  struct User {
    Operation *op;
    Location location;
  };
  struct Erasure {
    Step step;
    OperationName op;
    Location location;
    bool isNullReplacement;
    SmallVector<User, 2> users;
    CallStack stack;

    bool concerns(Location place) const;
    SpottedBreach describe(Operation *user) const;
  };

  void doom(const void *opOrValue);
  void add(const Attempt &attempt, const Edit &edit, ValueRange lost);

  CallStack (*captureStack)();
  std::vector<Erasure> erasures;
  /// Ops, and the values that have been replaced.
  DenseSet<const void *> doomed;
  std::vector<const void *> doomedInOrder;
  /// How long the two lists were when each attempt under way began.
  SmallVector<std::pair<size_t, size_t>> marks;
  /// Ops that may no longer use what they did.
  DenseSet<Operation *> touched;
  DenseSet<Operation *> castsFromNothing;
};

} // namespace plumb
