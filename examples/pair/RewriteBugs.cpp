// Broken patterns and folders, for --simplify-pair=bug=NAME. Most patterns
// rewrite a pair.split of a pair.make, and the folders fold pair.order.
#include "Pair.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace pair {
namespace {
using Rewriter = PatternRewriter;

LogicalResult failsLate(SplitOp op, MakeOp make, Rewriter &rewriter) {
  rewriter.modifyOpInPlace(
      make, [&] { make->setAttr("seen", rewriter.getUnitAttr()); });
  return rewriter.notifyMatchFailure(op, "on second thoughts");
}

LogicalResult noChange(SplitOp, MakeOp, Rewriter &) { return success(); }

LogicalResult behindTheRewriter(SplitOp op, MakeOp make, Rewriter &rewriter) {
  op->replaceAllUsesWith(make.getOperands());
  rewriter.eraseOp(op);
  return success();
}

LogicalResult changesFarOp(SplitOp op, MakeOp make, Rewriter &rewriter) {
  op->getBlock()->back().setAttr("simplified", rewriter.getUnitAttr());
  rewriter.replaceOp(op, make.getOperands());
  return success();
}

LogicalResult ownBuilder(SplitOp op, MakeOp make, Rewriter &rewriter) {
  OpBuilder builder(op);
  Value first = make.getFirst();
  Value copy = arith::OrIOp::create(builder, op.getLoc(), first, first);
  rewriter.replaceOp(op, {copy, make.getSecond()});
  return success();
}

LogicalResult erasesItself(SplitOp op, MakeOp make, Rewriter &rewriter) {
  rewriter.replaceAllOpUsesWith(op, make.getOperands());
  op->erase();
  return success();
}

LogicalResult erasedInUse(SplitOp op, MakeOp, Rewriter &rewriter) {
  rewriter.eraseOp(op);
  return success();
}

LogicalResult usedAfterErasing(SplitOp op, MakeOp make, Rewriter &rewriter) {
  rewriter.replaceOp(op, make.getOperands());
  return success(op.getInput().getType() == make.getType());
}

LogicalResult wrongType(SplitOp op, MakeOp make, Rewriter &rewriter) {
  rewriter.replaceOp(op, {make.getFirst(), make.getResult()});
  return success();
}

LogicalResult invalidOp(SplitOp op, MakeOp make, Rewriter &rewriter) {
  Value first = arith::NegFOp::create(rewriter, op.getLoc(), make.getFirst());
  rewriter.replaceOp(op, {first, make.getSecond()});
  return success();
}

/// What dies of this is the pattern or the folder of the next op.
LogicalResult leavesNull(SplitOp op, MakeOp, Rewriter &rewriter) {
  op->dropAllUses();
  rewriter.eraseOp(op);
  return success();
}

LogicalResult neverEnds(SplitOp op, MakeOp make, Rewriter &rewriter) {
  rewriter.replaceOpWithNewOp<SplitOp>(op, op->getResultTypes(), make);
  return success();
}

using Bug = LogicalResult (*)(SplitOp, MakeOp, Rewriter &);

struct BrokenSplitOfMake : OpRewritePattern<SplitOp> {
  BrokenSplitOfMake(MLIRContext *context, Bug bug)
      : OpRewritePattern(context, /*benefit=*/2), bug(bug) {}
  LogicalResult matchAndRewrite(SplitOp op, Rewriter &rewriter) const override {
    auto make = op.getInput().getDefiningOp<MakeOp>();
    return make ? bug(op, make, rewriter) : failure();
  }
  Bug bug;
};

/// The results of a pair.order are in order already. This forgets that they may
/// be given the other way round.
struct BrokenOrderOfOrder : OpRewritePattern<OrderOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(OrderOp op, Rewriter &rewriter) const override {
    auto inner = op.getLhs().getDefiningOp<OrderOp>();
    if (!inner || op.getRhs().getDefiningOp() != inner)
      return failure();
    rewriter.replaceOp(op, op.getOperands());
    return success();
  }
};

using Results = SmallVectorImpl<OpFoldResult>;

LogicalResult foldChangesUser(Operation *op, Results &) {
  op->getResult(1).replaceAllUsesWith(op->getOperand(0));
  return failure();
}

LogicalResult foldGivesTooFew(Operation *op, Results &results) {
  results.push_back(op->getOperand(0));
  return success();
}

LogicalResult foldGivesWrongType(Operation *op, Results &results) {
  results.append(2, op->getBlock()->getArguments().back());
  return success();
}

/// A success without results means that the op was changed in place.
LogicalResult foldChangesNothing(Operation *, Results &) { return success(); }

constexpr StringLiteral sortToElement = R"(
  pdl.pattern @SortToElement : benefit(2) {
    %type = type
    %first = operand
    %second = operand
    %make = operation "pair.make"(%first, %second : !pdl.value, !pdl.value)
        -> (%type : !pdl.type)
    %made = result 0 of %make
    %sort = operation "pair.sort"(%made : !pdl.value) -> (%type : !pdl.type)
    rewrite %sort { replace %sort with (%first : !pdl.value) }
  })";

} // namespace

LogicalResult addRewriteBug(StringRef name, RewritePatternSet &patterns) {
  Bug bug = StringSwitch<Bug>(name)
                .Case("fails-late", failsLate)
                .Case("no-change", noChange)
                .Case("behind-the-rewriter", behindTheRewriter)
                .Case("changes-far-op", changesFarOp)
                .Case("own-builder", ownBuilder)
                .Case("erases-itself", erasesItself)
                .Case("erased-in-use", erasedInUse)
                .Case("used-after-erasing", usedAfterErasing)
                .Case("wrong-type", wrongType)
                .Case("invalid-op", invalidOp)
                .Case("leaves-null", leavesNull)
                .Case("never-ends", neverEnds)
                .Default(nullptr);
  auto &folder =
      patterns.getContext()->getLoadedDialect<PairDialect>()->brokenFolder;
  folder = StringSwitch<decltype(PairDialect::brokenFolder)>(name)
               .Case("fold-changes-user", foldChangesUser)
               .Case("fold-too-few", foldGivesTooFew)
               .Case("fold-wrong-type", foldGivesWrongType)
               .Case("fold-no-change", foldChangesNothing)
               .Default(nullptr);
  if (bug)
    patterns.add<BrokenSplitOfMake>(patterns.getContext(), bug);
  else if (name == "order-of-order")
    patterns.add<BrokenOrderOfOrder>(patterns.getContext());
  else if (name == "pdl-wrong-type")
    addPdl(sortToElement, patterns);
  else if (!folder)
    return failure();
  return success();
}

} // namespace pair
