#include "semantics/refinement/Refinement.h"

#include "semantics/refinement/Prover.h"

namespace plumb::semantics {

Comparison compare(const Versions &versions, const Effort &effort) {
  Tester tester(versions);
  Comparison found = tester.test(effort);
  if (found.result == Comparison::Proved && tester.dependsOnOverlap) {
    found = {Comparison::Tested};
    found.narrowings.add(Narrowing::Overlap);
  }
  bool isOpen = found.result == Comparison::Tested ||
                found.result == Comparison::NeverDefined ||
                (found.result == Comparison::Unjudged &&
                 !found.narrowings.has(Narrowing::Steps) &&
                 !found.narrowings.has(Narrowing::Depth));
  if (isOpen && effort.solverSteps != 0) {
    if (effort.willProve)
      effort.willProve();
    found = prove(versions, tester, found, effort);
  } else if (found.result == Comparison::Tested) {
    found.narrowings.add(Narrowing::NoSolver);
  }
  // A lowering of tensors has chosen an order for reads and writes.
  if (found.result != Comparison::Tested || !tester.dependsOnOverlap ||
      versions.hadTensors)
    return found;
  return tester.refuteByOverlap(effort).value_or(found);
}

Comparison compareOn(const Versions &versions, const Stimulus &stimulus) {
  Tester tester(versions);
  Inputs inputs(tester.landmarks, stimulus);
  return tester.tryCall(inputs);
}

} // namespace plumb::semantics
