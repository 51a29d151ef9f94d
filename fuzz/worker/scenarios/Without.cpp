// For a worker without the scenario dialect, where no case is a scenario.
#include "fuzz/worker/Scenarios.h"

namespace plumb {

void registerScenarioDialect(DialectRegistry &) {}

Status readScenario(Operation *, PassManager &, const Conditions &, bool,
                    std::unique_ptr<Scenario> &) {
  return Status::Success;
}

std::optional<Status> runDrill(Operation *, PassManager &, const Conditions &,
                               bool, Activity &, CheckReply &) {
  return std::nullopt;
}

bool keepsScenarioRules(Operation *) { return false; }

} // namespace plumb
