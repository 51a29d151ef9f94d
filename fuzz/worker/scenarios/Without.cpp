// For a worker without the scenario dialect, where no case is a scenario.
#include "fuzz/worker/Scenarios.h"

namespace plumb {

void registerScenarioDialect(DialectRegistry &) {}

Status readScenario(Operation *, PassManager &, const Conditions &, bool,
                    std::unique_ptr<Scenario> &) {
  return Status::Success;
}

bool keepsScenarioRules(Operation *) { return false; }

} // namespace plumb
