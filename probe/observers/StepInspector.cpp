#include "probe/observers/StepInspector.h"

#include "probe/memory/Stack.h"
#include "properties/findings/Diff.h"
#include "properties/ir/Snapshot.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {

StepInspector::StepInspector(const Finding &finding, uint64_t step)
    : step(step) {
  const auto *contract = std::get_if<ContractBreach>(&finding.violation);
  if (const auto *error = std::get_if<VerifierError>(&finding.violation))
    wantedOp = error->op.name;
  else if (contract && contract->isUnannounced(UnannouncedChange::Created))
    wantedOp = std::get<UnannouncedChange>(contract->breach).op.name;
  wantsFirstEdit =
      contract &&
      contract->is<FailureAfterChange, NeedsRollback, NoConvergence>();
  wantsAnyEdit = !contract;
}

void StepInspector::patternBegins(const Attempt &attempt) {
  finishFold();
  if (attempt.step.number != step)
    return;
  if (attempt.step.isFold)
    portrait.methods =
        virtualFunctionsOf(attempt.step.op.getAsOpaquePointer(), /*most=*/1);
  else if (attempt.step.code)
    portrait.methods = virtualFunctionsOf(attempt.step.code, /*most=*/6);
  around = attempt.root;
  while (around->getParentOp() &&
         (around == attempt.root ||
          !around->hasTrait<OpTrait::IsIsolatedFromAbove>()))
    around = around->getParentOp();
  before = printForDiff(around);
  stage = Stage::Running;
}

void StepInspector::noteStack() {
  portrait.stack = locateCalls(captureCallStack());
}

void StepInspector::edited(const Attempt &attempt, const Edit &edit) {
  if (attempt.step.number != step)
    return;
  if (std::exchange(wantsFirstEdit, false) || wantsAnyEdit)
    noteStack();
  wantsAnyEdit &= !edit.endsOp() || edit.op != attempt.root;
  if (edit.endsOp() && attempt.rollback)
    ended.insert(edit.op);
}

void StepInspector::joined(OpOrBlock unit) {
  auto *op = dyn_cast<Operation *>(unit);
  if (stage == Stage::Running && op && nameOf(op) == wantedOp) {
    noteStack();
    wantsAnyEdit = false;
  }
}

void StepInspector::patternEnds(const Attempt &attempt) {
  if (attempt.step.number != step)
    return;
  if (attempt.step.isFold && attempt.matched)
    stage = Stage::DriverReplaces;
  else
    finish();
}

void StepInspector::finishFold() {
  if (stage == Stage::DriverReplaces)
    finish();
}

void StepInspector::finish() {
  stage = Stage::After;
  if (!around)
    return;
  constexpr StringLiteral mark = "plumb.ended";
  for (Operation *op : ended)
    op->setDiscardableAttr(mark, UnitAttr::get(op->getContext()));
  std::string text = printForDiff(around), after;
  for (Operation *op : ended)
    op->removeDiscardableAttr(mark);
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n'))
    if (!line.contains(mark))
      (after += line) += '\n';
  portrait.diff = diffOf(before, after);
}

void StepInspector::willDestroy(OpOrBlock doomed) {
  ended.remove(dyn_cast<Operation *>(doomed));
  if (doomed == OpOrBlock(around))
    around = nullptr;
}

} // namespace plumb
