#include "semantics/refinement/Refinement.h"

#include "semantics/refinement/FittingSizes.h"
#include "semantics/refinement/LargeCalls.h"
#include "semantics/refinement/Prover.h"

namespace plumb::semantics {

/// Random sizes and offsets seldom fit each other, unless they are all equal.
static Comparison testFittingSizes(const Versions &versions,
                                   const Effort &effort, Comparison found) {
  Tester tester(versions);
  bool hasHeld = found.result == Comparison::Tested;
  if (hasHeld ? !tester.landmarks.hasDynamicTensor
              : found.narrowings.has(Narrowing::Steps))
    return found;
  tester.given = findFittingSizes(versions, tester.landmarks, effort);
  if (tester.given.empty())
    return found;
  Effort less = effort;
  less.calls /= 16;
  Comparison again = tester.test(less);
  if (again.result == Comparison::Tested)
    again.narrowings.add(Narrowing::Sizes);
  return again.result == Comparison::Refuted ||
                 (!hasHeld && again.result != Comparison::NeverDefined)
             ? again
             : found;
}

/// For a function of which the tests have seen only some elements, or no end.
static Comparison testAtFullSize(const Versions &versions, const Effort &effort,
                                 Comparison found) {
  bool hasHeld = found.result == Comparison::Tested;
  std::optional<Comparison> whole = testAsBytecode(versions, effort);
  if (Tester tester(versions, /*isPatient=*/true);
      !whole && tester.hasLargeTensor())
    whole = tester.test(effort);
  if (!whole || (hasHeld && whole->result != Comparison::Refuted &&
                 whole->result != Comparison::Tested))
    return found;
  if (hasHeld)
    whole->narrowings.add(found.narrowings);
  return *whole;
}

Comparison compare(const Versions &versions, const Effort &effort) {
  // Terms pile up in their context, and a new one takes milliseconds.
  if (static unsigned comparisons = 0; ++comparisons % 64 == 0)
    forgetTerms();
  Tester tester(versions);
  Comparison found = tester.test(effort);
  if (found.result == Comparison::Proved && tester.dependsOnOverlap) {
    found = {Comparison::Tested};
    found.narrowings.add(Narrowing::Overlap);
  }
  bool isLarge =
      found.narrowings.has(Narrowing::Elements) ||
      (found.narrowings.has(Narrowing::Steps) &&
       (found.result == Comparison::Unjudged || tester.hasLargeTensor()));
  bool isOpen =
      found.result == Comparison::Tested ||
      found.result == Comparison::NeverDefined ||
      (found.result == Comparison::Unjudged &&
       (tester.hasLargeTensor() || !found.narrowings.has(Narrowing::Steps)) &&
       !found.narrowings.has(Narrowing::Depth));
  if (isOpen && effort.solverSteps != 0) {
    if (effort.willTakeLong)
      effort.willTakeLong();
    found = prove(versions, tester, found, effort);
    if (llvm::is_contained({Comparison::Tested, Comparison::NeverDefined,
                            Comparison::Unjudged},
                           found.result))
      found = testFittingSizes(versions, effort, std::move(found));
  } else if (found.result == Comparison::Tested) {
    found.narrowings.add(Narrowing::NoSolver);
  }

  if (isLarge && effort.runsLargeCalls &&
      (found.result == Comparison::Tested ||
       found.result == Comparison::Unjudged))
    found = testAtFullSize(versions, effort, std::move(found));
  if (found.result != Comparison::Tested || !tester.dependsOnOverlap)
    return found;
  return tester.refuteByOverlap(effort).value_or(found);
}

Comparison compareOn(const Versions &versions, const Stimulus &stimulus) {
  Tester tester(versions, /*isPatient=*/true);
  Inputs inputs(tester.landmarks, stimulus);
  return tester.tryCall(inputs);
}

} // namespace plumb::semantics
