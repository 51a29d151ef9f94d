#include "fuzz/worker/CaseRunner.h"

#include "compat/Engine.h"
#include "fuzz/protocol/Channel.h"
#include "fuzz/worker/Scenarios.h"
#include "mlir/IR/SymbolTable.h"
#include "probe/hooks/Canary.h"
#include "probe/memory/PoisonedHeap.h"
#include "probe/observers/Checkpoints.h"
#include "probe/observers/Explainer.h"
#include "probe/observers/LineExplainer.h"
#include "probe/observers/Profiler.h"
#include "probe/observers/RollbackNeeds.h"
#include "probe/steps/StepNames.h"
#include "properties/findings/Wording.h"
#include "properties/ir/Digest.h"
#include "properties/ir/RoundTrip.h"
#include "scenario/steps/Step.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SaveAndRestore.h"

#include <random>

namespace plumb {

/// One run of the pipeline.
struct CaseRunner::Run {
  const Input &input;
  Conditions conditions;
  bool wantsDigest;
  function_ref<void()> startClock;
  UntracedChanges untraced = {};
  Adjustment adjust = nullptr;
  bool wantsInput = false, verifiesEachOp = true, checksRoundTrip = false,
       isUnwatched = false;

  CheckReply reply = {};
  std::vector<Remark> errors = {};
  std::unique_ptr<Scenario> scenario = nullptr;
  bool needsNoRollback = false;
  PassReproducerOptions reproducer = {};

  Run again() const { return {input, conditions, wantsDigest, startClock}; }
};

CaseRunner::CaseRunner(Parser &parser)
    : activity(parser.host.activity), parser(parser),
      onEngine(isEngineLoaded()) {
  workingHooks();
}

/// Makes what is allocated next land at other addresses, and in another order,
/// for as long as the result is kept.
static std::vector<std::vector<char>> stirHeap(unsigned seed) {
  std::minstd_rand random(seed);
  std::vector<std::vector<char>> blocks(600);
  for (std::vector<char> &block : blocks)
    block.reserve(16 + (random() % (random() % 16 == 0 ? 8000 : 240)));
  std::ranges::shuffle(blocks, random);
  blocks.resize(blocks.size() / 4);
  flushQuarantine();
  return blocks;
}

CheckReply CaseRunner::run(const CheckRequest &request,
                           function_ref<void()> startClock) {
  const Conditions &conditions = request.conditions;
  std::vector<std::vector<char>> ballast;
  if (request.repeat != 0)
    ballast = stirHeap(request.repeat);
  // The probe keeps to one thread. A scenario has no work for others.
  bool isUsed = parser.prepareContext(
      request.reusesContext,
      request.repeat == 1 &&
          !StringRef(request.input.text).contains(scn::planAttrName) &&
          !StringRef(request.input.text).contains(scn::drillAttrName));

  Run first{request.input, conditions,
            request.wantsDigest || conditions.acrossModes, startClock};
  first.wantsInput = request.wantsInput;
  first.untraced = request.untraced;
  first.verifiesEachOp = request.verifiesEachOp;
  first.isUnwatched = request.isUnwatched;
  // A compiler that is watched does not print its IR.
  first.checksRoundTrip = request.repeat == 0 && !parser.runsOnce() &&
                          conditions.failAt == 0 &&
                          (conditions.insight == Insight::None ||
                           conditions.insight == Insight::Coverage);
  execute(first);
  if (isUsed && first.reply.status == Status::BadInput) {
    CheckRequest afresh = request;
    afresh.reusesContext = false;
    return run(afresh, startClock);
  }
  if (parser.runsOnce())
    first.reply.observations.untraced = first.untraced;
  else if (request.repeat == 0)
    traceChanges(first);
  llvm::SaveAndRestore countedOnce(activity.conversions);
  llvm::SaveAndRestore firstMode(activity.rollback);
  if (request.reusesContext)
    checkRepeats(first);
  checkAcrossModes(first);
  if (Status status = first.reply.status;
      status == Status::Success || status == Status::Failure) {
    Verdicts &verdicts = first.reply.verdicts;
    verdicts.hold(Property::Crash);
    verdicts.hold(Property::Hang);
    if (conditions.repeats == 0)
      verdicts.skip(Property::Deterministic, Skip::NotRepeated);
  }
  return std::move(first.reply);
}

Findings CaseRunner::rerun(const Input &input, Conditions conditions,
                           Adjustment adjust, function_ref<void()> startClock) {
  parser.prepareContext(/*reusesContext=*/parser.context() &&
                        !parser.context()->isMultithreadingEnabled());

  conditions.repeats = 0;
  conditions.sameResult = false;
  conditions.bare &= conditions.insight == Insight::None;
  conditions.insight = Insight::None;
  Run run{input, std::move(conditions), false, startClock, {}, adjust};
  execute(run);
  return std::move(run.reply.verdicts.findings);
}

void CaseRunner::execute(Run &run) {
  if (run.startClock)
    run.startClock();
  activity.conversions = {};
  activity.steps = activity.passRuns = 0;
  activity.pass.assign({});
  activity.injection = Injection::NotYet;
  activity.isDrill = false;
  CheckReply &reply = run.reply;
  const Conditions &conditions = run.conditions;
  compat::EngineOptions engineOptions(conditions.engineOptions);
  ScopedDiagnosticHandler errors = parser.keepErrors(run.errors);
  FallbackAsmResourceMap resources;
  OwningOpRef<Operation *> root =
      parser.parse(run.input, resources, &run.reproducer);
  if (root && run.wantsInput)
    reply.output.input = printGeneric(*root);
  if (root)
    reply.status = convert(run, root);
  else
    reply = conditions.expectsErrors
                ? CheckReply::skipped(Skip::ExpectsBadInput)
                : CheckReply{Status::BadInput};
  if (!run.errors.empty())
    reply.error = run.errors.front();
  for (Remark &error : run.errors)
    reply.allErrors.push_back(std::move(error.text));

  if (root &&
      (conditions.repeats != 0 || conditions.sameResult ||
       conditions.printsOutput || conditions.insight == Insight::Migrate))
    printOutput(run, *root);
  if (root && run.checksRoundTrip && !run.scenario && !activity.isDrill &&
      (reply.status == Status::Success || reply.status == Status::Failure))
    checkPrinting(run, *root);
  // A replica ends with this request, and to free the IR would only take time.
  if (parser.runsOnce())
    root.release();
}

void CaseRunner::printOutput(Run &run, Operation *root) const {
  CheckReply &reply = run.reply;
  PrintedOutput &printed = reply.output.printed;
  // With threads, which error comes first is a matter of luck.
  if (reply.status != Status::Success) {
    printed.text = "a pass failed";
  } else if (reply.hasSoundOutput() || reply.output.digest) {
    printed.text = printGeneric(root);
    if (run.conditions.repeats != 0 && !run.scenario &&
        parser.host.config.shouldVerifyPasses())
      printed.hash = hashWithoutCasts(root);
  }
}

void CaseRunner::checkPrinting(Run &run, Operation *root) {
  CheckReply &reply = run.reply;
  Verdicts &verdicts = reply.verdicts;
  if (std::optional<Skip> gap =
          reply.status == Status::Failure ? Skip::PassFailed
          : !run.errors.empty() && run.conditions.expectsErrors
              ? Skip::ExpectsErrors
          : !reply.hasSoundOutput() ? Skip::EarlierFinding
          : !parser.host.config.shouldVerifyPasses() ||
                  !parser.host.config.shouldVerifyOnParsing()
              ? Skip::VerifierOff
              : verdicts[Property::Valid].skip)
    return verdicts.skip(Property::RoundTrip, *gap);
  Verdict verdict = checkRoundTrip(root);
  FallbackAsmResourceMap resources;
  if (OwningOpRef<Operation *> input =
          verdict.isViolated() ? parser.parse(run.input, resources) : nullptr)
    for (const Violation &old : checkRoundTrip(*input).violations)
      for (Violation &violation : verdict.violations)
        std::get<LostInPrint>(violation).isInInput |=
            wordingOf(violation).kind == wordingOf(old).kind;
  for (Violation &violation : verdict.violations) {
    auto &lost = std::get<LostInPrint>(violation);
    OperationName name(lost.op.name, root->getContext());
    lost.isInMlir = name.isRegistered() && isInMlir(name.getAsOpaquePointer());
  }
  verdicts.add(Property::RoundTrip, std::move(verdict));
}

Status CaseRunner::convert(Run &run, OwningOpRef<Operation *> &root) {
  const Conditions &conditions = run.conditions;
  HostsPasses passes(parser.host, *root, run.reproducer);
  if (!passes.isValid)
    return Status::BadFlags;

  overrideRollback(conditions.rollback);
  if (std::optional<Status> status =
          runDrill(*root, passes, conditions, onEngine, activity, run.reply))
    return *status;
  if (Status status =
          readScenario(*root, passes, conditions, onEngine, run.scenario);
      status != Status::Success) {
    if (status == Status::Skipped)
      run.reply.skip = Skip::BeyondStock;
    return status;
  }
  activity.parsed = true;

  if (parser.context()->isMultithreadingEnabled() ||
      (run.isUnwatched && !run.scenario))
    return succeeded(passes.run(*root)) ? Status::Success : Status::Failure;
  activity.isScenario = run.scenario != nullptr;
  activity.keepsRules = run.scenario && run.scenario->brokenRule.text.empty();
  if (run.scenario)
    run.reply.brokenRule = run.scenario->brokenRule;
  bool isOnlyChecked = conditions.insight == Insight::None;
  return runWatched(
      run, passes, root,
      {.bare = conditions.bare && isOnlyChecked,
       .verifies = passes.verifies,
       .expectsErrors = conditions.expectsErrors,
       .onEngine = onEngine,
       .patternsUseRewriter = run.scenario != nullptr,
       .followsSteps = !run.scenario || !isOnlyChecked,
       .checks = conditions.insight != Insight::Profile,
       .verifiesEachOp = !std::exchange(hasRun, true) && run.verifiesEachOp,
       .checksIncrementally = parser.runsOnce(),
       .failPattern = conditions.failPattern,
       .failAt = conditions.failAt,
       .watched = run.untraced,
       .save = [&](const Salvage &salvage) {
         activity.salvage.assign(encode(salvage));
       }});
}

/// The names of the symbols, if there is an unreachable block.
static std::optional<DenseSet<Attribute>>
findSymbolsIfUnreachable(Operation *root) {
  DenseSet<Attribute> names;
  bool isUnreachable = false;
  root->walk([&](Operation *op) {
    if (auto symbol = dyn_cast<SymbolOpInterface>(op))
      names.insert(symbol.getNameAttr());
    for (Region &region : op->getRegions())
      isUnreachable |=
          !region.empty() && !region.hasOneBlock() &&
          findReachableBlocks(region).size() != region.getBlocks().size();
  });
  return isUnreachable ? std::optional(std::move(names)) : std::nullopt;
}

/// Takes back the verdicts that the run's purpose kept it from reaching.
static void qualify(Verdicts &verdicts, const ProbeOptions &options,
                    const Activity &activity) {
  std::array afterPasses{Property::DanglingUse, Property::Valid};
  if (!options.checks) {
    verdicts.skip(afterPasses, Skip::OnlyProfiled);
    if (activity.conversions.all != 0)
      verdicts.skip(conversionProperties, Skip::OnlyProfiled);
    else if (activity.steps != 0)
      verdicts.skip(Property::Contract, Skip::OnlyProfiled);
  }
  if (options.failAt == 0)
    return;
  for (Property property : allProperties)
    if (property != Property::Rollback && verdicts[property].held)
      verdicts.skip(property, Skip::OnlyInjected);
  if (activity.injection == Injection::NotYet)
    verdicts.skip(Property::Rollback, Skip::NotInjected);
}

Status CaseRunner::runWatched(Run &run, PassManager &passes,
                              OwningOpRef<Operation *> &root,
                              ProbeOptions options) {
  CheckReply &reply = run.reply;
  Insight insight = run.conditions.insight;
  std::optional<Probe> probe;
  std::optional<Explainer> explainer;
  Profiler profiler;
  RollbackNeeds needs([&](ContractBreach need) {
    probe->ledger().record(Property::Contract, {{std::move(need)}});
  });
  std::optional<LineExplainer> lineExplainer;
  Checkpoints checkpoints;
  if (run.adjust)
    run.adjust(options, *root);
  if (insight == Insight::Checkpoints)
    options.observers.push_back(&checkpoints);
  else if (insight == Insight::Explain && run.conditions.line != 0)
    options.observers.push_back(
        &lineExplainer.emplace(*root, run.conditions.line));
  else if (insight == Insight::Explain)
    options.observers.push_back(&explainer.emplace(*root));
  else if (insight == Insight::Profile)
    options.observers.push_back(&profiler);
  else if (insight == Insight::Migrate)
    options.observers.push_back(&needs);
  else if (insight == Insight::Coverage)
    options.observers.push_back(&coverage);
  std::optional<DenseSet<Attribute>> symbols;
  if (run.wantsDigest && !run.scenario)
    symbols = findSymbolsIfUnreachable(*root);

  probe.emplace(passes, options, activity);
  bool passed = succeeded(passes.run(*root));
  Ledger &ledger = probe->ledger();
  const Byproducts &byproducts = probe->byproducts();
  if (byproducts.verifierError) {
    run.errors.push_back(*byproducts.verifierError);
    passed = false;
  }
  if (run.scenario && options.checks)
    run.needsNoRollback = run.scenario->check(
        *probe, *root,
        passed ? std::nullopt
               : std::optional(run.errors.empty() ? Remark() : run.errors[0]),
        options);

  // A scenario that breaks the rules may turn into anything.
  if (run.wantsDigest && passed && options.verifies && options.checks &&
      !ledger.foundDamage() && (activity.keepsRules || !run.scenario))
    reply.output.digest = digestOf(
        *root,
        [&](Operation *op) {
          return run.scenario && run.scenario->hasLooseUse(op);
        },
        // A pattern in an unreachable block may have declared it.
        [&](Operation *op) {
          auto symbol = symbols ? dyn_cast<SymbolOpInterface>(op) : nullptr;
          return symbol && !symbols->contains(symbol.getNameAttr()) &&
                 llvm::all_of(op->getRegions(), std::mem_fn(&Region::empty));
        });
  reply.output.hadUnreachableBlock = symbols.has_value();
  reply.verdicts = ledger.verdicts();
  qualify(reply.verdicts, options, activity);
  reply.patterns = byproducts.patterns;
  reply.otherSteps = byproducts.otherSteps;
  reply.unpromised = byproducts.unpromised;
  run.untraced = byproducts.untraced;
  if (ledger.foundDanglingUse())
    llvm::BuryPointer(root.release());
  if (explainer)
    reply.observations.explanation = explainer->finish(root.get(), passed);
  if (lineExplainer)
    reply.observations.explanation = lineExplainer->finish();
  reply.observations.checkpoints = std::move(checkpoints.list);
  reply.observations.profile = std::move(profiler.profile);
  reply.observations.coverage = coverage.take();
  return passed ? Status::Success : Status::Failure;
}

void CaseRunner::traceChanges(Run &first) {
  if (first.untraced.empty())
    return;
  Run second = first.again();
  second.untraced = std::move(first.untraced);
  second.checksRoundTrip = first.checksRoundTrip;
  execute(second);
  first.reply.verdicts = std::move(second.reply.verdicts);
}

void CaseRunner::checkRepeats(Run &first) {
  for (unsigned left = first.conditions.repeats;
       left > 0 && first.reply.isComparable(); --left) {
    std::vector<std::vector<char>> ballast = stirHeap(left);
    Run again = first.again();
    again.wantsDigest = false;
    execute(again);
    first.reply.compareWithRepeat(again.reply);
  }
}

void CaseRunner::checkAcrossModes(Run &first) {
  const std::optional<Digest> &digest = first.reply.output.digest;
  if (!first.needsNoRollback || !first.reply.isComparable() || !digest)
    return;
  Run other = first.again();
  other.conditions.rollback = false;
  other.conditions.repeats = 0;
  execute(other);
  if (other.reply.output.digest)
    first.reply.verdicts.add(Property::DriversAgree,
                             checkDigestsAgree(*digest,
                                               *other.reply.output.digest,
                                               OutputsDiffer::Modes));
}

} // namespace plumb
