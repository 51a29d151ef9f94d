#include "probe/observers/OriginFinder.h"

#include "properties/findings/Diff.h"
#include "properties/findings/Wording.h"
#include "properties/ir/DanglingUse.h"
#include "properties/ir/Snapshot.h"
#include "properties/ir/Validity.h"

namespace plumb {

void OriginFinder::beginRun(Operation *input) {
  constexpr size_t samplesInRun = 15;
  root = input;
  count = 0;
  isOver = false;
  if (search)
    samples = search->pick(samplesInRun);
  if (search && samples.empty())
    before = printForDiff(root);
}

bool OriginFinder::endRun() {
  if (search)
    return !samples.empty();
  search.emplace(-1, count - 1);
  return count != 0 && (fatalStep == 0 || error || foundNull);
}

void OriginFinder::amend(Evidence &evidence) const {
  if (!guilty)
    return;
  const Origin &origin = guilty->origin;
  if (evidence.pass != guilty->pass) {
    evidence.pass = guilty->pass;
    evidence.rollback = guilty->rollback;
  }
  // A conversion's IR is whole only at its end, so what its steps did decides.
  if (origin.kind == Origin::Conversion) {
    if (auto *provenance = std::get_if<Provenance>(&evidence.scene))
      provenance->isAsConversionLeftIt = true;
    return;
  }
  evidence.diff = diff;
  // The scene of the death already says so.
  if (foundNull && origin.kind != Origin::Step)
    return;
  evidence.scene = Origin{origin.kind, origin.step,
                          fatalStep != 0 ? error : std::nullopt, victim};
  // The line from the stack would be the one at which the victim died.
  evidence.usersCode.clear();
}

bool OriginFinder::hasError() const {
  // The verifier would crash. Such IR is no better than it is at the end.
  if (bool dangles = DanglingUseChecker().check(root).isViolated();
      dangles || !error)
    return dangles;
  std::string kind = wordingOf(*error).kind;
  auto shows = [&](const OpVerdict &verdict) {
    return llvm::any_of(verdict.violations, [&](const OpViolation &found) {
      return wordingOf(found.violation).kind == kind &&
             std::get<VerifierError>(found.violation).op == error->op;
    });
  };
  OpVerdict whole = checkValidity(root);
  if (!whole.isViolated() || shows(whole))
    return whole.isViolated();
  // The verifier stops at its first error, which a later step may repair.
  return root
      ->walk([&](Operation *op) {
        return refTo(op) == error->op && shows(checkValidity(op))
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

void OriginFinder::stretchEnds(const Stretch &stretch) {
  if (isOver || stretch.isInsideConversion)
    return;
  ptrdiff_t index = count++;
  if (llvm::is_contained(samples, index))
    search->record(index, hasError());
  if (!search || !samples.empty())
    return;
  if (index == search->good())
    before = printForDiff(root);
  if (index == search->bad()) {
    guilty = stretch;
    diff = diffOf(before, printForDiff(root));
  }
}

void OriginFinder::patternBegins(const Attempt &attempt) {
  Timeline::patternBegins(attempt);
  if (attempt.step.number != fatalStep)
    return;
  isOver = true;
  if (error || depth != 1)
    return;
  foundNull = DanglingUseChecker().check(root).isViolated();
  if (foundNull)
    return;
  victim = attempt.step.pattern;
  SmallVector<Operation *> suspects{attempt.root};
  for (Value operand : attempt.root->getOperands())
    suspects.push_back(operand.getDefiningOp());
  for (Operation *op : suspects)
    if (OpVerdict verdict = op && !error ? checkValidity(op) : OpVerdict();
        verdict.isViolated())
      error = std::get<VerifierError>(verdict.violations.front().violation);
}

} // namespace plumb
