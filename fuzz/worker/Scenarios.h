// What a worker needs of scenarios. A harness that is linked into a team's tool
// has none, and takes scenarios/Without.cpp in place of With.cpp.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "probe/Probe.h"

namespace plumb {

class Scenario {
public:
  virtual ~Scenario() = default;

  /// Holds the result to the plan. `error` is unset if the pipeline succeeded.
  /// Returns whether it is to be compared with a run with rollback off.
  virtual bool check(Probe &probe, Operation *root,
                     const std::optional<Remark> &error,
                     const ProbeOptions &options) = 0;
  /// Whether the plan leaves drivers a choice of the op's operands.
  virtual bool hasLooseUse(Operation *op) const = 0;

  /// If it breaks one, it cannot be held to its plan.
  Remark brokenRule;
};

/// The passes are registered when the program starts.
void registerScenarioDialect(DialectRegistry &registry);

/// Sets `scenario` if the case is one. Any other status than success ends the
/// case.
Status readScenario(Operation *root, PassManager &passes,
                    const Conditions &conditions, bool onEngine,
                    std::unique_ptr<Scenario> &scenario);

/// Runs the pipeline if the case is a drill, which needs no probe: it checks
/// the driver by itself.
std::optional<Status> runDrill(Operation *root, PassManager &passes,
                               const Conditions &conditions, bool onEngine,
                               Activity &activity, CheckReply &reply);

bool keepsScenarioRules(Operation *root);

} // namespace plumb
