#include "semantics/refinement/Refinement.h"

#include "semantics/refinement/Differences.h"
#include "semantics/values/Solver.h"

namespace plumb::semantics {

/// A lowering takes many more steps than its input.
static constexpr uint64_t stepsOfInput = 150'000,
                          stepsOfOutput = 8 * stepsOfInput,
                          stepsOfProof = 40'000;

namespace {
class Comparer {
public:
  explicit Comparer(const Versions &versions) : versions(versions) {
    landmarks.addFrom(versions.before);
  }

  Comparison compare(const Effort &effort) {
    Comparison found = test(effort);
    if (effort.solverSeconds > 0 &&
        (found.result == Comparison::Tested ||
         found.result == Comparison::NeverDefined)) {
      if (effort.willProve)
        effort.willProve();
      prove(effort.solverSeconds, found);
    }
    return found;
  }

  Comparison compareOn(const Stimulus &stimulus) {
    Inputs inputs(landmarks, stimulus);
    return tryCall(inputs);
  }

private:
  static Comparison endedEarly(const Machine &machine) {
    if (machine.ending == Ending::NoSemantics)
      return {Comparison::NoSemantics, {}, machine.reason};
    return {machine.ending == Ending::OutOfSteps ? Comparison::OutOfSteps
                                                 : Comparison::NeverDefined};
  }

  /// Whether the input's own results depend on the order of a parallel loop.
  bool hasRace(Inputs &inputs, Run &input) {
    Run reversed(versions, inputs,
                 {.reversesParallelLoops = true, .steps = stepsOfInput});
    reversed.execute();
    return !reversed.machine.isRunning() ||
           findDifference(versions, input, reversed).condition.isTrue();
  }

  Comparison tryCall(Inputs &inputs) {
    Run input(versions, inputs, {.steps = stepsOfInput});
    input.execute();
    spent += stepsOfInput - input.machine.options.steps;
    isSample |= input.machine.isSample || !input.calls.empty();
    if (!input.machine.isRunning())
      return endedEarly(input.machine);
    Run output(versions, inputs, {.steps = stepsOfOutput}, &input);
    output.execute();
    spent += stepsOfOutput - output.machine.options.steps;
    isSample |= !output.machine.isRunning();

    Difference difference{
        Term::truth(true), {Witness::Undefined}, /*isOnlyInZeros=*/false};
    if (output.machine.isRunning())
      difference = findDifference(versions, input, output);
    else if (output.machine.ending == Ending::Undefined)
      describeUndefined(input, output, difference.witness);
    else
      return outputEndedEarly(output.machine);
    if (!difference.condition.isTrue())
      return {Comparison::Tested};
    const Machine &before = input.machine, &after = output.machine;
    if (((before.isLoose || after.isLoose) &&
         (before.hasRounded || after.hasRounded || difference.isOnlyInZeros)) ||
        (versions.wasLowered && (!input.calls.empty() || !after.isRunning())) ||
        before.sawAddress || (before.ranParallelLoop && hasRace(inputs, input)))
      return {Comparison::Ambiguous};
    return {Comparison::Refuted, std::move(difference.witness)};
  }

  Comparison outputEndedEarly(const Machine &machine) {
    hasSlowOutput |= machine.ending == Ending::OutOfSteps;
    return endedEarly(machine);
  }

  static void describeUndefined(const Run &input, const Run &output,
                                Witness &witness) {
    witness.detail = output.machine.reason;
    for (const Sight &result : input.results)
      witness.before.push_back(result.spell());
    witness.after = {"undefined behaviour"};
  }

  /// Makes the numbers easy to read, for as long as they show the same kind of
  /// fault.
  Comparison shrink(Inputs inputs, Comparison found) {
    uint64_t limit = spent + (2 * stepsOfInput);
    for (bool isSmaller = true; std::exchange(isSmaller, false);)
      for (const auto &[key, number] : std::map(inputs.numbers))
        for (const APInt &simpler :
             simplerThan(number.term.number(), number.scalar)) {
          if (spent > limit)
            break;
          Inputs changed = inputs;
          spent += inputs.numbers.size();
          changed.numbers[key].term = simpler;
          if (Comparison again = tryCall(changed);
              again.result == Comparison::Refuted &&
              again.witness.kind == found.witness.kind) {
            inputs = std::move(changed);
            found = std::move(again);
            isSmaller = true;
            break;
          }
        }
    found.witness.stimulus = inputs.stimulus();
    inputs.isComplete = true;
    found.witness.arguments =
        Run(versions, inputs, {.steps = stepsOfOutput}).spellArguments();
    return found;
  }

  /// The bits of all the arguments, if they are few enough to try each value.
  std::optional<unsigned> countBits() const {
    constexpr unsigned mostBits = 12;
    unsigned bits = 0;
    for (Type type : FunctionOpInterface(versions.before).getArgumentTypes())
      for (const Scalar &scalar : versions.program.layout.formOf(type)->lanes)
        bits += scalar.width;
    return bits <= mostBits ? std::optional(bits) : std::nullopt;
  }

  Inputs inputsFrom(uint64_t bits) const {
    Inputs inputs(landmarks, /*seed=*/bits);
    for (auto [index, type] : llvm::enumerate(
             FunctionOpInterface(versions.before).getArgumentTypes()))
      for (auto [lane, scalar] :
           llvm::enumerate(versions.program.layout.formOf(type)->lanes)) {
        inputs.numbers[Inputs::keyOf(index, lane)] = {
            Term(scalar.width, static_cast<int64_t>(bits)), scalar};
        bits >>= scalar.width;
      }
    return inputs;
  }

  Comparison test(const Effort &effort) {
    std::optional<unsigned> bits = countBits();
    if (bits && 1U << *bits > 16 * effort.calls)
      bits.reset();
    std::array<uint64_t, Comparison::Ambiguous + 1> counts{};
    std::optional<std::pair<Inputs, Comparison>> refuted;
    uint64_t call = 0, all = bits ? 1U << *bits : 0;
    // A call without a defined result is cheap, and says nothing.
    auto wantsMore = [&] {
      return counts[Comparison::Tested] < effort.calls &&
             call < uint64_t{4} * effort.calls;
    };
    for (; (call < all || ((!bits || isSample) && wantsMore())) &&
           (spent < effort.steps ||
            (call < 3 && counts[Comparison::OutOfSteps] < 2));
         ++call) {
      Inputs inputs =
          call < all ? inputsFrom(call) : Inputs(landmarks, /*seed=*/call + 6);
      // Setting up a call takes about as long as this many steps.
      spent += 20;
      Comparison found = tryCall(inputs);
      // A wrong value convinces more than poison does, so the search goes on
      // for one.
      if (found.result == Comparison::Refuted &&
          found.witness.kind == Witness::Value)
        return shrink(std::move(inputs), std::move(found));
      if (found.result == Comparison::Refuted && !refuted)
        refuted.emplace(inputs, found);
      if (!refuted &&
          (found.result == Comparison::NoSemantics || hasSlowOutput))
        return found;
      ++counts[found.result];
    }
    if (refuted)
      return shrink(refuted->first, refuted->second);
    if (counts[Comparison::Ambiguous] != 0)
      return {Comparison::Ambiguous};
    if (counts[Comparison::Tested] == 0)
      return {counts[Comparison::OutOfSteps] != 0 ? Comparison::OutOfSteps
                                                  : Comparison::NeverDefined};
    return {bits && call >= all && !isSample &&
                    counts[Comparison::OutOfSteps] == 0
                ? Comparison::Proved
                : Comparison::Tested};
  }

  struct Formula {
    /// When the output is wrong, when its behaviour is unspecified, and when
    /// the input's is defined.
    Term isWrong, isOpen, isDefined;
    bool coversAll = true;
  };

  /// Unset if there are too many paths, or one does not end.
  std::optional<Formula> followAllPaths(Inputs &inputs) {
    constexpr unsigned mostPaths = 256;
    Formula formula;
    Path path;
    uint64_t steps = stepsOfProof;
    auto gaveUp = [](const Machine &machine) {
      return machine.ending > Ending::Unspecified;
    };
    for (unsigned count = 0; count == 0 || path.advance(); ++count) {
      Run input(versions, inputs, {.steps = steps}, nullptr, &path);
      input.execute();
      if (gaveUp(input.machine) || count == mostPaths)
        return std::nullopt;
      steps = input.machine.options.steps;
      if (!input.machine.isRunning())
        continue;
      Run output(versions, inputs, {.steps = steps}, &input, &path);
      output.execute();
      const Machine &after = output.machine;
      if (gaveUp(after))
        return std::nullopt;
      steps = after.options.steps;
      Term applies = path.condition & ~input.machine.undefined &
                     ~input.machine.unspecified,
           isOpen = after.unspecified |
                    Term::truth(after.ending == Ending::Unspecified);
      Term isWrong = after.isRunning()
                         ? after.undefined |
                               findDifference(versions, input, output).condition
                         : Term::truth(true);
      formula.isDefined |= applies;
      formula.isOpen |= applies & isOpen;
      formula.isWrong |= applies & ~isOpen & isWrong;
      formula.coversAll &= !input.machine.isSample && !after.isSample;
    }
    return formula;
  }

  void prove(double seconds, Comparison &found) {
    // Terms pile up in their context, and a new one takes milliseconds.
    if (static unsigned proofs = 0; ++proofs % 64 == 0)
      forgetTerms();
    Inputs variables(landmarks, /*seed=*/6, /*areVariables=*/true);
    std::optional<Formula> formula = followAllPaths(variables);
    if (!formula)
      return;
    SmallVector<Term> asked;
    for (const Inputs::Number &number :
         llvm::make_second_range(variables.numbers))
      asked.push_back(number.term);
    Solution solution = solve(formula->isWrong, asked, seconds);
    if (solution.kind == Solution::Impossible) {
      // Anything refines an input that is never defined, but that proves
      // nothing of the pass.
      if (formula->coversAll &&
          solve(formula->isOpen, {}, seconds).kind == Solution::Impossible &&
          (found.result == Comparison::Tested ||
           solve(formula->isDefined, {}, seconds).kind == Solution::Found))
        found = {Comparison::Proved};
      return;
    }
    Inputs inputs(landmarks, /*seed=*/6);
    for (auto [entry, number] : llvm::zip(variables.numbers, solution.numbers))
      inputs.numbers[entry.first] = {number, entry.second.scalar};
    if (solution.kind == Solution::Found)
      if (Comparison onNumbers = tryCall(inputs);
          onNumbers.result == Comparison::Refuted)
        found = shrink(std::move(inputs), std::move(onNumbers));
  }

  const Versions &versions;
  Landmarks landmarks;
  uint64_t spent = 0;
  /// The arguments alone do not decide a call.
  bool isSample = false;
  bool hasSlowOutput = false;
};
} // namespace

Comparison compare(const Versions &versions, const Effort &effort) {
  return Comparer(versions).compare(effort);
}

Comparison compareOn(const Versions &versions, const Stimulus &stimulus) {
  return Comparer(versions).compareOn(stimulus);
}

} // namespace plumb::semantics
