#include "fuzz/protocol/Session.h"
#include "fuzz/worker/Scenarios.h"
#include "generators/ConvertPass.h"
#include "generators/drills/Settings.h"
#include "generators/expansion/ExpandPass.h"
#include "generators/shrink/scenarios/ScenarioEdits.h"
#include "probe/hooks/Canary.h"
#include "properties/plan/Oracle.h"
#include "properties/plan/Rules.h"

#include <dlfcn.h>

namespace plumb {

/// A watched tool is to be as it is without us.
static bool isWatched() { return dlsym(RTLD_DEFAULT, session::symbol); }

/// A tool may parse its flags before it calls MlirOptMain.
[[gnu::constructor]] static void registerEarly() {
  if (isWatched())
    return;
  registerPass(scn::createConvertPass);
  registerPass(scn::createExpandPass);
}

void registerScenarioDialect(DialectRegistry &registry) {
  if (isWatched())
    return;
  registry.insert<scn::ScnDialect>();
  shrink::registerScenarioEdits(registry);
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

  bool check(Probe &probe, Operation *root, const std::optional<Remark> &error,
             const ProbeOptions &options) override {
    Ledger &ledger = probe.ledger();
    std::optional<Skip> skip;
    if (oracle)
      ledger.record(
          Property::Legal,
          oracle->checkTurns(probe.byproducts().nestedVisits.getArrayRef()));
    if (!oracle)
      skip = Skip::BrokenRule;
    else if (ledger.foundDamage())
      skip = Skip::EarlierFinding;
    else if (!options.verifies)
      skip = Skip::VerifierOff;
    else if (error && !workingHooks().errorTexts)
      skip = Skip::UnknownErrorText;
    else if (options.expectsErrors)
      skip = Skip::ExpectsErrors;
    if (skip) {
      ledger.skip({Property::Legal, Property::Dataflow, Property::Casts},
                  *skip);
      return false;
    }
    ledger.record(error ? oracle->checkFailure(root, *error)
                        : oracle->checkSuccess(root, reuse));
    return acrossModes && compat::hasRollbackOff && oracle->needsNoRollback();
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

static bool onlyConverts(PassManager &passes) {
  return passes.size() == 1 &&
         passes.begin()->getArgument() == scn::convertPassName;
}

Status readScenario(Operation *root, PassManager &passes,
                    const Conditions &conditions, bool onEngine,
                    std::unique_ptr<Scenario> &scenario) {
  if (!root->hasAttr(scn::planAttrName))
    return Status::Success;
  std::optional<scn::Plan> plan = scn::Plan::read(root);
  if (!plan || (plan->beyondStock && !onEngine))
    return plan ? Status::Skipped : Status::BadInput;
  plan->rollback = conditions.rollback.value_or(plan->rollback);
  if (!plan->fitsThisMlir(root))
    return Status::Skipped;
  if (onlyConverts(passes))
    scenario = std::make_unique<PlannedScenario>(root, std::move(*plan),
                                                 conditions, onEngine);
  return Status::Success;
}

std::optional<Status> runDrill(Operation *root, PassManager &passes,
                               const Conditions &conditions, bool onEngine,
                               Activity &activity, CheckReply &reply) {
  if (!root->hasAttr(scn::drillAttrName) || !onlyConverts(passes))
    return std::nullopt;
  std::optional<drill::Settings> settings = drill::Settings::read(root);
  if (!settings)
    return Status::BadInput;
  if (!compat::rewriterLegalizes || (settings->beyondStock && !onEngine)) {
    reply.skip = Skip::BeyondStock;
    return Status::Skipped;
  }
  if (onEngine && settings->kind >= drill::firstRewriteKind) {
    reply.skip = Skip::OnlyOnStock;
    return Status::Skipped;
  }
  settings->rollback = conditions.rollback.value_or(settings->rollback);
  drill::Settings::setRollback(root, settings->rollback);
  activity.parsed = activity.keepsRules = true;
  activity.isScenario = activity.isDrill = true;
  activity.rollback = settings->rollback;
  bool passed = succeeded(passes.run(root));
  Verdict verdict;
  if (std::optional<drill::Mismatch> mismatch = drill::Mismatch::read(root))
    verdict.violations.emplace_back(
        WrongAnswer{drill::kindNames[settings->kind].str(), mismatch->question,
                    mismatch->given, mismatch->wanted, mismatch->story});
  reply.verdicts.add(Property::Api, std::move(verdict),
                     {.pass = scn::convertPassName.str(),
                      .rollback = settings->rollback,
                      .keepsRules = true});
  return passed ? Status::Success : Status::Failure;
}

bool keepsScenarioRules(Operation *root) {
  if (root->hasAttr(scn::drillAttrName))
    return true;
  std::optional<scn::Plan> plan =
      root->hasAttr(scn::planAttrName) ? scn::Plan::read(root) : std::nullopt;
  return plan && !oracle::findBrokenRule(root, *plan);
}

} // namespace plumb
