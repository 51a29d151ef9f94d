// Watches what a listener hears outside of conversions: from the greedy driver,
// and from a rewriter's own erasures.
#pragma once

#include "probe/ProbeState.h"
#include "probe/Recorder.h"

namespace plumb {

class ErasureWatch {
public:
  explicit ErasureWatch(ProbeState &state);

  LogicalResult
  runGreedy(Operation *root, RewriterBase::Listener *listener,
            function_ref<LogicalResult(RewriterBase::Listener *)> driver);
  void runErasure(RewriterBase &rewriter, OpOrBlock unit,
                  function_ref<void()> erase);
  void willDestroy(OpOrBlock unit);

private:
  struct Open {
    Recorder *recorder;
    /// How many conversions and attempts were under way when it began.
    unsigned conversions, depth;
  };

  /// Whether one of these began after the innermost conversion did.
  bool isInnermost() const {
    return !open.empty() && open.back().conversions == state.conversions;
  }
  void record(Recorder &recorder, BadErasure::Eraser eraser,
              function_ref<void()> work);

  ProbeState &state;
  bool isOn;
  SmallVector<Open, 2> open;
  /// An `eraseOp` or `eraseBlock` is under way.
  bool erasing = false;
};

} // namespace plumb
