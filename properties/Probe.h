// Watches one run of a pass pipeline, and applies each property where it holds.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/Activity.h"
#include "properties/DanglingUse.h"
#include "properties/Recorder.h"

#include <map>

namespace mlir {
class Pass;
class PassManager;
} // namespace mlir

namespace plumb {

struct ProbeOptions {
  /// Overrides each conversion's `allowPatternRollback`.
  std::optional<bool> rollback;
  /// Attach no listener, since one can change what a driver does.
  bool bare = false;
  /// Whether invalid IR is a finding. A test may expect the verifier's error.
  bool expectValid = true;
  /// The driver promises the whole erase order even with rollback on.
  bool promisesEraseOrder = false;
};

struct Observations {
  /// At most one of each property and kind.
  Findings findings;
  /// How often each pattern succeeded.
  std::map<std::string, uint64_t> patterns;
  /// Departures from the erase order that the driver never promised to keep.
  uint64_t unpromised = 0;
};

class Probe {
public:
  using Driver = function_ref<LogicalResult(const ConversionConfig &)>;

  /// Watches `passes` on this thread for as long as it lives.
  Probe(PassManager &passes, ProbeOptions options, Activity &activity);
  Probe(const Probe &) = delete;
  ~Probe();

  /// The probe of this thread, or null.
  static Probe *current();

  /// Runs a conversion of `ops` through `driver`.
  LogicalResult watchConversion(ArrayRef<Operation *> ops,
                                ConversionConfig config, bool isAnalysis,
                                Driver driver);
  void willDestroy(Operation *op);
  void willDestroy(Block *block);

  const Observations &observations() const { return seen; }
  /// Whether the IR is too damaged to print, to transform or to destroy.
  bool foundDanglingUse() const { return dangling; }

private:
  class PassHooks;
  /// A pattern under way.
  struct Running {
    StringRef name, op;
    FileLineColLoc place;
  };
  /// A conversion under way. They nest when a pattern starts one.
  struct Watched {
    /// The IR that gets checked afterwards. Null once it is destroyed.
    Operation *scope;
    Recorder *recorder;
    const Running *outerPattern;
  };

  void runAction(function_ref<void()> body, const tracing::Action &action);
  void runPattern(function_ref<void()> body, const tracing::Action &action);
  void publishPattern();
  void checkTrace(const Recorder &recorder, bool rollback);
  void checkAfterPass(Operation *op, bool succeeded);
  /// Looks for dangling uses and, if there are none, at dominance.
  Findings checkUses(Operation *scope) const;
  void keep(Findings findings);

  MLIRContext *context;
  ProbeOptions options;
  Activity &activity;
  DanglingUseChecker references;
  SmallVector<Watched, 2> conversions;
  const Running *pattern = nullptr;
  Observations seen;
  /// Later passes are skipped, as they would only fail in turn.
  bool damaged = false;
  bool dangling = false;
};

} // namespace plumb
