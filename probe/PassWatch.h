// Watches each pass, and applies the properties that hold after it.
#pragma once

#include "mlir/Pass/PassInstrumentation.h"
#include "probe/ProbeState.h"

namespace plumb {

class PassWatch : public PassInstrumentation {
public:
  explicit PassWatch(ProbeState &state) : state(state) {}

  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override {
    finish(pass, op, /*succeeded=*/true);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    finish(pass, op, /*succeeded=*/false);
  }

private:
  void finish(Pass *pass, Operation *op, bool succeeded);
  void checkOutput(Operation *op, bool succeeded);
  OpVerdict verify(Operation *root);

  /// A pass that is running, and how things stood when it began.
  struct Running {
    StringRef name;
    std::optional<bool> outerRollback;
    Site outerAnchor;
    Phase outerPhase;
  };

  ProbeState &state;
  SmallVector<Running> running;
};

} // namespace plumb
