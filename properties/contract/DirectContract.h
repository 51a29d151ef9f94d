// contract, under the greedy and the walk driver, which edit the IR directly.
//
// A pattern makes every change through the rewriter, and reports success if and
// only if it has changed the IR. It erases no op that is in use, and replaces a
// value only by one of its type. A folder changes nothing but its own op, and
// that only if it succeeds.
#pragma once

#include "properties/contract/LiveErasures.h"
#include "properties/contract/Shadow.h"

namespace plumb {

class DirectContract : public PatternObserver {
public:
  using Reporter = std::function<void(SpottedBreach)>;

  /// While the IR `mayHaveNulls` from before, a null operand is not the running
  /// pattern's doing.
  DirectContract(Shadow &shadow, CallStack (*captureStack)(), Reporter report,
                 std::function<bool()> mayHaveNulls)
      : shadow(shadow), captureStack(captureStack), report(std::move(report)),
        mayHaveNulls(std::move(mayHaveNulls)) {}

  void patternBegins(const Attempt &attempt) override;
  void edited(const Attempt &attempt, const Edit &edit) override;
  void patternEnds(const Attempt &attempt) override;
  void joined(OpOrBlock unit) override { shadow.joined(unit); }
  void willDestroy(OpOrBlock doomed) override;
  /// The driver has announced a change of its own.
  void driverEdited(const Edit &edit);
  /// The rewriter's `eraseOp` has been called.
  void willErase(Operation *op);

  /// Whether the step that ended last broke a rule.
  bool wasBreached() const { return isBreached; }

private:
  void excuse(const Edit &edit);
  void breach(Breach found, CallStack stack = {});

  Shadow &shadow;
  CallStack (*captureStack)();
  Reporter report;
  std::function<bool()> mayHaveNulls;
  /// The step that is running, or else the last one.
  std::optional<Step> step;
  const Attempt *running = nullptr;
  /// The op that this step has folded, if the driver has yet to replace it.
  Operation *folded = nullptr;
  bool isBreached = false, wentBehindTheBack = false;
};

} // namespace plumb
