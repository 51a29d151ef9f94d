#include "scenario/Actions.h"

#include "scenario/Misuse.h"
#include "scenario/Rewrite.h"

namespace plumb::scn {

LogicalResult performAction(Action action, Operation *op,
                            ArrayRef<ValueRange> operands,
                            ArrayRef<Attribute> rest,
                            const TypeConverter *converter,
                            ConversionPatternRewriter &rewriter) {
  if (compat::foldsAfterPatterns(rewriter) && actionOfFolder(op))
    return rewriter.notifyMatchFailure(op, "this is left to the folder");
  Rewrite rewrite{op, operands, rest, converter, rewriter};
  switch (action) {
  case Action::Replace:
    rewrite.replace();
    break;
  case Action::Expand:
    rewrite.expand();
    break;
  case Action::Pick:
    rewrite.replaceBy(rewrite.group(rewrite.createPaddedHeir()));
    break;
  case Action::Tap:
    rewrite.tap();
    break;
  case Action::Modify:
    rewrite.modify();
    break;
  case Action::Lookup:
    return rewrite.lookUp();
  case Action::Move:
    rewrite.move();
    break;
  case Action::Cancel:
    rewrite.cancel();
    break;
  case Action::FoldInPlace:
    rewrite.finishInPlace(rest);
    break;
  case Action::Redirect:
  case Action::RedirectIf:
    rewrite.redirectUses(/*inTwoParts=*/action == Action::RedirectIf);
    rewrite.finishInPlace({});
    break;
  case Action::RedirectAndErase:
    rewrite.redirectUses(/*inTwoParts=*/false);
    rewriter.eraseOp(op);
    break;
  case Action::Split:
    rewrite.split();
    break;
  case Action::Signature:
    return rewrite.convertSignatures();
  case Action::Bind:
    return rewrite.bind();
  case Action::Rebuild:
    rewrite.rebuild();
    break;
  case Action::Shuffle:
    rewrite.shuffle();
    break;
  case Action::Prune:
    rewrite.prune();
    break;
  case Action::Descend:
  case Action::Peek:
    return rewrite.descend(/*firstOnly=*/action == Action::Peek);
  case Action::Clone:
    rewrite.clone();
    break;
  case Action::Inline:
    rewrite.inlineBody();
    break;
  case Action::Forward:
  case Action::Alias:
  case Action::Fold:
    rewrite.forward(/*useAdaptor=*/action == Action::Forward);
    break;
  case Action::Constant:
    rewrite.replaceByConstants();
    break;
  case Action::Misuse:
    return misuseRewriter(op, rewriter);
  case Action::Erase:
    rewriter.eraseOp(op);
    break;
  case Action::Decline:
    return rewriter.notifyMatchFailure(op, "the plan declines this op");
  }
  return success();
}

LogicalResult PlainOp::fold(FoldAdaptor,
                            SmallVectorImpl<OpFoldResult> &results) {
  std::optional<Action> action = actionOfFolder(*this);
  if (action == Action::Fold)
    llvm::append_range(results, getInputs().take_front(getNumResults()));
  else if (action == Action::Constant)
    results.append(getNumResults(), UnitAttr::get(getContext()));
  else if (action == Action::FoldInPlace)
    setSteps(*this, stepsOf(*this).drop_front());
  return success(action.has_value());
}

} // namespace plumb::scn
