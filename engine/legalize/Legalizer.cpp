#include "engine/legalize/Legalizer.h"

#include "engine/legalize/Folder.h"

namespace plumb::engine {
using Action = ConversionTarget::LegalizationAction;

static SmallVector<const Pattern *>
findPdlPatterns(const FrozenRewritePatternSet &set,
                std::optional<PatternApplicator> &applicator) {
  if (!set.getPDLByteCode())
    return {};
  llvm::DenseSet<const Pattern *> native;
  for (const auto &[name, patterns] : set.getOpSpecificNativePatterns())
    native.insert_range(patterns);
  native.insert_range(
      llvm::make_pointer_range(set.getMatchAnyOpNativePatterns()));
  SmallVector<const Pattern *> found;
  applicator.emplace(set).walkAllPatterns([&](const Pattern &pattern) {
    if (!native.contains(&pattern))
      found.push_back(&pattern);
  });
  return found;
}

Legalizer::Legalizer(const ConversionTarget &target,
                     const FrozenRewritePatternSet &patterns, Editor &editor)
    : target(target), editor(editor),
      pdlPatterns(findPdlPatterns(patterns, applicator)),
      table(target, patterns, pdlPatterns) {
  if (!applicator && editor.workspace().context()->hasActionHandler())
    applicator.emplace(patterns);
  if (applicator)
    applicator->applyCostModel([&](const Pattern &pattern) {
      unsigned rank = table.rank(pattern);
      return rank ? PatternBenefit(rank) : PatternBenefit::impossibleToMatch();
    });
}

LogicalResult Legalizer::legalize(Operation *op, PatternRewriter &rewriter) {
  using Folding = DialectConversionFoldingMode;
  Folding folding = editor.workspace().config().foldingMode;
  // A nested worklist holds the engine's own casts too.
  if (editor.workspace().casts().find(op))
    return success();
  while (!editor.isErased(op) && !isInsideRecursivelyLegalOp(op)) {
    PatternTable::Entry &entry = table.lookup(op->getName());
    if (isLegal(op, entry))
      break;

    Outcome outcome = Outcome::Failed;
    if (folding == Folding::BeforePatterns)
      outcome = fold(op, rewriter);
    if (outcome == Outcome::Failed && applyPatterns(op, entry, rewriter))
      outcome = Outcome::Legalized;
    if (outcome == Outcome::Failed && folding == Folding::AfterPatterns)
      outcome = fold(op, rewriter);
    if (outcome != Outcome::FoldedInPlace)
      return success(outcome == Outcome::Legalized);
    // The folder has done all that it can.
    folding = Folding::Never;
  }
  return success();
}

bool Legalizer::isLegal(Operation *op, const PatternTable::Entry &entry) {
  if (entry.action.value_or(Action::Illegal) == Action::Illegal)
    return false;
  if (entry.action == Action::Legal && op->getNumRegions() == 0)
    return true;
  std::optional<ConversionTarget::LegalOpDetails> legal = target.isLegal(op);
  if (legal && legal->isRecursivelyLegal && op->getNumRegions() != 0 &&
      recursivelyLegal.insert(op).second)
    recursivelyLegalLog.push_back(op);
  return legal.has_value();
}

bool Legalizer::isInsideRecursivelyLegalOp(Operation *op) const {
  if (recursivelyLegal.empty())
    return false;
  while ((op = op->getParentOp()))
    if (recursivelyLegal.contains(op))
      return true;
  return false;
}

Legalizer::Attempt Legalizer::begin(const Pattern *pattern) {
  return {editor.checkpoint(), recursivelyLegalLog.size(),
          editor.setOrigin(Origin{pattern})};
}

Legalizer::Outcome Legalizer::fold(Operation *op, PatternRewriter &rewriter) {
  if (editor.hasViolation())
    return Outcome::Failed;
  Attempt attempt = begin(nullptr);
  SmallVector<Value, 2> values;
  rewriter.setInsertionPoint(op);
  editor.startModification(op);
  auto isUsable = [&](Value value) { return !editor.leadsBackTo(op, value); };
  if (failed(foldOp(op, rewriter, isUsable, values))) {
    editor.cancelModification(op);
    editor.setOrigin(attempt.outer);
    return Outcome::Failed;
  }
  // The caller looks at the op again, so it is not left among the touched.
  editor.finalizeModification(op);
  editor.truncateTouched(editor.touchedOps().size() - 1);
  if (!values.empty())
    rewriter.replaceOp(op, values);
  editor.setOrigin(attempt.outer);

  if (Operation *stuck = legalizeTouched(attempt, rewriter)) {
    abandon(attempt, nullptr, op, stuck);
    return Outcome::Failed;
  }
  return values.empty() ? Outcome::FoldedInPlace : Outcome::Legalized;
}

bool Legalizer::mayApply(const Pattern &pattern) const {
  return !editor.hasViolation() && !underWay.contains(&pattern);
}

bool Legalizer::applyPatterns(Operation *op, PatternTable::Entry &entry,
                              PatternRewriter &rewriter) {
  if (applicator)
    return applyThroughMlir(op, rewriter);
  for (const RewritePattern *pattern :
       table.patternsFor(op->getName(), entry)) {
    if (!mayApply(*pattern))
      continue;
    Attempt attempt = beginPattern(*pattern, op);
    rewriter.setInsertionPoint(op);
    bool matched = succeeded(pattern->matchAndRewrite(op, rewriter));
    if (endPattern(*pattern, op, matched, attempt, rewriter))
      return true;
  }
  return false;
}

bool Legalizer::applyThroughMlir(Operation *op, PatternRewriter &rewriter) {
  const Pattern *running = nullptr;
  Attempt attempt{};
  auto end = [&](bool matched) {
    return running && endPattern(*std::exchange(running, nullptr), op, matched,
                                 attempt, rewriter);
  };
  auto canApply = [&](const Pattern &pattern) {
    // An action handler may have skipped the last one.
    end(false);
    if (!mayApply(pattern))
      return false;
    attempt = beginPattern(pattern, op);
    running = &pattern;
    return true;
  };
  LogicalResult result = applicator->matchAndRewrite(
      op, rewriter, canApply, [&](const Pattern &) { end(false); },
      [&](const Pattern &) { return success(end(true)); });
  end(false);
  return succeeded(result);
}

Legalizer::Attempt Legalizer::beginPattern(const Pattern &pattern,
                                           Operation *op) {
  if (!pattern.hasBoundedRewriteRecursion())
    underWay.insert(&pattern);
  if (RewriterBase::Listener *listener = editor.workspace().listener())
    listener->notifyPatternBegin(pattern, op);
  return begin(&pattern);
}

bool Legalizer::endPattern(const Pattern &pattern, Operation *op, bool matched,
                           const Attempt &attempt, PatternRewriter &rewriter) {
  editor.endPattern(attempt.start);
  editor.setOrigin(attempt.outer);
  matched &= !editor.hasViolation();
  Operation *stuck = matched ? legalizeTouched(attempt, rewriter) : nullptr;
  bool applied = matched && !stuck;
  if (!applied)
    abandon(attempt, &pattern, op, stuck);
  underWay.erase(&pattern);
  if (RewriterBase::Listener *listener = editor.workspace().listener())
    listener->notifyPatternEnd(pattern, success(applied));
  return applied;
}

Operation *Legalizer::legalizeTouched(const Attempt &attempt,
                                      PatternRewriter &rewriter) {
  size_t first = attempt.start.touched, last = editor.touchedOps().size();
  Operation *stuck = nullptr;
  stack.run([&] {
    for (bool created : {false, true}) {
      for (size_t index = first; index < last && !stuck; ++index) {
        TouchedOp touched = editor.touchedOps()[index];
        if (touched.getInt() == created &&
            failed(legalize(touched.getPointer(), rewriter)))
          stuck = touched.getPointer();
      }
    }
  });
  editor.truncateTouched(first);
  return stuck;
}

void Legalizer::abandon(const Attempt &attempt, const Pattern *pattern,
                        Operation *op, Operation *stuck) {
  // With rollback off, what a nested `legalize` has done stays.
  while (editor.workspace().config().allowPatternRollback &&
         recursivelyLegalLog.size() > attempt.recursivelyLegalCount)
    recursivelyLegal.erase(recursivelyLegalLog.pop_back_val());
  if (succeeded(editor.rollBack(attempt.start)) || editor.hasViolation())
    return;

  editor.setOrigin({pattern});
  InFlightDiagnostic error = editor.reportViolation(op->getLoc());
  editor.setOrigin(attempt.outer);
  if (stuck)
    error << " produced IR that could not be legalized ('" << stuck->getName()
          << "')";
  else
    error << " failed after it changed the IR";
  error << " while converting '" << op->getName()
        << "'; that needs rollback, which is off";
}

} // namespace plumb::engine
