// Proves that a loop never ends.
//
// It marks as `taint::varying` each lane that has changed since the last lap.
// If a lap then changes no other lane, and nothing that varies has steered it,
// all later laps take the same way.
#pragma once

#include "semantics/machine/Memory.h"

namespace plumb::semantics {

class CycleWatch {
public:
  /// To be called on entry to each block of a loop. Stops an endless run.
  void visit(RunState &run, const Memory &memory, Block *block,
             MutableArrayRef<Lane> frame) {
    // An endless input is not judged, so its proof would be of no use.
    if (++visits >= nextTrial && run.isOutput())
      examine(run, memory, block, frame);
  }

private:
  void examine(RunState &run, const Memory &memory, Block *block,
               MutableArrayRef<Lane> frame);
  void beginLap(RunState &run, const Memory &memory, ArrayRef<Lane> frame);

  uint64_t visits = 0, nextTrial = 64;
  /// Where the laps of the present trial begin. Null between trials.
  Block *head = nullptr;
  std::vector<Lane> before;
  uint64_t reads = 0, changes = 0;
  size_t events = 0;
};

} // namespace plumb::semantics
