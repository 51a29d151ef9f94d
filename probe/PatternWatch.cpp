#include "probe/PatternWatch.h"

#include "probe/memory/PoisonedHeap.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {
using llvm::SaveAndRestore;

PatternWatch::PatternWatch(const ConversionCall &call, ConversionConfig &config,
                           Activity &activity, Veto veto)
    : call(call), rollback(config.allowPatternRollback), activity(activity),
      veto(std::move(veto)),
      proxies(call.patterns, std::bind_front(&PatternWatch::runPattern, this)),
      verdicts(config.listener) {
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
  for (PatternObserver *observer : observers)
    observer->attemptEnds(attempt);
  Operation *legalized = attempt.applied ? attempt.root : nullptr;
  attempts.pop_back();
  noteLegalized(legalized);
}

LogicalResult PatternWatch::runPattern(const RewritePattern &pattern,
                                       Operation *op,
                                       PatternRewriter &rewriter) {
  Attempt &attempt =
      attempts.emplace_back(Attempt{call,
                                    rollback,
                                    {pattern.getDebugName(), op->getName(),
                                     op->getLoc(), comesWithDriver(pattern)},
                                    op});
  for (PatternObserver *observer : observers)
    observer->patternBegins(attempt);
  // What follows an injected failure shows nothing, so it is cut short.
  if (activity.injection == Injection::NotYet) {
    SaveAndRestore calls(activity.calls, 0U);
    SaveAndRestore ranDriver(activity.ranDriver, false);
    SaveAndRestore shipped(activity.isDriversPattern,
                           attempt.step.comesWithDriver);
    SaveAndRestore phase(activity.phase, Phase::Pattern);
    OpBuilder::Listener *own = rewriter.getListener();
    if (!tap)
      tap.emplace(*this, own);
    rewriter.setListener(&*tap);
    poisonStack();
    attempt.matched = succeeded(pattern.matchAndRewrite(op, rewriter));
    rewriter.setListener(own);
  }
  attempt.hasReturned = true;
  if (attempt.matched && wantsReasons)
    noteIllegalOps(attempt);
  for (PatternObserver *observer : observers)
    observer->patternEnds(attempt);
  return success(attempt.matched && !veto(attempt));
}

void PatternWatch::noteIllegalOps(Attempt &attempt) const {
  for (const auto *ops : {&attempt.modified, &attempt.created})
    for (Operation *op : *ops)
      if (!call.target.isLegal(op))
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
  if (activity.phase != Phase::Pattern) {
    // The driver is folding, or one of its functions calls another.
    if (activity.phase == Phase::Driver && edit.kind == Edit::Kind::ReplaceOp)
      noteLegalized(edit.op);
    return rewriterCall();
  }
  ++activity.calls;
  record(edit);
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
}

void PatternWatch::record(const Edit &edit) {
  using Kind = Edit::Kind;
  Attempt &attempt = attempts.back();
  for (PatternObserver *observer : observers)
    observer->edited(attempt, edit);
  switch (edit.kind) {
  case Kind::CreateOp:
    attempt.created.insert(edit.op);
    break;
  case Kind::FinishModification:
    if (!attempt.created.contains(edit.op))
      attempt.modified.insert(edit.op);
    break;
  case Kind::ReplaceOp:
  case Kind::EraseOp:
    attempt.modified.remove(edit.op);
    attempt.otherChanges += !attempt.created.remove(edit.op);
    break;
  // These two change something only if the driver then creates a block.
  case Kind::ConvertBlock:
  case Kind::ConvertRegion:
  case Kind::StartModification:
  case Kind::CancelModification:
  case Kind::Legalize:
    break;
  default:
    ++attempt.otherChanges;
  }
}

void PatternWatch::willDestroy(Operation *op) {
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
