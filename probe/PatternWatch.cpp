#include "probe/PatternWatch.h"

#include "probe/memory/PoisonedHeap.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {
using llvm::SaveAndRestore;

PatternWatch::PatternWatch(const DriverCall &call, ConversionConfig &config,
                           ProbeState &state, Veto veto)
    : call(call), rollback(config.allowPatternRollback), state(state),
      activity(state.activity), veto(std::move(veto)),
      verdicts(config.listener) {
  if (!call.patterns.getPDLByteCode())
    proxies.emplace(call.patterns,
                    std::bind_front(&PatternWatch::runPattern, this));
  config.listener = &verdicts;
}

void PatternWatch::addObserver(PatternObserver &observer) {
  observers.push_back(&observer);
  wantsReasons |= observer.wantsReasons();
}

void PatternWatch::VerdictTap::notifyPatternEnd(const Pattern &pattern,
                                                LogicalResult status) {
  applied = succeeded(status);
  ForwardingListener::notifyPatternEnd(pattern, status);
}

void PatternWatch::runAttempt(function_ref<void()> body) {
  size_t depth = attempts.size();
  body();
  // A pattern may run others that are no part of the conversion.
  if (attempts.size() == depth)
    return;
  Attempt &attempt = attempts.back();
  attempt.applied = attempt.matched && verdicts.applied;
  Operation *legalized = attempt.applied ? attempt.root : nullptr;
  endAttempt();
  noteLegalized(legalized);
}

void PatternWatch::endAttempt() {
  const Attempt &attempt = attempts.back();
  for (PatternObserver *observer : observers)
    observer->attemptEnds(attempt);
  if (attempt.applied)
    ++(attempt.step.isFold
           ? state.sightings.otherSteps
           : state.sightings.patterns)[attempt.step.pattern.str()];
  attempts.pop_back();
}

bool PatternWatch::beginPattern(const Pattern &pattern, Operation *op,
                                PatternRewriter &rewriter) {
  const RewritePattern *code = findNative(pattern, op, call.patterns);
  Attempt &attempt = attempts.emplace_back(
      Attempt{call,
              rollback,
              {nameOfPattern(pattern.getDebugName(), op->getName()),
               op->getName(), op->getLoc(), comesWithDriver(pattern),
               /*isFold=*/false, ++activity.steps, code, isInMlir(code)},
              op});
  for (PatternObserver *observer : observers)
    observer->patternBegins(attempt);
  outers.push_back(
      {std::exchange(activity.calls, 0),
       std::exchange(activity.ranDriver, false),
       std::exchange(activity.isDriversPattern, attempt.step.comesWithDriver),
       std::exchange(activity.phase, Phase::Pattern), rewriter.getListener()});
  if (!tap)
    tap.emplace(*this, rewriter.getListener());
  rewriter.setListener(&*tap);
  state.ledger.noteListener(nullptr);
  // What follows an injected failure shows nothing, so it is cut short.
  return activity.injection == Injection::NotYet &&
         attempt.step.number <= state.options.lastStep;
}

LogicalResult PatternWatch::endPattern(bool matched,
                                       PatternRewriter &rewriter) {
  Outer outer = outers.pop_back_val();
  outer.erased.lift();
  activity.calls = outer.calls;
  activity.ranDriver = outer.ranDriver;
  activity.isDriversPattern = outer.isDriversPattern;
  activity.phase = outer.phase;
  rewriter.setListener(outer.listener);

  Attempt &attempt = attempts.back();
  attempt.matched = matched;
  attempt.hasReturned = true;
  if (matched && wantsReasons)
    noteIllegalOps(attempt);
  for (PatternObserver *observer : observers)
    observer->patternEnds(attempt);
  return success(matched && !veto(attempt));
}

// Not inlined, since a stack is read up to here.
[[gnu::noinline]] LogicalResult
PatternWatch::runPattern(const RewritePattern &pattern, Operation *op,
                         PatternRewriter &rewriter) {
  bool mayRun = beginPattern(pattern, op, rewriter);
  poisonStack();
  return endPattern(mayRun && succeeded(pattern.matchAndRewrite(op, rewriter)),
                    rewriter);
}

LogicalResult PatternWatch::runFold(const Step &step, Operation *op,
                                    function_ref<LogicalResult()> fold) {
  Attempt &attempt = attempts.emplace_back(Attempt{call, rollback, step, op});
  for (PatternObserver *observer : observers)
    observer->patternBegins(attempt);
  bool isFolded = succeeded(fold());
  attempt.hasReturned = true;
  attempt.matched = attempt.applied = isFolded;
  for (PatternObserver *observer : observers)
    observer->patternEnds(attempt);
  endAttempt();
  return success(isFolded);
}

void PatternWatch::noteIllegalOps(Attempt &attempt) const {
  for (const auto *ops : {&attempt.modified, &attempt.created})
    for (Operation *op : *ops)
      if (!call.target->isLegal(op))
        attempt.illegal.push_back({op, op->getName()});
}

void PatternWatch::noteLegalized(Operation *op) {
  if (!attempts.empty())
    llvm::erase_if(attempts.back().illegal,
                   [&](Attempt::Illegal illegal) { return illegal.op == op; });
}

void PatternWatch::useConverter(const TypeConverter *converter) {
  if (!attempts.empty())
    attempts.back().converter = converter;
}

void PatternWatch::runEdit(const Edit &edit,
                           function_ref<void()> rewriterCall) {
  if (activity.phase != Phase::Pattern || outers.empty()) {
    // The driver is folding, or one of its functions calls another.
    if (activity.phase == Phase::Driver && edit.kind == Edit::Kind::ReplaceOp)
      noteLegalized(edit.op);
    return rewriterCall();
  }
  ++activity.calls;
  outers.back().erased.lift();
  record(edit);
  if (edit.endsOp() && !rollback)
    outers.back().erased.add(edit.op);
  bool runsDriver = edit.kind == Edit::Kind::Legalize;
  activity.ranDriver |= runsDriver;
  {
    SaveAndRestore phase(activity.phase,
                         runsDriver ? Phase::Driver : Phase::RewriterCall);
    rewriterCall();
  }
  if (runsDriver)
    for (PatternObserver *observer : observers)
      observer->patternResumes(attempts.back());
  if (!attempts.back().step.comesWithDriver)
    outers.back().erased.lower();
}

void PatternWatch::record(const Edit &edit) {
  if (edit.kind == Edit::Kind::CreateOp)
    touchContents(edit.op);
  for (PatternObserver *observer : observers)
    observer->edited(attempts.back(), edit);
  attempts.back().add(edit);
}

void PatternWatch::willDestroy(Operation *op) {
  for (Outer &outer : outers)
    outer.erased.forget(op);
  for (Attempt &attempt : attempts) {
    // Once the pattern has ended, these only tell what it did.
    if (attempt.hasReturned)
      continue;
    attempt.created.remove(op);
    attempt.modified.remove(op);
  }
}

static bool isOnBehalfOfPattern(Phase phase) {
  return phase == Phase::Pattern || phase == Phase::RewriterCall;
}

void PatternWatch::RewriterTap::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  if (isOnBehalfOfPattern(watch.activity.phase))
    watch.record(
        {previous.isSet() ? Edit::Kind::MoveOp : Edit::Kind::CreateOp, op});
  ForwardingListener::notifyOperationInserted(op, previous);
}

void PatternWatch::RewriterTap::notifyBlockInserted(
    Block *block, Region *previous, Region::iterator previousIt) {
  if (isOnBehalfOfPattern(watch.activity.phase))
    watch.record({previous ? Edit::Kind::MoveBlock : Edit::Kind::CreateBlock,
                  nullptr, block, previous});
  ForwardingListener::notifyBlockInserted(block, previous, previousIt);
}

void PatternWatch::RewriterTap::notifyMatchFailure(
    Location loc, function_ref<void(Diagnostic &)> reason) {
  if (watch.wantsReasons && isOnBehalfOfPattern(watch.activity.phase)) {
    Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
    reason(diagnostic);
    // A later reason mostly just passes the first one on.
    if (std::string &kept = watch.attempts.back().reason; kept.empty())
      kept = diagnostic.str();
  }
  ForwardingListener::notifyMatchFailure(loc, reason);
}

} // namespace plumb
