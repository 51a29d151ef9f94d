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
  void checkOutput(Operation *op, bool succeeded, bool isAdaptor);
  OpVerdict verify(Operation *root, bool isShallow);

  /// A pass that is running, and how things stood when it began.
  struct Running {
    StringRef name;
    std::optional<bool> outerRollback;
    Site outerAnchor;
    Phase outerPhase;
  };

  ProbeState &state;
  SmallVector<Running> running;
  /// The fingerprint of each op when it was last checked, and whether any was
  /// new since the outermost op was.
  DenseMap<Operation *, uint64_t> checked;
  bool hasChanged = false;
};

} // namespace plumb
