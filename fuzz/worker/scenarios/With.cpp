#include "fuzz/worker/Scenarios.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "oracle/Oracle.h"
#include "oracle/Rules.h"

namespace plumb {

/// A tool may parse its flags before it calls MlirOptMain.
[[gnu::constructor]] static void registerEarly() { scn::registerPasses(); }

void registerScenarioDialect(DialectRegistry &registry) {
  registry.insert<scn::ScnDialect>();
}

static oracle::Reuse promisedReuse(bool rollback, StringRef engineOptions) {
  using oracle::Reuse;
  return StringSwitch<Reuse>(
             engineOptions.rsplit("placement=").second.split(',').first.trim())
      .Case("always", Reuse::None)
      .Case("dominance", Reuse::All)
      .Case("same-block", Reuse::SameBlock)
      .Case("one-to-one", Reuse::OneToOne)
      .Default(rollback ? Reuse::AsBuilt : Reuse::None);
}

namespace {
class PlannedScenario : public Scenario {
public:
  PlannedScenario(Operation *root, scn::Plan given,
                  const Conditions &conditions, bool onEngine)
      : plan(std::move(given)), acrossModes(conditions.acrossModes),
        // Stock's header promises no reuse.
        reuse(onEngine ? promisedReuse(plan.rollback, conditions.engineOptions)
                       : oracle::Reuse::None) {
    brokenRule = oracle::findBrokenRule(root, plan).value_or(Remark());
    if (brokenRule.text.empty())
      oracle.emplace(root, plan);
  }

  bool check(Probe &probe, Operation *root, const Remark *error,
             bool expectValid) override {
    probe.keep(
        oracle->checkTurns(probe.observations().nestedVisits.getArrayRef()));
    if (!expectValid || probe.foundDamage())
      return false;
    probe.keep(error ? oracle->checkFailure(root, *error)
                     : oracle->checkSuccess(root, reuse));
    return acrossModes && oracle->needsNoRollback();
  }

  bool hasLooseUse(Operation *op) const override {
    return oracle->hasLooseUse(op);
  }

private:
  scn::Plan plan;
  bool acrossModes;
  oracle::Reuse reuse;
  std::optional<oracle::Oracle> oracle;
};
} // namespace

Status readScenario(Operation *root, PassManager &passes,
                    const Conditions &conditions, bool onEngine,
                    std::unique_ptr<Scenario> &scenario) {
  if (!root->hasAttr(scn::planAttrName))
    return Status::Success;
  std::optional<scn::Plan> plan = scn::Plan::read(root);
  if (!plan || (plan->beyondStock && !onEngine))
    return plan ? Status::Skipped : Status::BadInput;
  plan->rollback = conditions.rollback.value_or(plan->rollback);
  if (passes.size() == 1 &&
      passes.begin()->getArgument() == scn::convertPassName)
    scenario = std::make_unique<PlannedScenario>(root, std::move(*plan),
                                                 conditions, onEngine);
  return Status::Success;
}

bool keepsScenarioRules(Operation *root) {
  std::optional<scn::Plan> plan =
      root->hasAttr(scn::planAttrName) ? scn::Plan::read(root) : std::nullopt;
  return plan && !oracle::findBrokenRule(root, *plan);
}

} // namespace plumb
