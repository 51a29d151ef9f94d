#include "semantics/refinement/Prover.h"

#include "semantics/values/Solver.h"

namespace plumb::semantics {
namespace {

/// All the paths through both versions.
struct Formula {
  Term isWrong, isDefined;
  /// When each narrowing applies.
  std::map<Narrowing, Term> narrowed;
  bool hasChosen = false, dependsOnOverlap = false, promisesNoOverlap = false;
};

bool usesBuffers(Operation *function) {
  return function
      ->walk([](Operation *op) {
        return WalkResult(
            failure(llvm::any_of(op->getOperands(), [](Value value) {
              return isa<BaseMemRefType>(value.getType()) ||
                     value.getType().getDialect().getNamespace() == "llvm";
            })));
      })
      .wasInterrupted();
}

class Prover {
public:
  Prover(const Versions &versions, Tester &tester, const Comparison &tested,
         const Effort &effort)
      : versions(versions), tester(tester), tested(tested), effort(effort),
        variables(tester.landmarks, {Inputs::plainSeed}) {
    variables.useVariables();
    constexpr int64_t mostListed = 256;
    // A buffer needs numbers for its sizes and its indices.
    variables.isGeneral = (tester.landmarks.hasDynamicTensor ||
                           tester.landmarks.mostElements > mostListed) &&
                          !usesBuffers(versions.before) &&
                          !usesBuffers(versions.after);
  }

  Comparison prove() {
    if (tested.narrowings.has(Narrowing::Folders) ||
        tested.narrowings.has(Narrowing::UnknownFunction) ||
        (tested.narrowings.has(Narrowing::Elements) && !variables.isGeneral))
      return tested;
    Formula formula = explore({});
    Comparison found = decide(formula);
    bool mirrors = true;
    if (formula.hasChosen && found.narrowings.has(Narrowing::NotConfirmed)) {
      mirrors = false;
      formula = explore({.mirrorsOutput = false});
      found = decide(formula);
    }
    if (found.result != Comparison::Proved || !formula.dependsOnOverlap)
      return found;
    if (!formula.promisesNoOverlap) {
      Formula general =
          explore({.mirrorsOutput = mirrors, .overlapsFreely = true});
      Term isOpen = general.isWrong;
      for (const Term &condition : llvm::make_second_range(general.narrowed))
        isOpen |= condition;
      Solution solution = ask(isOpen);
      if (solution.kind == Solution::Impossible ||
          solution.kind == Solution::Error)
        return solution.kind == Solution::Error ? failure(solution) : found;
    }
    return notProved(Narrowing::Overlap);
  }

private:
  Solution ask(const Term &condition, ArrayRef<Term> asked = {}) const {
    return solve(condition, asked, effort.solverSteps);
  }
  static Comparison failure(const Solution &solution) {
    return {Comparison::SolverError, {}, {}, solution.error};
  }
  /// What the tests have found stands.
  Comparison notProved(Narrowings why) const {
    if (tested.narrowings.has(Narrowing::SeveralResults))
      why.add(Narrowing::SeveralResults);
    if (tested.narrowings.has(Narrowing::Rounding) &&
        why.has(Narrowing::NotConfirmed))
      why.add(Narrowing::Rounding);
    for (Narrowing sampled : {Narrowing::Sizes, Narrowing::Elements})
      if (variables.isGeneral && tested.narrowings.has(sampled))
        why.add(sampled);
    return tested.result == Comparison::Tested
               ? Comparison{Comparison::Tested, why}
               : tested;
  }
  Comparison notProved(Narrowing why) const {
    Narrowings one;
    one.add(why);
    return notProved(one);
  }

  static void add(Trial &trial, const Term &path, Formula &formula) {
    const Difference &difference = trial.difference;
    formula.isWrong |= path & difference.isWrong;
    formula.isDefined |= path & difference.isDefined;
    formula.hasChosen |= trial.input.hasChosen;
    formula.dependsOnOverlap |= trial.world.dependsOnOverlap();
    formula.promisesNoOverlap |= trial.world.promisedNoOverlap;
    // Even that the input is undefined may hold only under a narrowing.
    trial.narrowings().forEach(
        [&](Narrowing name) { formula.narrowed[name] |= path; });
    if (difference.isUnjudged.isFalse())
      return;
    Narrowings reasons = trial.assumptions();
    if (reasons.empty())
      reasons.add(Narrowing::Unspecified);
    reasons.forEach([&](Narrowing name) {
      formula.narrowed[name] |= path & difference.isUnjudged;
    });
  }

  Formula explore(RunState::Options options) {
    constexpr unsigned mostPaths = 256, mostDeadEnds = 4;
    Formula formula;
    Path path;
    uint64_t steps = 40'000;
    for (unsigned count = 0, deadEnds = 0; count == 0 || path.advance();
         ++count) {
      if (count == mostPaths || steps == 0) {
        formula.narrowed[count == 1 ? Narrowing::Steps : Narrowing::Paths] =
            Term::truth(true);
        break;
      }
      options.steps = steps;
      Trial trial(versions, variables, options, steps, &path);
      steps -= std::min(steps, trial.spent());
      add(trial, path.condition, formula);
      // Once a path that can be taken is not followed to its end, no proof is
      // to be had.
      Term isGivenUp = path.condition & trial.difference.isUnjudged;
      bool hasGivenUp =
          trial.input.ending == Ending::Narrowed ||
          (trial.output && trial.output->ending == Ending::Narrowed);
      if (hasGivenUp && !isGivenUp.isFalse() &&
          (++deadEnds > mostDeadEnds || !tested.narrowings.empty() ||
           solve(isGivenUp, {}, effort.solverSteps / 8).kind !=
               Solution::Impossible)) {
        trial.assumptions().forEach([&](Narrowing name) {
          formula.narrowed[name] = Term::truth(true);
        });
        break;
      }
    }
    return formula;
  }

  /// Runs the call that the solver has found. Unset unless it is wrong.
  std::optional<Comparison> confirm(const Solution &solution) {
    Inputs inputs(tester.landmarks, {Inputs::plainSeed});
    for (auto [entry, number] : llvm::zip(variables.numbers, solution.numbers))
      inputs.numbers[entry.first] = {number, entry.second.scalar};
    Comparison onNumbers = tester.tryCall(inputs);
    if (onNumbers.result != Comparison::Refuted)
      return std::nullopt;
    return tester.shrink(std::move(inputs), std::move(onNumbers));
  }

  Comparison decide(const Formula &formula) {
    SmallVector<Term> asked;
    for (const Inputs::Number &number :
         llvm::make_second_range(variables.numbers))
      asked.push_back(number.term);
    Narrowings certain;
    Term isNarrowed;
    for (const auto &[name, condition] : formula.narrowed) {
      // A test stops where the documentation is silent, and a proof goes on.
      if (condition.isTrue() ||
          (tested.narrowings.has(name) && name != Narrowing::Unspecified))
        certain.add(name);
      isNarrowed |= condition;
    }

    Solution solution = ask(formula.isWrong, asked);
    if (solution.kind == Solution::Impossible && certain.empty()) {
      for (const Term &condition : llvm::make_second_range(formula.narrowed))
        asked.push_back(condition);
      solution = ask(isNarrowed, asked);
      if (solution.kind == Solution::Found)
        for (auto [entry, holds] : llvm::zip(
                 formula.narrowed,
                 ArrayRef(solution.numbers).take_back(formula.narrowed.size())))
          if (holds.isOne())
            certain.add(entry.first);
    } else if (solution.kind == Solution::Found && certain.empty()) {
      certain.add(Narrowing::NotConfirmed);
    }
    // A call that the solver cannot follow may be wrong too, and never end.
    if (solution.kind == Solution::Found)
      if (std::optional<Comparison> refuted = confirm(solution))
        return *refuted;
    if (solution.kind == Solution::Error)
      return failure(solution);
    if (solution.kind == Solution::OutOfSteps)
      certain.add(Narrowing::SolverSteps);
    if (!certain.empty())
      return notProved(certain);

    // Anything refines an input that is never defined, but that proves nothing
    // of the pass.
    if (tested.result != Comparison::Tested)
      solution = ask(formula.isDefined);
    if (solution.kind == Solution::Error)
      return failure(solution);
    return tested.result == Comparison::Tested ||
                   solution.kind == Solution::Found
               ? Comparison{Comparison::Proved}
               : tested;
  }

  const Versions &versions;
  Tester &tester;
  const Comparison &tested;
  const Effort &effort;
  Inputs variables;
};

} // namespace

Comparison prove(const Versions &versions, Tester &tester,
                 const Comparison &tested, const Effort &effort) {

  return Prover(versions, tester, tested, effort).prove();
}

} // namespace plumb::semantics
