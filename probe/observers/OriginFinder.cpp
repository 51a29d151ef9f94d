#include "probe/observers/OriginFinder.h"

#include "properties/findings/Diff.h"
#include "properties/findings/Wording.h"
#include "properties/ir/DanglingUse.h"
#include "properties/ir/Snapshot.h"
#include "properties/ir/Validity.h"

namespace plumb {

void OriginFinder::beginRun(Operation *input) {
  root = input;
  stretches = depth = 0;
  isOver = false;
  passes.clear();
  lastAbsent = absent;
  firstPresent = present;
}

bool OriginFinder::endRun() {
  if (fatalStep != 0 && !error && !foundNull)
    return false;
  isKnown = present == absent + 1;
  absent = lastAbsent;
  present = present == 0 ? stretches + 1 : firstPresent;
  return !isKnown && present > absent;
}

void OriginFinder::amend(Evidence &evidence) const {
  if (!isKnown)
    return;
  if (evidence.pass != originPass.name) {
    evidence.pass = originPass.name;
    evidence.rollback = originPass.rollback;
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
  // That would be the line at which the victim died.
  evidence.usersCode.reset();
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

void OriginFinder::beginStretch(Origin::Kind kind, const Step *step) {
  constexpr uint64_t samples = 16;
  if (depth == 0 && before)
    diff = diffOf(*std::exchange(before, std::nullopt), printForDiff(root));
  if (depth != 0 || passes.empty() || isOver)
    return;
  uint64_t index = ++stretches;
  bool isSample =
      index > absent && index < present &&
      (index - absent) % llvm::divideCeil(present - absent, samples) == 0;
  if (index != absent && !isSample)
    return;
  if (isSample && hasError()) {
    firstPresent = std::min(firstPresent, index);
    return;
  }
  lastAbsent = index;
  firstPresent = present;
  origin = {kind, step ? step->ref() : StepRef()};
  originPass = passes.back();
  if (present == absent + 1)
    before = printForDiff(root);
}

void OriginFinder::examineVictim(const Attempt &attempt) {
  isOver = true;
  if (error || depth != 0)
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

void OriginFinder::passBegins(StringRef name, Operation *) {
  passes.push_back({name.str()});
  beginStretch(Origin::Pass);
}

void OriginFinder::passEnds() {
  passes.pop_back();
  beginStretch(Origin::Pass);
}

void OriginFinder::driverBegins(const DriverCall &call) {
  if (call.isConversion() && !passes.empty())
    passes.back().rollback = call.rollback;
  beginStretch(call.isConversion() ? Origin::Conversion : Origin::Driver);
  depth += call.isConversion();
}

void OriginFinder::driverEnds(const DriverCall &call, Operation *) {
  depth -= call.isConversion();
  beginStretch(Origin::Pass);
}

void OriginFinder::patternBegins(const Attempt &attempt) {
  if (attempt.step.number == fatalStep)
    examineVictim(attempt);
  beginStretch(Origin::Step, &attempt.step);
  ++depth;
}

void OriginFinder::attemptEnds(const Attempt &attempt) {
  --depth;
  // The driver has yet to put in what a folder gave.
  if (!attempt.step.isFold || !attempt.applied)
    beginStretch(Origin::Driver);
}

} // namespace plumb
