// Removes ops and blocks one by one, and tells the listener right before each.
//
// An op or block goes only when it is empty and unused. Until then it waits,
// and it goes as soon as its last user has. So things go in the order in which
// they were asked for, except that users always precede definitions. Within an
// op that order is last op first, and blocks as BlockOrder.h says.
#pragma once

#include "engine/erase/Graveyard.h"

#include <queue>

namespace plumb::engine {

class Eraser {
public:
  Eraser(Graveyard &graveyard, RewriterBase::Listener *listener)
      : graveyard(graveyard), listener(listener) {}

  /// Erases the op or block with all that is inside, now or when it can.
  /// Asking again is harmless.
  void erase(Operation *op);
  void erase(Block *block);

  /// Erases what still waits. `rescue` must redirect a use whose owner was
  /// never asked for.
  void finish(function_ref<void(OpOperand &)> rescue);

private:
  using Unit = llvm::PointerUnion<Operation *, Block *>;
  using Ticket = uint32_t;

  static ValueRange valuesOf(Unit unit);
  static bool canGo(Unit unit);
  void requestTree(Operation *op);
  void requestTree(Block *block);
  void request(Unit unit);
  void wake(Unit unit);
  void drain();
  void remove(Unit unit);
  void removeOp(Operation *op);
  void removeBlock(Block *block);
  /// Parks the uses that close a cycle among the units from `first` on.
  void breakCycles(Ticket first);

  Graveyard &graveyard;
  RewriterBase::Listener *listener;
  /// Every unit that had to wait, by ticket, and the tickets of those that do.
  std::vector<Unit> delayed;
  AddressMap<Unit, Ticket> waiting;
  std::priority_queue<Ticket, std::vector<Ticket>, std::greater<>> woken;
};

} // namespace plumb::engine
