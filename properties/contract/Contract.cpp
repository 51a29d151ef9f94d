#include "properties/contract/Contract.h"

#include "properties/contract/Arguments.h"

namespace plumb {
using Kind = Edit::Kind;

void ContractChecker::breach(const Attempt &attempt, Breach breach,
                             bool isHappeningNow) {
  report({{attempt.step.ref(), std::move(breach)},
          isHappeningNow ? captureStack() : CallStack()},
         /*isTolerated=*/false);
}

void ContractChecker::focus(const Attempt &attempt, Operation *root) {
  running = &attempt;
  shadow.focusOn(root, attempt.step.pattern);
  if (root && attempt.step.comesWithDriver)
    shadow.excuseAll(root);
  if (root && attempt.step.isFold)
    shadow.excuseFolding(root);
}

void ContractChecker::patternBegins(const Attempt &attempt) {
  wentBehindTheBack = false;
  convertedApart = nullptr;
  erasures.attemptBegins();
  focus(attempt, attempt.root);
}

void ContractChecker::patternResumes(const Attempt &attempt) {
  focus(attempt, nullptr);
  for (const Modification &open : modifications)
    if (open.attempt == &attempt && open.op)
      shadow.excuse({Kind::StartModification, open.op});
}

void ContractChecker::checkChange(
    const std::optional<Shadow::Difference> &difference, bool isHappeningNow) {
  if (!difference || running->step.comesWithDriver)
    return;
  unannounced = running->step.ref();
  if (!difference->isTolerated && !std::exchange(wentBehindTheBack, true))
    breach(*running, difference->change, isHappeningNow);
}

void ContractChecker::checkArguments(const Attempt &attempt, const Edit &edit) {
  auto refuse = [&](Breach found) {
    breach(attempt, std::move(found), /*isHappeningNow=*/true);
  };
  if (edit.endsOp() && erasures.isDoomed(edit.op))
    refuse(ErasedTwice{nameOf(edit.op)});
  else if (Value again = erasures.findReplacedBefore(edit))
    refuse(ReplacedTwice{refTo(again)});
  if (std::optional<Breach> found = findBadArgument(edit))
    refuse(std::move(*found));
}

/// The region of an OperationState hands its blocks to the new op in silence,
/// and goes. A driver that undoes the removal of a block puts it back there.
/// MLIR's own tests do this, so it counts only once it goes wrong.
void ContractChecker::checkRegionLasts(const Attempt &attempt,
                                       const Edit &edit) {
  Region *region = edit.region;
  if (!region && edit.block)
    region = edit.block->getParent();
  if (!attempt.rollback || !region || region->getParentOp())
    return;
  if (edit.kind == Kind::ConvertBlock || edit.kind == Kind::ConvertRegion) {
    convertedApart = region;
  } else if (edit.kind != Kind::CreateBlock || region == convertedApart) {
    unannounced = attempt.step.ref();
    report({{*unannounced, ReplacedInLooseRegion()}}, /*isTolerated=*/true);
  }
}

void ContractChecker::followModifications(const Attempt &attempt,
                                          const Edit &edit) {
  if (edit.kind == Kind::StartModification) {
    // The rewriter can take an op back only to what it is now.
    checkChange(shadow.compare(edit.op));
    modifications.push_back({&attempt, edit.op, edit.op->getName()});
  } else if (edit.kind == Kind::FinishModification ||
             edit.kind == Kind::CancelModification) {
    auto open = std::ranges::find(modifications.rbegin(), modifications.rend(),
                                  edit.op, &Modification::op);
    if (open != modifications.rend())
      modifications.erase(&*open);
  }
}

void ContractChecker::edited(const Attempt &attempt, const Edit &edit) {
  if (phase == Phase::Pattern) {
    checkArguments(attempt, edit);
    checkRegionLasts(attempt, edit);
    followModifications(attempt, edit);
  }
  if (edit.kind == Kind::Legalize) {
    checkChange(shadow.compareFocus());
    running = nullptr;
  }
  shadow.excuse(edit);
  erasures.edited(attempt, edit);
}

void ContractChecker::willDestroy(OpOrBlock doomed) {
  std::optional<Shadow::Difference> difference = shadow.willDestroy(doomed);
  auto *op = dyn_cast<Operation *>(doomed);
  if (op) {
    erasures.willDestroy(op);
    for (Modification &open : modifications)
      open.op = open.op == op ? nullptr : open.op;
  }
  if (!running || (phase != Phase::Pattern && phase != Phase::Folder))
    return;
  // The driver was told of it, and will look at it again.
  if (op && running->created.contains(op))
    difference = Shadow::Difference{
        {UnannouncedChange::Erased, refTo(op), /*isBlock=*/false}};
  checkChange(difference, /*isHappeningNow=*/true);
}

void ContractChecker::patternEnds(const Attempt &attempt) {
  checkChange(shadow.compareFocus());
  running = nullptr;
  if (attempt.step.isFold) {
    if (attempt.matched)
      shadow.excuseAll(attempt.root);
    return;
  }
  bool isUnfinished = false;
  while (!modifications.empty() && modifications.back().attempt == &attempt) {
    OperationName name = modifications.pop_back_val().name;
    // The driver's calls to its own rewriter may be inlined, and go unseen.
    if (!attempt.step.comesWithDriver && !std::exchange(isUnfinished, true))
      breach(attempt, UnfinishedModification{name.getStringRef().str()},
             /*isHappeningNow=*/false);
  }
  if (attempt.matched && !attempt.changedIR() && !wentBehindTheBack &&
      !isUnfinished)
    breach(attempt, SuccessWithoutChange(), /*isHappeningNow=*/false);
  if (!attempt.matched && attempt.changedIR() && !attempt.rollback)
    breach(attempt,
           NeedsRollback{.leftIllegalOp = false, .isRollbackOff = true},
           /*isHappeningNow=*/false);
}

void ContractChecker::attemptEnds(const Attempt &attempt) {
  erasures.attemptEnds(!attempt.applied && attempt.rollback);
}

} // namespace plumb
