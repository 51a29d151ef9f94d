#include "properties/Probe.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "properties/Dominance.h"
#include "properties/Validity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

[[gnu::tls_model("initial-exec")]] static thread_local Probe *currentProbe =
    nullptr;

class Probe::PassHooks : public PassInstrumentation {
public:
  explicit PassHooks(Probe &probe) : probe(probe) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    // The passes that only run others on nested ops have no name.
    if (pass->getArgument().empty())
      return;
    StringRef last = probe.activity.pass.view();
    probe.activity.ranSeveralPasses |=
        !last.empty() && last != pass->getArgument();
    if (last != pass->getArgument()) {
      probe.activity.offender.pattern.assign("");
      probe.graveBreach.reset();
      probe.missedPatterns = false;
    }
    probe.activity.pass.assign(running.emplace_back(pass->getArgument()));
    for (PatternObserver *observer : probe.options.observers)
      observer->passBegins(pass->getArgument(), op);
    probe.anchor = at(op);
    probe.publishPattern();
    probe.activity.rollback = Activity::Rollback::NoConversionYet;
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    finish(pass, op, /*succeeded=*/true);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    finish(pass, op, /*succeeded=*/false);
  }

private:
  void finish(Pass *pass, Operation *op, bool succeeded) {
    if (!pass->getArgument().empty()) {
      running.pop_back();
      for (PatternObserver *observer : probe.options.observers)
        observer->passEnds();
    }
    probe.checkAfterPass(op, succeeded);
    // Otherwise the name stays: a fault that shows only in the parent op, such
    // as a call that no longer fits, belongs to the pass that ran last.
    if (!running.empty())
      probe.activity.pass.assign(running.back());
  }

  Probe &probe;
  SmallVector<StringRef> running;
};

Probe::Probe(PassManager &passes, ProbeOptions given, Activity &activity)
    : context(passes.getContext()), options(std::move(given)),
      activity(activity) {
  options.proxies &= !options.bare;
  if (options.proxies && options.checks)
    options.observers.push_back(&authors);
  // The verifier must not run before the check for dangling uses.
  passes.enableVerifier(false);
  passes.addInstrumentation(std::make_unique<PassHooks>(*this));
  context->registerActionHandler(
      [this](function_ref<void()> body, const tracing::Action &action) {
        runAction(body, action);
      });
  currentProbe = this;
}

Probe::~Probe() {
  currentProbe = nullptr;
  context->registerActionHandler(nullptr);
}

Probe *Probe::current() { return currentProbe; }

void Probe::runAction(function_ref<void()> body,
                      const tracing::Action &action) {
  if (action.getTag() == ApplyPatternAction::tag)
    runPattern(body, action);
  else if (!damaged || action.getTag() != PassExecutionAction::tag)
    body();
}

void Probe::runPattern(function_ref<void()> body,
                       const tracing::Action &action) {
  // The action keeps its pattern private, but prints the name.
  SmallString<128> description;
  llvm::raw_svector_ostream stream(description);
  action.print(stream);
  Operation *op = cast<Operation *>(action.getContextIRUnits().front());
  Running running = at(op, description.str().split("pattern: ").second);
  if (pattern && pattern->location != running.location)
    seen.nestedVisits.insert({Location(pattern->location), op->getLoc()});
  {
    llvm::SaveAndRestore<const Running *> nested(pattern, &running);
    publishPattern();
    llvm::SaveAndRestore depth(activity.depth, activity.depth + 1);
    if (!options.patternsUseRewriter && !patternWatch())
      poisonStack();
    auto attempt = [&] {
      if (PatternWatch *watch = patternWatch())
        watch->runAttempt(body);
      else
        body();
    };
    if (!watched.empty() && watched.back().conversion)
      watched.back().conversion->runPattern(attempt, running.name, op);
    else
      attempt();
  }
  publishPattern();
  if (!pattern && activity.injection == Injection::Undoing) {
    Findings findings = watched.back().conversion->takeFindings();
    blameRollback(findings, *conversions.back());
    keep(std::move(findings));
    activity.injection = Injection::Over;
  }
}

void Probe::publishPattern() { publish(pattern ? *pattern : anchor); }

void Probe::publish(const Running &running) {
  activity.isFolding = false;
  if (FileLineColLoc place = running.place)
    activity.running.assign(running.name, running.op, place.getFilename(),
                            place.getLine(), place.getColumn());
  else
    activity.running.assign(running.name, running.op, {}, 0, 0);
}

Probe::Running Probe::at(Operation *op, StringRef patternName) {
  return {patternName, op->getName().getStringRef(), op->getLoc(),
          op->getLoc()->findInstanceOf<FileLineColLoc>()};
}

LogicalResult Probe::watchFold(Operation *op,
                               function_ref<LogicalResult()> fold) {
  if (pattern || !patternWatch())
    return fold();
  publish(at(op));
  activity.isFolding = true;
  // After a success the driver is still busy with this op.
  LogicalResult result = fold();
  if (failed(result))
    publishPattern();
  return result;
}

void Probe::joinedBlock(Operation *op) {
  if (!patternWatch() || !isa<UnrealizedConversionCastOp>(op) ||
      !op->getParentOp())
    return;
  for (PatternObserver *observer : options.observers)
    observer->castBuilt(op);
  if (std::optional<ContractChecker> &contract = conversions.back()->contract)
    contract->castBuilt(op);
}

template <typename OpOrBlock>
void Probe::tellWatchersOf(OpOrBlock *doomed) {
  for (Proxied *conversion : conversions)
    if (conversion->contract)
      conversion->contract->willDestroy(doomed);
  for (PatternObserver *observer : options.observers)
    observer->willDestroy(doomed);
  references.willDestroy(doomed);
  for (Watched &each : watched) {
    if (each.conversion)
      each.conversion->willDestroy(doomed, pattern != each.outerPattern);
    else
      each.recorder->willDestroy(doomed, pattern != each.outerPattern);
  }
}

void Probe::willDestroy(Operation *op) {
  tellWatchersOf(op);
  if (PatternWatch *watch = patternWatch())
    watch->willDestroy(op);
}

void Probe::willDestroy(Block *block) { tellWatchersOf(block); }

/// The innermost op that holds all of `ops` and every value that they can use.
static Operation *findScope(ArrayRef<Operation *> ops) {
  Operation *scope = ops.front();
  while (scope->getParentOp() &&
         !(scope->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           llvm::all_of(ops,
                        [&](Operation *op) { return scope->isAncestor(op); })))
    scope = scope->getParentOp();
  return scope;
}

Findings Probe::checkUses(Operation *scope) const {
  Findings findings;
  references.check(scope, findings);
  if (findings.empty() && options.expectValid)
    checkDominance(scope, findings);
  return findings;
}

bool Probe::injectsFailure(const Attempt &attempt) {
  if (options.failAt == 0 || !attempt.rollback || conversions.size() != 1 ||
      attempt.author.pattern != options.failPattern)
    return false;
  if (--options.failAt != 0)
    return false;
  activity.injection = Injection::Undoing;
  return true;
}

void Probe::reportBreach(Finding finding, bool isTolerated) {
  finding.isProven = true;
  if (!graveBreach) {
    const Position &place = finding.message.position;
    activity.offender.assign(finding.pattern, finding.op, place.file,
                             place.line, place.column);
    activity.offence.assign(finding.message.text);
  }
  // A change that went unannounced matters only if it has to be undone.
  if (!graveBreach && finding.kind != behindTheRewriter)
    graveBreach = finding;
  if (!isTolerated)
    keep({std::move(finding)});
}

LogicalResult Probe::runDriver(const ConversionCall &call,
                               ConversionConfig config, Driver driver,
                               Proxied &proxied, Operation *scope) {
  if (options.proxies && call.patterns.getPDLByteCode()) {
    ++activity.conversions.withPdl;
  } else if (options.proxies) {
    ++activity.conversions.withProxies;
    proxied.patterns.emplace(call, config, activity,
                             std::bind_front(&Probe::injectsFailure, this));
    if (options.checks)
      proxied.patterns->addObserver(proxied.contract.emplace(
          scope, activity, std::bind_front(&Probe::reportBreach, this)));
    for (PatternObserver *observer : options.observers)
      proxied.patterns->addObserver(*observer);
  }
  missedPatterns |= !proxied.patterns;
  for (PatternObserver *observer : options.observers)
    observer->conversionBegins(call);
  llvm::SaveAndRestore phase(
      activity.phase, proxied.patterns ? Phase::Driver : Phase::Conversion);
  conversions.push_back(&proxied);
  LogicalResult result = driver(
      proxied.patterns ? proxied.patterns->patterns() : call.patterns, config);
  conversions.pop_back();
  publishPattern();
  return result;
}

LogicalResult Probe::watchConversion(const ConversionCall &call,
                                     ConversionConfig config, Driver driver) {
  activity.rollback = config.allowPatternRollback ? Activity::Rollback::On
                                                  : Activity::Rollback::Off;
  ++activity.conversions.all;
  activity.conversions.withRollback += config.allowPatternRollback;
  if (call.ops.empty())
    return driver(call.patterns, config);
  Proxied proxied;
  if (!options.checks) {
    LogicalResult result = runDriver(call, config, driver, proxied, nullptr);
    for (PatternObserver *observer : options.observers)
      observer->conversionEnds(call, nullptr);
    return result;
  }

  // A pass may convert IR that it has yet to repair. That is no fault.
  Operation *scope = findScope(call.ops);
  ConversionWatch conversion(call, checkUses(scope).empty() ? scope : nullptr,
                             config, options.bare);
  watched.push_back({&conversion, nullptr, pattern});
  LogicalResult result =
      runDriver(call, config, driver, proxied, conversion.scope);
  watched.pop_back();

  // A test may expect the error that this leads to.
  if (proxied.contract && conversion.ranToItsEnd() && options.expectValid)
    proxied.contract->checkErasures();
  if (conversion.scope)
    keepAboutIR(checkUses(conversion.scope), /*isAfterPass=*/false);
  Findings findings = conversion.finish(result, !dangling);
  blameRollback(findings, proxied);
  keepAboutIR(std::move(findings), /*isAfterPass=*/false);
  if (conversion.recorder && conversion.scope && !damaged)
    conversion.recorder->finish(conversion.scope);
  if (conversion.recorder)
    checkTrace(*conversion.recorder, config.allowPatternRollback);
  for (PatternObserver *observer : options.observers)
    observer->conversionEnds(call, dangling ? nullptr : conversion.scope);
  return dangling ? failure() : result;
}

void Probe::blameRollback(Findings &findings, const Proxied &proxied) const {
  for (Finding &finding : findings) {
    if (finding.property != property::rollback)
      continue;
    finding.subject = nullptr;
    if (proxied.contract && proxied.contract->lastBehindTheBack) {
      proxied.contract->lastBehindTheBack->takeBlameFor(finding);
      finding.isProven = true;
    } else if (proxied.contract && proxied.contract->sawEverything()) {
      finding.culprit = culprit::driver;
    }
  }
}

void Probe::keepAboutIR(Findings findings, bool isAfterPass) {
  for (Finding &finding : findings) {
    if (graveBreach && finding.culprit.empty()) {
      finding.culprit = culprit::pattern;
      finding.pattern = graveBreach->pattern;
      finding.isProven = true;
      finding.notes.push_back({graveBreach->message.position,
                               "before that, " + graveBreach->message.text});
    } else if (!missedPatterns) {
      authors.blame(finding, isAfterPass);
    }
  }
  keep(std::move(findings));
}

void Probe::verify(Operation *root, Findings &findings) {
  llvm::SaveAndRestore phase(activity.phase, Phase::Verifier);
  authors.willVerify(root);
  if (options.verifiesEachOp) {
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
    bool isValid = true;
    authors.forEachMade(root, [&](Operation *op, const Author &author) {
      publish({author.pattern, author.op.getStringRef(), author.location,
               author.location->findInstanceOf<FileLineColLoc>()});
      isValid = isValid && succeeded(op->getName().verifyInvariants(op));
    });
    publishPattern();
  }
  checkValidity(root, findings);
}

void Probe::checkAfterPass(Operation *op, bool succeeded) {
  if (damaged || !options.checks)
    return;
  Findings findings;
  references.check(findScope(op), findings);
  if (findings.empty() && succeeded && options.expectValid)
    verify(op, findings);
  keepAboutIR(std::move(findings), /*isAfterPass=*/true);
}

void Probe::keep(Findings findings) {
  for (Finding &finding : findings) {
    damaged |= !property::concernsListener(finding.property) &&
               finding.property != property::contract;
    dangling |= finding.property == property::danglingUse;
    bool isAboutUndoing = activity.injection == Injection::Undoing &&
                          finding.property == property::rollback;
    if ((!options.failPattern.empty() && !isAboutUndoing) ||
        llvm::any_of(seen.findings, [&](const Finding &kept) {
          return kept.property == finding.property &&
                 kept.kind == finding.kind && kept.frame == finding.frame &&
                 kept.pattern == finding.pattern;
        }))
      continue;
    finding.pass = activity.pass.view();
    if (finding.frame.empty())
      finding.rollback = activity.rollbackMode();
    bool mayPrecedeCrash =
        finding.property == property::contract || isAboutUndoing;
    seen.findings.push_back(std::move(finding));
    if (mayPrecedeCrash && options.save)
      options.save(seen.findings);
  }
}

} // namespace plumb
