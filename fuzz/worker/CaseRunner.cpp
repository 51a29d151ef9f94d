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
  MLIRContext *context;
  Outcome outcome = {};
  /// The output or the error, if the case is to be repeated.
  std::string printed = {};
  bool isScenario = false, needsNoRollback = false;
  std::unique_ptr<FallbackAsmResourceMap> resources =
      std::make_unique<FallbackAsmResourceMap>();

  /// Only a case that went well is worth comparing with another run.
  bool isComparable() const {
    return !outcome.hasFindingInIR() && (outcome.status == Status::Success ||
                                         outcome.status == Status::Failure);
  }
};

CaseRunner::CaseRunner(DialectRegistry &registry, MlirOptMainConfig config,
                       Activity &activity, void (*startClock)(double))
    : registry(registry), config(std::move(config)), activity(activity),
      startClock(startClock), onEngine(isEngineLoaded()) {}

std::unique_ptr<MLIRContext>
CaseRunner::makeContext(MLIRContext::Threading threading) const {
  auto made = std::make_unique<MLIRContext>(registry, threading);
  made->allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  // Printing an op would follow whatever dangles from it.
  made->printOpOnDiagnostic(false);
  return made;
}

Outcome CaseRunner::run(const Request &request, StringRef text) {
  if (!context || !request.reuseContext)
    context = makeContext(MLIRContext::Threading::DISABLED);
  Run first{request, text, context.get()};
  if (request.firstEdit)
    return shrink(first);
  setenv("PLUMB_ENGINE_OPTIONS", request.conditions.engineOptions.c_str(), 1);
  first.request.wantsDigest |= request.conditions.acrossModes;
  execute(first);

  llvm::SaveAndRestore countedOnce(activity.conversions);
  {
    llvm::SaveAndRestore firstMode(activity.rollback);
    checkRepeats(first);
    checkAcrossModes(first);
  }
  for (Finding &finding : first.outcome.findings)
    if (finding.pass.empty()) {
      finding.pass = activity.pass.view();
      finding.rollback = activity.rollbackMode();
    }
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
  ParserConfig parsing(run.context, config.shouldVerifyOnParsing(),
                       run.resources.get());
  return parseSourceFileForTool(sources, parsing,
                                !config.shouldUseExplicitModule());
}

Outcome CaseRunner::shrink(Run &run) {
  ScopedDiagnosticHandler errors = keepFirstError(run.context, run.outcome.error);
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
  ScopedDiagnosticHandler errors = keepFirstError(run.context, outcome.error);
  OwningOpRef<Operation *> root = parse(run);
  if (!root) {
    outcome.status = run.request.conditions.expectsErrors ? Status::Skipped
                                                          : Status::BadInput;
    return;
  }
  outcome.status = convert(run, root);
  if (run.request.conditions.repeats == 0 || !run.isComparable())
    return;
  llvm::raw_string_ostream os(run.printed);
  // The error may go on to print an op, with whatever was converted by then.
  if (outcome.status == Status::Failure)
    os << outcome.error.text;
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
  if (run.context->isMultithreadingEnabled())
    return succeeded(passes.run(*root)) ? Status::Success : Status::Failure;

  std::optional<oracle::Oracle> oracle;
  run.isScenario = plan && passes.size() == 1 &&
                   passes.begin()->getArgument() == scn::convertPassName;
  if (run.isScenario) {
    outcome.brokenRule = oracle::findBrokenRule(*root, *plan).value_or(Remark());
    activity.keepsRules = outcome.brokenRule.text.empty();
    if (activity.keepsRules)
      oracle.emplace(*root, *plan);
  }
  bool expectValid = !conditions.expectsErrors && config.shouldVerifyPasses() &&
                     config.shouldVerifyOnParsing();
  Probe probe(passes,
              {conditions.rollback, conditions.bare, expectValid, onEngine},
              activity);
  bool passed = succeeded(passes.run(*root));

  if (oracle)
    probe.keep(oracle->checkTurns(probe.observations().nestedVisits.getArrayRef()));
  if (oracle && expectValid && !probe.foundDamage()) {
    probe.keep(passed ? oracle->checkSuccess(
                            *root, promisedReuse(plan->rollback,
                                                 onEngine ? conditions.engineOptions
                                                          : StringRef()))
                      : oracle->checkFailure(*root, outcome.error));
    run.needsNoRollback = conditions.acrossModes && oracle->needsNoRollback();
  }
  // A scenario that breaks the rules may turn into anything.
  if (run.request.wantsDigest && passed && expectValid && !probe.foundDamage() &&
      (oracle || !run.isScenario))
    outcome.text = digestOf(
        *root, [&](Operation *op) { return oracle && oracle->hasLooseUse(op); });
  outcome.findings = probe.observations().findings;
  outcome.patterns = probe.observations().patterns;
  outcome.unpromised = probe.observations().unpromised;
  if (probe.foundDanglingUse())
    llvm::BuryPointer(root.release());
  return passed ? Status::Success : Status::Failure;
}

/// Makes the next ops land at other addresses, and in another order.
static void stirHeap(unsigned seed) {
  std::minstd_rand random(seed);
  std::vector<std::vector<char>> blocks(600);
  for (std::vector<char> &block : blocks)
    block.reserve(16 + (random() % 240));
  std::ranges::shuffle(blocks, random);
  blocks.clear();
  flushQuarantine();
}

void CaseRunner::checkRepeats(Run &first) {
  const Conditions &conditions = first.request.conditions;
  for (unsigned left = conditions.repeats; left > 0 && first.isComparable(); --left) {
    // The probe keeps to one thread, and only it can override the mode.
    std::unique_ptr<MLIRContext> threaded;
    if (left == 1 && !first.isScenario && !first.request.reuseContext &&
        !conditions.rollback && first.outcome.status == Status::Success)
      threaded = makeContext(MLIRContext::Threading::ENABLED);
    stirHeap(left);
    Run again{first.request, first.text, threaded ? threaded.get() : first.context};
    again.request.wantsDigest = again.request.conditions.acrossModes = false;
    execute(again);
    if (again.outcome.hasFindingInIR())
      first.outcome.findings = again.outcome.findings;
    else if (std::optional<Finding> finding = compareRepeatedOutputs(
                 first.printed, again.printed, threaded != nullptr))
      first.outcome.findings.push_back(*finding);
  }
}

void CaseRunner::checkAcrossModes(Run &first) {
  if (!first.needsNoRollback || !first.isComparable() || first.outcome.text.empty())
    return;
  Run other{first.request, first.text, first.context};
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
