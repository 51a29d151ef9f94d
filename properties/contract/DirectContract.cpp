#include "properties/contract/DirectContract.h"

#include "properties/contract/Arguments.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb {
using Kind = Edit::Kind;

void DirectContract::breach(Breach found, CallStack stack) {
  isBreached = true;
  report({{step->ref(), std::move(found), /*isInConversion=*/false},
          std::move(stack)});
}

void DirectContract::patternBegins(const Attempt &attempt) {
  running = &attempt;
  step = attempt.step;
  folded = nullptr;
  isBreached = wentBehindTheBack = false;
  shadow.focusOn(attempt.root, attempt.step.pattern);
  if (attempt.step.isFold)
    shadow.excuseFolding(attempt.root);
}

void DirectContract::excuse(const Edit &edit) {
  // To a listener a block that is inserted is as good as new, with whatever
  // arguments.
  if (edit.kind == Kind::MoveBlock)
    shadow.excuseModified(edit.block);
  if (edit.kind == Kind::FinishModification)
    shadow.excuseModified(edit.op);
  // Each user is announced by itself, and so is the op's erasure.
  else if (edit.kind != Kind::ReplaceOp)
    shadow.excuse(edit);
}

static std::optional<Breach> findTypeChange(const Edit &replacement) {
  return findTypeChange(
      replacement.op,
      llvm::map_to_vector(replacement.replacements,
                          [](ValueRange one) { return one.front(); }));
}

void DirectContract::driverEdited(const Edit &edit) {
  // Only now have a folder's attributes become constants, and got a type.
  if (edit.kind == Kind::ReplaceOp && edit.op == folded)
    if (std::optional<Breach> found = findTypeChange(edit))
      breach(std::move(*found));
  excuse(edit);
}

void DirectContract::edited(const Attempt &, const Edit &edit) {
  std::optional<Breach> found;
  if (!mayHaveNulls() || edit.kind == Kind::ReplaceOp)
    found = findBadArgument(edit);
  if (!found && edit.kind == Kind::ReplaceOp)
    found = findTypeChange(edit);
  if (found)
    breach(std::move(*found), captureStack());
  excuse(edit);
}

void DirectContract::willErase(Operation *op) {
  if (!running)
    return;
  for (Operation *user : op->getUsers())
    if (!op->isAncestor(user))
      return breach(ErasedInUse{refTo(op), refTo(user), false}, captureStack());
}

void DirectContract::willDestroy(OpOrBlock doomed) {
  std::optional<Shadow::Difference> difference = shadow.willDestroy(doomed);
  if (!running)
    return;
  // The driver was told of it, and may have it on its worklist.
  if (auto *op = dyn_cast<Operation *>(doomed);
      op && running->created.contains(op))
    difference = Shadow::Difference{
        {UnannouncedChange::Erased, refTo(op), /*isBlock=*/false}};
  if (difference && !std::exchange(wentBehindTheBack, true))
    breach(difference->change, captureStack());
}

void DirectContract::patternEnds(const Attempt &attempt) {
  std::optional<Shadow::Difference> difference = shadow.compareFocus();
  bool hasChanged = shadow.sawChange() || wentBehindTheBack;
  if (difference && !difference->isTolerated &&
      (!wentBehindTheBack ||
       difference->change.verb == UnannouncedChange::Nulled))
    breach(difference->change);
  if (!attempt.matched && hasChanged && !isBreached)
    breach(FailureAfterChange());
  if (attempt.matched && !hasChanged && !attempt.changedIR())
    breach(SuccessWithoutChange());
  if (attempt.matched && attempt.step.isFold)
    folded = attempt.root;
  running = nullptr;
}

} // namespace plumb
