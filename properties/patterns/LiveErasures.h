// Finds a pattern that erased an op, or replaced a result by null, although a
// use of it outlasts the conversion.
//
// Users may go later, so only the end tells. By then a driver has given each
// such use a value from nothing, or left it null.
#pragma once

#include "properties/Stack.h"
#include "properties/patterns/Attempt.h"

namespace plumb {

class LiveErasures {
public:
  void edited(const Attempt &attempt, const Edit &edit);
  void attemptBegins() {
    marks.emplace_back(erasures.size(), doomedInOrder.size());
  }
  void attemptEnds(bool undone);
  void willDestroy(Operation *op) {
    touched.insert(op);
    doomed.erase(op);
  }
  /// Whether it has been erased or replaced, and only waits for the end.
  bool isDoomed(Operation *op) const { return doomed.contains(op); }
  void castBuilt(Operation *cast);

  /// Follows no operand that may dangle.
  std::optional<Finding> check(Operation *scope) const;

private:
  struct User {
    Operation *op;
    Location location;
  };
  struct Erasure {
    Author author;
    OperationName op;
    Location location;
    bool isNullReplacement;
    SmallVector<User, 2> users;
    Stack stack;

    bool concerns(Location place) const;
    Finding blame(Operation *user) const;
  };

  void add(const Attempt &attempt, const Edit &edit, ValueRange lost);

  std::vector<Erasure> erasures;
  DenseSet<Operation *> doomed;
  std::vector<Operation *> doomedInOrder;
  /// How long the two lists were when each attempt under way began.
  SmallVector<std::pair<size_t, size_t>> marks;
  /// Ops that may no longer use what they did.
  DenseSet<Operation *> touched;
  DenseSet<Operation *> castsFromNothing;
};

} // namespace plumb
