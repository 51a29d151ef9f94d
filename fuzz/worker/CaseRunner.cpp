#include "fuzz/worker/CaseRunner.h"

#include "fuzz/shrink/Shrinker.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/ParseUtilities.h"
#include "oracle/Oracle.h"
#include "oracle/Rules.h"
#include "properties/Digest.h"
#include "properties/Interposers.h"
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
  bool isScenario = false, needsNoRollback = false;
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
  // The probe keeps to one thread, and only it can override the mode. A
  // scenario has no work for other threads.
  bool threaded = request.repeat == 1 && !conditions.rollback &&
                  !text.contains(scn::planAttrName);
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
  if (request.firstEdit)
    return shrink(first);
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

static ScopedDiagnosticHandler keepFirstError(MLIRContext *context,
                                              Remark &error) {
  return {context, [&error](Diagnostic &diagnostic) {
            if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
                error.text.empty())
              error = {positionOf(diagnostic.getLocation()), diagnostic.str()};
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
  ScopedDiagnosticHandler errors =
      keepFirstError(context.get(), run.outcome.error);
  OwningOpRef<Operation *> root = parse(run);
  if (!root)
    return {Status::BadInput, {}, run.outcome.error};
  activity.parsed = true;
  activity.edit = *run.request.firstEdit;
  std::optional<shrink::Smaller> smaller =
      shrink::makeNextEdit(*root, activity.edit, *run.resources);
  Outcome outcome{smaller ? Status::Success : Status::Skipped};
  outcome.text = smaller ? smaller->text : "";
  outcome.ops = smaller ? smaller->ops : shrink::countOps(*root);
  outcome.edit = activity.edit;
  return outcome;
}

void CaseRunner::execute(Run &run) {
  if (startClock)
    startClock(run.request.cpuSeconds);
  Outcome &outcome = run.outcome;
  ScopedDiagnosticHandler errors = keepFirstError(context.get(), outcome.error);
  OwningOpRef<Operation *> root = parse(run);
  if (!root) {
    outcome.status = run.request.conditions.expectsErrors ? Status::Skipped
                                                          : Status::BadInput;
    return;
  }
  outcome.status = convert(run, root);
  if (run.request.conditions.repeats == 0 || !outcome.isComparable())
    return;
  llvm::raw_string_ostream os(outcome.printed);
  // With threads, which error comes first is a matter of luck.
  if (outcome.status == Status::Failure)
    os << "a pass failed";
  else
    root.get()->print(os, OpPrintingFlags().printGenericOpForm());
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

Status CaseRunner::convert(Run &run, OwningOpRef<Operation *> &root) {
  const Conditions &conditions = run.request.conditions;
  Outcome &outcome = run.outcome;
  std::optional<scn::Plan> plan;
  if (root.get()->hasAttr(scn::planAttrName)) {
    plan = scn::Plan::read(*root);
    if (!plan || (plan->beyondStock && !onEngine))
      return plan ? Status::Skipped : Status::BadInput;
    plan->rollback = conditions.rollback.value_or(plan->rollback);
  }
  activity.parsed = true;
  PassManager passes(root.get()->getName(), PassManager::Nesting::Implicit);
  if (failed(config.setupPassPipeline(passes)))
    return Status::BadInput;
  bool expectValid = !conditions.expectsErrors && config.shouldVerifyPasses() &&
                     config.shouldVerifyOnParsing();
  if (context->isMultithreadingEnabled()) {
    // As under the probe, since a verifier may leave a cache in the IR.
    passes.enableVerifier(expectValid);
    return succeeded(passes.run(*root)) ? Status::Success : Status::Failure;
  }

  std::optional<oracle::Oracle> oracle;
  run.isScenario = plan && passes.size() == 1 &&
                   passes.begin()->getArgument() == scn::convertPassName;
  if (run.isScenario) {
    outcome.brokenRule =
        oracle::findBrokenRule(*root, *plan).value_or(Remark());
    activity.keepsRules = outcome.brokenRule.text.empty();
    if (activity.keepsRules)
      oracle.emplace(*root, *plan);
  }
  Probe probe(passes,
              {conditions.rollback, conditions.bare, expectValid, onEngine,
               run.isScenario},
              activity);
  bool passed = succeeded(passes.run(*root));

  if (oracle)
    probe.keep(
        oracle->checkTurns(probe.observations().nestedVisits.getArrayRef()));
  if (oracle && expectValid && !probe.foundDamage()) {
    // Stock's header promises no reuse.
    oracle::Reuse reuse =
        onEngine ? promisedReuse(plan->rollback, conditions.engineOptions)
                 : oracle::Reuse::None;
    probe.keep(passed ? oracle->checkSuccess(*root, reuse)
                      : oracle->checkFailure(*root, outcome.error));
    run.needsNoRollback = conditions.acrossModes && oracle->needsNoRollback();
  }
  // A scenario that breaks the rules may turn into anything.
  if (run.request.wantsDigest && passed && expectValid &&
      !probe.foundDamage() && (oracle || !run.isScenario))
    outcome.text = digestOf(*root, [&](Operation *op) {
      return oracle && oracle->hasLooseUse(op);
    });
  outcome.findings = probe.observations().findings;
  outcome.patterns = probe.observations().patterns;
  outcome.unpromised = probe.observations().unpromised;
  if (probe.foundDanglingUse())
    llvm::BuryPointer(root.release());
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
