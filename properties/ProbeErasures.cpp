// The probe's checks of what a listener is told: by a conversion, by the greedy
// driver, and by a rewriter's own erasures.
#include "properties/EraseOrder.h"
#include "properties/Listener.h"
#include "properties/Probe.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

LogicalResult Probe::watchGreedy(
    Region &region, RewriterBase::Listener *listener,
    function_ref<LogicalResult(RewriterBase::Listener *)> driver) {
  if (options.onEngine || options.bare || !options.checks ||
      !region.getParentOp())
    return driver(listener);
  Recorder recorder(region.getParentOp(), listener);
  watched.push_back({nullptr, &recorder, pattern});
  LogicalResult result = driver(&recorder);
  watched.pop_back();
  checkTraceWithoutDriver(recorder, "mlir::applyPatternsGreedily");
  return result;
}

template <typename OpOrBlock>
void Probe::watchWholeErasure(RewriterBase &rewriter, OpOrBlock *unit,
                              ArrayRef<Operation *> contents,
                              StringRef function, function_ref<void()> erase) {
  if (options.onEngine || options.bare || !options.checks || erasing)
    return erase();
  llvm::SaveAndRestore outermost(erasing, true);
  if (!watched.empty()) {
    if (Recorder *greedy = watched.back().recorder)
      greedy->willEraseWhole(unit);
    return erase();
  }
  if (contents.empty())
    return erase();

  OpBuilder::Listener *own = rewriter.getListener();
  Recorder recorder(contents, own);
  recorder.willEraseWhole(unit);
  watched.push_back({nullptr, &recorder, pattern});
  rewriter.setListener(&recorder);
  erase();
  rewriter.setListener(own);
  watched.pop_back();
  checkTraceWithoutDriver(recorder, function);
}

void Probe::watchErasure(RewriterBase &rewriter, Operation *op,
                         function_ref<void()> erase) {
  watchWholeErasure(rewriter, op, ArrayRef(op).take_front(op->getNumRegions()),
                    "mlir::RewriterBase::eraseOp", erase);
}

void Probe::watchErasure(RewriterBase &rewriter, Block *block,
                         function_ref<void()> erase) {
  watchWholeErasure(rewriter, block,
                    llvm::to_vector(llvm::make_pointer_range(*block)),
                    "mlir::RewriterBase::eraseBlock", erase);
}

void Probe::checkTraceWithoutDriver(const Recorder &recorder,
                                    StringRef function) {
  Findings findings;
  checkErasuresAreAnnounced(recorder.trace(), findings);
  checkErasuresAreOrdered(recorder.trace(), findings);
  for (Finding &finding : findings) {
    finding.frame = function;
    finding.message.text += " by " + finding.frame;
  }
  keep(std::move(findings));
}

void Probe::checkTrace(const Recorder &recorder, bool rollback) {
  for (StringRef name : recorder.appliedPatterns())
    ++seen.patterns[name.empty() ? "(unnamed)" : name.str()];
  Findings findings, unpromised;
  checkNothingFollowsErasure(recorder.trace(), findings);
  if (options.patternsUseRewriter)
    checkChangesAreAnnounced(recorder.trace(), findings);
  checkErasuresAreAnnounced(recorder.trace(), findings);
  checkErasuresAreOrdered(
      recorder.trace(), options.onEngine || !rollback ? findings : unpromised);
  seen.unpromised += unpromised.size();
  keep(std::move(findings));
}

} // namespace plumb
