// Compares two versions on numbers. Only this refutes: what the solver finds is
// run here before it counts.
//
// A call is wrong if the output has made choices, and no choices of the input
// can match them.
#pragma once

#include "semantics/refinement/Comparison.h"
#include "semantics/refinement/Trial.h"

namespace plumb::semantics {

class Tester {
public:
  /// How many steps it may take to make the bytecode of a function.
  static constexpr uint64_t stepsToCompile = 400'000;

  /// If `isPatient`, a function with a large tensor gets many more steps.
  explicit Tester(const Versions &versions, bool isPatient = false);
  bool hasLargeTensor() const;

  /// `Proved` means that there were so few calls that it has tried them all.
  Comparison test(const Effort &effort);
  /// Calls whose memory overlaps. Unset if none is wrong.
  std::optional<Comparison> refuteByOverlap(const Effort &effort);
  Comparison tryCall(Inputs &inputs);
  /// Makes the numbers of a wrong call easy to read, for as long as they show
  /// the same kind of fault.
  Comparison shrink(Inputs inputs, Comparison found);

  Landmarks landmarks;
  /// Numbers that each call of `test` gets.
  std::map<Key, Inputs::Number> given;
  /// Some call could have gone otherwise, had its memory overlapped.
  bool dependsOnOverlap = false;
  uint64_t stepsOfBytecode = 0;

private:
  struct Tally;
  Comparison judge(Trial &trial);
  /// Tries the input's other choices, for a call that looks wrong or undecided.
  Comparison reconsider(Inputs &inputs, const Trial &first, Comparison found);
  /// Asks the solver whether any of the input's picks gives what the output
  /// does. Unset if it cannot tell.
  std::optional<Comparison> solveForPicks(Inputs &inputs, const Trial &first);
  Comparison runTrial(Inputs &inputs, RunState::Options options);
  /// Returns whether it has tried all calls.
  bool tryAll(const Effort &effort, Tally &tally);
  bool canAffordMore(const Effort &effort, const Tally &tally) const;
  void addCall(Inputs &inputs, Tally &tally);

  const Versions &versions;
  uint64_t spent = 0;
  /// The limits for a whole run.
  uint64_t inputLimit, outputLimit;
  /// The limit for the input's next run.
  uint64_t steps;
  /// The most steps of an input whose call has held.
  uint64_t longest = 0;
  bool isOutputSlow = false;
};

} // namespace plumb::semantics
