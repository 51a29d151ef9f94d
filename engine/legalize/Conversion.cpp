#include "engine/legalize/Conversion.h"

#include "engine/rewrite/CastResolution.h"
#include "engine/rewrite/DirectEditor.h"
#include "engine/rewrite/JournalingEditor.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdio>

namespace plumb::engine {

static std::unique_ptr<Editor> makeEditor(Workspace &space) {
  if (space.config().allowPatternRollback)
    return std::make_unique<JournalingEditor>(space);
  return std::make_unique<DirectEditor>(space);
}

static void report(const Statistics &stats, Location place) {
  auto nanoseconds = [](Statistics::Clock::duration time) {
    return std::chrono::nanoseconds(time).count();
  };
  std::string text = llvm::formatv(
      "engine statistics: casts_built={0} casts_reused={1} casts_kept={2} "
      "inverting_ns={3} searching_ns={4} casting_ns={5}",
      stats.castsBuilt, stats.castsReused, stats.castsKept,
      nanoseconds(stats.inverting), nanoseconds(stats.searching),
      nanoseconds(stats.casting));
  uint64_t printed = llvm::errs().tell();
  emitRemark(place) << text;
  // Many a compiler drops all remarks, and one line is to come out whole.
  if (llvm::errs().tell() == printed)
    std::fprintf(stderr, "remark: %s\n", text.c_str());
}

Conversion::Conversion(MLIRContext *context, Mode mode,
                       const ConversionTarget &target,
                       const FrozenRewritePatternSet &patterns,
                       const ConversionConfig &config, const Options &options)
    : mode(mode), target(target), space(context, config, options),
      activeEditor(makeEditor(space)),
      legalizer(target, patterns, *activeEditor) {}

bool Conversion::isGone(Operation *op) const {
  // A nested worklist is younger than anything freed, whose address one of its
  // ops may have taken.
  return (!activeEditor->hasSuspendedPattern() && freed.contains(op)) ||
         activeEditor->isErased(op);
}

bool Conversion::mustBeLegalized(Operation *op) const {
  return mode == Mode::Full || (mode == Mode::Partial && target.isIllegal(op));
}

LogicalResult
Conversion::convertAll(Worklist &worklist,
                       function_ref<LogicalResult(Operation *)> convert) {
  auto convertEach = [&](ArrayRef<Operation *> ops) {
    for (; !ops.empty(); ops.consume_front()) {
      prefetch(ops[std::min(lookAhead, ops.size() - 1)]);
      if (failed(convert(ops.front())))
        return false;
    }
    return true;
  };
  if (!convertEach(worklist.ops))
    return failure();

  // Converting one unreachable block can wake another.
  for (bool woke = true; std::exchange(woke, false);) {
    for (DormantBlock &block : worklist.dormant) {
      if (block.ops.empty() ||
          (mode != Mode::Full &&
           !block.mustWake([&](Operation *op) { return isGone(op); })))
        continue;
      if (!convertEach(std::exchange(block.ops, {})))
        return failure();
      woke = true;
    }
  }
  return success();
}

LogicalResult Conversion::convertTopLevel(Operation *op,
                                          PatternRewriter &rewriter) {
  bool legalized =
      freed.contains(op) || succeeded(legalizer.legalize(op, rewriter));
  if (editor().hasViolation())
    return failure();

  if (legalized) {
    if (mode == Mode::Analysis && config().legalizableOps)
      config().legalizableOps->insert(op);
  } else if (mustBeLegalized(op)) {
    return op->emitError() << "failed to legalize operation '" << op->getName()
                           << (mode == Mode::Full
                                   ? "'"
                                   : "' that was explicitly marked illegal");
  } else if (mode == Mode::Partial && config().unlegalizedOps) {
    config().unlegalizedOps->insert(op);
  }

  editor().endStep([&](Operation *erased) {
    freed.insert(erased);
    forget(erased);
  });
  return success();
}

LogicalResult Conversion::run(ArrayRef<Operation *> roots,
                              PatternRewriter &rewriter) {
  Location place = roots.front()->getLoc();
  Checkpoint start = editor().checkpoint();
  LogicalResult result = [&] {
    Worklist worklist(roots, target);
    editor().reserve(worklist.ops.size());
    return convertAll(
        worklist, [&](Operation *op) { return convertTopLevel(op, rewriter); });
  }();
  // With rollback off, a failed conversion keeps what it has done.
  if (failed(result) && succeeded(editor().rollBack(start)))
    return failure();
  bool committed = succeeded(editor().commit());
  if (config().unlegalizedOps)
    for (Operation &erased : space.graveyard().ops())
      forget(&erased);
  if (failed(result) || !committed)
    return failure();
  space.stats().time(space.stats().casting,
                     [&] { result = resolveCasts(space); });
  if (space.stats().enabled)
    report(space.stats(), place);
  return result;
}

void Conversion::forget(Operation *erased) {
  legalizer.forget(erased);
  if (mode == Mode::Partial && config().unlegalizedOps)
    config().unlegalizedOps->erase(erased);
}

/// The point may have moved to another block along with the op behind it.
static void resume(PatternRewriter &rewriter, OpBuilder::InsertPoint point) {
  if (point.isSet() && point.getPoint() != point.getBlock()->end())
    rewriter.setInsertionPoint(&*point.getPoint());
  else
    rewriter.restoreInsertionPoint(point);
}

LogicalResult Conversion::legalizeNested(ArrayRef<Operation *> roots,
                                         PatternRewriter &rewriter) {
  Worklist worklist(roots, target);
  LogicalResult result = success();
  auto legalizeAll = [&] {
    result = convertAll(worklist, [&](Operation *op) {
      bool legalized = succeeded(legalizer.legalize(op, rewriter));
      return success(!editor().hasViolation() &&
                     (legalized || !mustBeLegalized(op)));
    });
  };
  resume(rewriter,
         editor().suspendPattern(rewriter.saveInsertionPoint(), legalizeAll));
  return result;
}

} // namespace plumb::engine
