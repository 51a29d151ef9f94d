#include "fuzz/worker/CaseRunner.h"

#include "fuzz/mutate/Mutator.h"
#include "fuzz/shrink/Shrinker.h"
#include "fuzz/worker/Scenarios.h"
#include "generators/scenario/Step.h"
#include "insight/Explainer.h"
#include "insight/Picture.h"
#include "insight/Profiler.h"
#include "insight/RollbackNeeds.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/ParseUtilities.h"
#include "properties/Digest.h"
#include "properties/interpose/Interposers.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/SourceMgr.h"

#include <random>

namespace plumb {

/// One run of the pipeline.
struct CaseRunner::Run {
  Request request;
  StringRef text;
  Outcome outcome = {};
  std::unique_ptr<Scenario> scenario = nullptr;
  bool needsNoRollback = false;
  std::unique_ptr<FallbackAsmResourceMap> resources =
      std::make_unique<FallbackAsmResourceMap>();
};

CaseRunner::CaseRunner(DialectRegistry &registry, MlirOptMainConfig config,
                       Activity &activity, void (*startClock)(double))
    : registry(registry), config(std::move(config)), activity(activity),
      startClock(startClock), onEngine(isEngineLoaded()) {}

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

Outcome CaseRunner::run(const Request &request, StringRef text) {
  const Conditions &conditions = request.conditions;
  std::vector<std::vector<char>> ballast;
  if (request.repeat != 0)
    ballast = stirHeap(request.repeat);
  // The probe keeps to one thread. A scenario has no work for others.
  bool threaded = request.repeat == 1 && !text.contains(scn::planAttrName);
  if (!context || !request.reuseContext) {
    context = std::make_unique<MLIRContext>(
        registry, threaded ? MLIRContext::Threading::ENABLED
                           : MLIRContext::Threading::DISABLED);
    context->allowUnregisteredDialects(
        config.shouldAllowUnregisteredDialects());
    // Printing an op would follow whatever dangles from it.
    context->printOpOnDiagnostic(false);
  }
  Run first{request, text};
  if (request.firstEdit || !request.marks.empty())
    return shrink(first);
  if (request.mutationSeed)
    return mutate(first);
  setenv("PLUMB_ENGINE_OPTIONS", conditions.engineOptions.c_str(), 1);
  first.request.wantsDigest |= conditions.acrossModes;
  execute(first);

  llvm::SaveAndRestore countedOnce(activity.conversions);
  llvm::SaveAndRestore firstMode(activity.rollback);
  if (request.reuseContext)
    checkRepeats(first);
  checkAcrossModes(first);
  return std::move(first.outcome);
}

static ScopedDiagnosticHandler keepErrors(MLIRContext *context,
                                          Outcome &outcome) {
  return {context, [&outcome](Diagnostic &diagnostic) {
            constexpr size_t mostBytes = 1 << 16;
            if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
                outcome.errors.size() > mostBytes)
              return;
            if (outcome.errors.empty())
              outcome.error = {positionOf(diagnostic.getLocation()),
                               diagnostic.str()};
            outcome.errors += diagnostic.str() + "\n";
          }};
}

OwningOpRef<Operation *> CaseRunner::parse(Run &run) const {
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(run.text, run.request.name), SMLoc());
  ParserConfig parsing(context.get(), config.shouldVerifyOnParsing(),
                       run.resources.get());
  return parseSourceFileForTool(sources, parsing,
                                !config.shouldUseExplicitModule());
}

Outcome CaseRunner::shrink(Run &run) {
  ScopedDiagnosticHandler errors = keepErrors(context.get(), run.outcome);
  OwningOpRef<Operation *> root = parse(run);
  if (!root)
    return {Status::BadInput, {}, run.outcome.error};
  activity.parsed = true;
  if (!run.request.marks.empty())
    return {.text = drawPicture(*root, run.request.marks)};
  activity.edit = *run.request.firstEdit;
  std::optional<shrink::Smaller> smaller = shrink::makeNextEdit(
      *root, activity.edit,
      {*run.resources, run.request.printsGeneric, keepsScenarioRules});
  Outcome outcome{smaller ? Status::Success : Status::Skipped};
  outcome.text = smaller ? smaller->text : "";
  outcome.ops = smaller ? smaller->ops : shrink::countOps(*root);
  outcome.edit = activity.edit;
  return outcome;
}

Outcome CaseRunner::mutate(Run &run) {
  ScopedDiagnosticHandler errors = keepErrors(context.get(), run.outcome);
  OwningOpRef<Operation *> root = parse(run), donor;
  if (Run second{run.request, run.request.secondText}; !second.text.empty())
    donor = parse(second);
  activity.parsed = true;
  gen::Choices choices(*run.request.mutationSeed, 0);
  Outcome outcome;
  if (root && mutate::mutate(*root, donor.get(), choices))
    outcome.text = shrink::print(*root, {*run.resources, false, nullptr});
  return outcome;
}

void CaseRunner::execute(Run &run) {
  if (startClock)
    startClock(run.request.cpuSeconds);
  Outcome &outcome = run.outcome;
  ScopedDiagnosticHandler errors = keepErrors(context.get(), outcome);
  OwningOpRef<Operation *> root = parse(run);
  if (!root) {
    outcome.status = run.request.conditions.expectsErrors ? Status::Skipped
                                                          : Status::BadInput;
    return;
  }
  outcome.status = convert(run, root);
  const Conditions &conditions = run.request.conditions;
  if (run.request.wantsOutput && outcome.status == Status::Success && root &&
      outcome.errors.empty()) {
    llvm::raw_string_ostream os(outcome.text);
    AsmState state(*root, OpPrintingFlags().enableDebugInfo(), nullptr,
                   run.resources.get());
    root.get()->print(os, state);
  }
  if ((conditions.repeats == 0 && conditions.insight != Insight::Migrate &&
       !conditions.sameResult) ||
      !root)
    return;
  llvm::raw_string_ostream os(outcome.printed);
  // With threads, which error comes first is a matter of luck.
  if (outcome.status != Status::Success)
    os << "a pass failed";
  else if (outcome.isComparable() || !outcome.text.empty())
    root.get()->print(os, OpPrintingFlags().printGenericOpForm());
}

Status CaseRunner::convert(Run &run, OwningOpRef<Operation *> &root) {
  const Conditions &conditions = run.request.conditions;
  PassManager passes(root.get()->getName(), PassManager::Nesting::Implicit);
  run.outcome.flagsRefused = failed(config.setupPassPipeline(passes));
  if (run.outcome.flagsRefused)
    return Status::BadInput;
  if (Status status =
          readScenario(*root, passes, conditions, onEngine, run.scenario);
      status != Status::Success)
    return status;
  activity.parsed = true;
  overrideRollback(conditions.rollback);
  bool expectValid = !conditions.expectsErrors && config.shouldVerifyPasses() &&
                     config.shouldVerifyOnParsing();
  if (context->isMultithreadingEnabled() || run.request.wantsOutput) {
    // As under the probe, since a verifier may leave a cache in the IR.
    passes.enableVerifier(expectValid);
    return succeeded(passes.run(*root)) ? Status::Success : Status::Failure;
  }

  if (run.scenario) {
    run.outcome.brokenRule = run.scenario->brokenRule;
    activity.keepsRules = run.scenario->brokenRule.text.empty();
  }
  if (run.request.wantsDigest && !run.scenario)
    root.get()->walk([&](Region *region) {
      run.outcome.hasUnreachableBlock |=
          !region->empty() && !region->hasOneBlock() &&
          findReachableBlocks(*region).size() != region->getBlocks().size();
    });
  bool isOnlyChecked = conditions.insight == Insight::None;
  return runWatched(
      run, passes, root,
      {.bare = conditions.bare && isOnlyChecked,
       .expectValid = expectValid,
       .onEngine = onEngine,
       .patternsUseRewriter = run.scenario != nullptr,
       .proxies = (!run.scenario || !isOnlyChecked) && canSeeRewriterCalls(),
       .checks = conditions.insight != Insight::Profile,
       .verifiesEachOp = !std::exchange(hasRun, true),
       .failPattern = conditions.failPattern,
       .failAt = conditions.failAt,
       .save = [&](const Findings &findings) {
         activity.earlyFindings.assign(encode(findings));
       }});
}

Status CaseRunner::runWatched(Run &run, PassManager &passes,
                              OwningOpRef<Operation *> &root,
                              ProbeOptions options) {
  Outcome &outcome = run.outcome;
  Insight insight = run.request.conditions.insight;
  std::optional<Probe> probe;
  std::optional<Explainer> explainer;
  Profiler profiler;
  RollbackNeeds needs([&](Finding need) { probe->keep({std::move(need)}); });
  if (insight == Insight::Explain)
    options.observers.push_back(&explainer.emplace(*root));
  else if (insight == Insight::Profile)
    options.observers.push_back(&profiler);
  else if (insight == Insight::Migrate)
    options.observers.push_back(&needs);
  else if (insight == Insight::Coverage)
    options.observers.push_back(&coverage);
  probe.emplace(passes, options, activity);
  bool passed = succeeded(passes.run(*root));

  if (activity.keepsRules)
    run.needsNoRollback = run.scenario->check(
        *probe, *root, passed ? nullptr : &outcome.error, options.expectValid);
  // A scenario that breaks the rules may turn into anything.
  if (run.request.wantsDigest && passed && options.expectValid &&
      options.checks && !probe->foundDamage() &&
      (activity.keepsRules || !run.scenario))
    outcome.text = digestOf(*root, [&](Operation *op) {
      return run.scenario && run.scenario->hasLooseUse(op);
    });
  outcome.findings = probe->observations().findings;
  outcome.patterns = probe->observations().patterns;
  outcome.unpromised = probe->observations().unpromised;
  if (probe->foundDanglingUse())
    llvm::BuryPointer(root.release());
  if (explainer)
    outcome.explanation = explainer->finish(root.get(), passed);
  outcome.profile = std::move(profiler.profile);
  outcome.coverage = coverage.take();
  return passed ? Status::Success : Status::Failure;
}

void CaseRunner::checkRepeats(Run &first) {
  for (unsigned left = first.request.conditions.repeats;
       left > 0 && first.outcome.isComparable(); --left) {
    std::vector<std::vector<char>> ballast = stirHeap(left);
    Run again{first.request, first.text};
    again.request.wantsDigest = false;
    execute(again);
    first.outcome.compareWithRepeat(again.outcome);
  }
}

void CaseRunner::checkAcrossModes(Run &first) {
  if (!first.needsNoRollback || !first.outcome.isComparable() ||
      first.outcome.text.empty())
    return;
  Run other{first.request, first.text};
  other.request.conditions.rollback = false;
  other.request.conditions.repeats = 0;
  execute(other);
  if (!other.outcome.text.empty())
    if (std::optional<Finding> finding =
            compareDigests(first.outcome.text, other.outcome.text,
                           "across-modes", "rollback on and off"))
      first.outcome.findings.push_back(*finding);
}

} // namespace plumb
