#include "semantics/machine/CycleWatch.h"

namespace plumb::semantics {

void CycleWatch::beginLap(RunState &run, const Memory &memory,
                          ArrayRef<Lane> frame) {
  before = frame.vec();
  reads = memory.reads;
  changes = memory.changes;
  events = run.events.size();
  run.steering &= ~taint::varying;
}

static bool isSame(const Term &a, const Term &b) {
  return a.width() == b.width() && eq(a, b).isTrue();
}

void CycleWatch::examine(RunState &run, const Memory &memory, Block *block,
                         MutableArrayRef<Lane> frame) {
  if (!head) {
    head = block;
    return beginLap(run, memory, frame);
  }
  bool hasFailed = visits >= 2 * nextTrial ||
                   (run.steering & taint::varying) != 0 ||
                   (memory.reads != reads && memory.changes != changes) ||
                   run.events.size() != events;
  if (hasFailed) {
    head = nullptr;
    nextTrial *= 2;
  }
  if (block != head)
    return;
  bool isSettled = true;
  for (auto [old, now] : llvm::zip(before, frame)) {
    if (!old.bits.has(taint::varying) && !now.bits.has(taint::varying) &&
        !now.poison.has(taint::varying) && isSame(old.bits, now.bits) &&
        isSame(old.poison, now.poison))
      continue;
    isSettled &= old.bits.has(taint::varying);
    now.bits.addTaint(taint::varying);
  }
  if (isSettled)
    run.stop(Ending::Endless);
  else
    beginLap(run, memory, frame);
}

} // namespace plumb::semantics
