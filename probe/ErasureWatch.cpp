#include "probe/ErasureWatch.h"

#include "probe/hooks/Canary.h"
#include "properties/listener/EraseOrder.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb {

ErasureWatch::ErasureWatch(ProbeState &state)
    : state(state), isOn(!state.options.onEngine && !state.options.bare &&
                         state.options.checks && workingHooks().lifetimes) {
  if (isOn && !workingHooks().erasures)
    state.ledger.skip(Property::EraseOrder, Skip::SilentErasureHook);
}

void ErasureWatch::record(Recorder &recorder, BadErasure::Eraser eraser,
                          function_ref<void()> work) {
  open.push_back({&recorder, state.conversions, state.activity.depth});
  work();
  open.pop_back();
  Verdict verdict = checkErasuresAreAnnounced(recorder.trace());
  verdict += checkErasuresAreOrdered(recorder.trace());
  for (Violation &violation : verdict.violations)
    std::get<BadErasure>(violation).eraser = eraser;
  state.ledger.record(Property::EraseOrder, std::move(verdict));
}

LogicalResult ErasureWatch::runGreedy(
    Operation *root, RewriterBase::Listener *listener,
    function_ref<LogicalResult(RewriterBase::Listener *)> driver) {
  if (!isOn)
    return driver(listener);
  Recorder recorder(root, listener);
  LogicalResult result = success();
  record(recorder, BadErasure::Greedy, [&] { result = driver(&recorder); });
  return result;
}

void ErasureWatch::runErasure(RewriterBase &rewriter, OpOrBlock unit,
                              function_ref<void()> erase) {
  if (!isOn || erasing)
    return erase();
  llvm::SaveAndRestore outermost(erasing, true);
  if (isInnermost())
    open.back().recorder->willEraseWhole(unit);
  if (!open.empty() || state.conversions != 0)
    return erase();

  SmallVector<Operation *> contents;
  if (auto *block = dyn_cast<Block *>(unit))
    llvm::append_range(contents, llvm::make_pointer_range(*block));
  else if (auto *op = cast<Operation *>(unit); op->getNumRegions() != 0)
    contents.push_back(op);
  if (contents.empty())
    return erase();
  OpBuilder::Listener *own = rewriter.getListener();
  Recorder recorder(contents, own);
  recorder.willEraseWhole(unit);
  rewriter.setListener(&recorder);
  record(recorder,
         isa<Block *>(unit) ? BadErasure::EraseBlock : BadErasure::EraseOp,
         erase);
  rewriter.setListener(own);
}

void ErasureWatch::willDestroy(OpOrBlock unit) {
  for (const Open &each : open)
    each.recorder->willDestroy(unit, state.activity.depth != each.depth);
}

} // namespace plumb
