#include "semantics/refinement/Tester.h"

#include "semantics/refinement/Caller.h"
#include "semantics/refinement/Spelling.h"
#include "semantics/values/Solver.h"

namespace plumb::semantics {

/// A lowering takes many more steps than its input.
static constexpr uint64_t stepsOfInput = 150'000,
                          stepsOfOutput = 8 * stepsOfInput;
/// A function with a large tensor gets these, since one element of its result
/// may need most of the others.
static constexpr uint64_t stepsOfLargeInput = 24'000'000,
                          stepsOfLargeOutput = 6'000'000;
static constexpr int64_t largeTensor = 1024;
/// Once a call has ended, one that takes far longer is not worth its time.
static constexpr uint64_t leastSteps = 4'000;

struct Tester::Tally {
  uint64_t calls = 0, held = 0, outOfSteps = 0;
  /// The calls that had the whole limit, and ran past it.
  uint64_t wasted = 0;
  /// The calls that held, and had no unknown function in them.
  uint64_t heldForSure = 0;
  /// Of all calls, and of those that were not judged.
  Narrowings narrowings = {}, unjudged = {};
  /// The first call that was wrong, or else one that ends the comparison.
  std::optional<std::pair<Inputs, Comparison>> decisive = {};

  /// A wrong value convinces more than poison does, so the search goes on for
  /// one.
  bool isSettled() const {
    return decisive && (decisive->second.result != Comparison::Refuted ||
                        decisive->second.witness.kind == Witness::Value ||
                        decisive->second.witness.kind == Witness::Ending);
  }
};

bool Tester::hasLargeTensor() const {
  return landmarks.mostElements >= largeTensor;
}

Tester::Tester(const Versions &versions, bool isPatient) : versions(versions) {
  landmarks.addFrom(versions.before);
  bool isLarge = isPatient && hasLargeTensor();
  steps = inputLimit = isLarge ? stepsOfLargeInput : stepsOfInput;
  outputLimit = isLarge ? stepsOfLargeOutput : stepsOfOutput;
}

Comparison Tester::judge(Trial &trial) {
  // Setting up a call takes about as long as this many steps.
  spent += 20 + trial.spent();
  dependsOnOverlap |= trial.world.dependsOnOverlap();
  Machine &input = trial.input;
  Difference &difference = trial.difference;
  Comparison found{Comparison::Tested, trial.narrowings()};
  if (difference.isWrong.isTrue()) {
    bool hasRounded = input.hasRounded || trial.output->hasRounded;
    bool isSteered = (input.steering & ~taint::varying &
                      ~(hasRounded ? 0 : taint::rounding)) != 0 ||
                     (trial.output->steering & taint::unknown) != 0;
    difference.witness.restsOnFolders =
        found.narrowings.has(Narrowing::Folders);
    if (!isSteered)
      return {Comparison::Refuted, {}, std::move(difference.witness)};
    difference.isUndecided = true;
  }
  for (const Machine *run : {&input, trial.output ? &*trial.output : &input})
    if (run->ending == Ending::NoSemantics && difference.isUnjudged.isTrue())
      return {Comparison::NoSemantics, {}, {}, run->reason};
  if (difference.isUnjudged.isTrue())
    return {Comparison::Unjudged, trial.assumptions()};
  if (difference.isUndecided) {
    bool isUnknown = found.narrowings.has(Narrowing::UnknownFunction);
    bool isInterpreted = found.narrowings.has(Narrowing::Interpreter);
    found = {Comparison::Unjudged};
    if (isInterpreted)
      found.narrowings.add(Narrowing::Interpreter);
    found.narrowings.add(isUnknown ? Narrowing::UnknownFunction
                                   : Narrowing::SeveralResults);
  } else if (!difference.isDefined.isTrue()) {
    found.result = Comparison::NeverDefined;
  }
  return found;
}

Comparison Tester::runTrial(Inputs &inputs, RunState::Options options) {
  options.steps = steps;
  Trial trial(versions, inputs, options, outputLimit);
  return judge(trial);
}

std::optional<Comparison> Tester::solveForPicks(Inputs &inputs,
                                                const Trial &first) {
  // A question takes Z3 about as long as this many ops take.
  constexpr uint64_t stepsToAsk = 5'000, solverSteps = 500'000, mostPaths = 16;
  spent += stepsToAsk;
  Inputs open = inputs;
  open.useVariables();
  open.samplesGarbage = true;
  Term matches;
  Path path;
  for (unsigned count = 0; count == 0 || path.advance(); ++count) {
    Trial trial(versions, open,
                {.steps = steps, .picks = RunState::Options::Variables},
                outputLimit, &path);
    if (count == mostPaths || !trial.difference.isUnjudged.isFalse())
      return std::nullopt;
    matches |= path.condition & ~trial.difference.isWrong;
  }
  Solution::Kind answer = solve(matches, {}, solverSteps).kind;
  if (answer == Solution::Found)
    return Comparison{Comparison::Tested, first.narrowings()};
  if (answer != Solution::Impossible)
    return std::nullopt;
  return runTrial(inputs, {.picks = RunState::Options::Fixed});
}

Comparison Tester::reconsider(Inputs &inputs, const Trial &first,
                              Comparison found) {
  if (!first.input.hasChosen &&
      !first.input.narrowings.has(Narrowing::Addresses))
    return found;
  Comparison undecided{Comparison::Unjudged};
  undecided.narrowings.add(Narrowing::SeveralResults);
  Comparison plain = runTrial(inputs, {.mirrorsOutput = false});
  if (plain.result == Comparison::Tested)
    return plain;
  // A plugin's op may pick from far more results than could be tried.
  if (!first.input.picks.empty() && !first.input.hasRounded &&
      found.result != Comparison::Refuted)
    return solveForPicks(inputs, first).value_or(undecided);
  if (found.result != Comparison::Refuted ||
      plain.result != Comparison::Refuted)
    return undecided;
  constexpr unsigned mostAlternatives = 32;
  Path alternatives;
  for (unsigned count = 0; count == 0 || alternatives.advance(); ++count)
    if (count == mostAlternatives ||
        runTrial(inputs, {.alternatives = &alternatives,
                          .mayRoundOtherwise = first.input.hasRounded ||
                                               first.output->hasRounded})
                .result != Comparison::Refuted)
      return undecided;
  return found;
}

Comparison Tester::tryCall(Inputs &inputs) {
  bool isCompiled = inputs.isCompiled();
  Trial trial(versions, inputs, {.steps = isCompiled ? stepsToCompile : steps},
              isCompiled ? stepsToCompile : outputLimit);
  Comparison found = judge(trial);
  stepsOfBytecode += trial.input.stepsOfBytecode() +
                     (trial.output ? trial.output->stepsOfBytecode() : 0);
  // In bytecode, each word is tainted by all the choices that went into it.
  if (!isCompiled && (found.result == Comparison::Refuted ||
                      found.narrowings.has(Narrowing::SeveralResults)))
    found = reconsider(inputs, trial, std::move(found));
  if (found.result == Comparison::Refuted)
    llvm::append_range(found.witness.conditions,
                       spellConditions(trial.input, trial.narrowings().has(
                                                        Narrowing::Vscale)));
  // An output that is too slow on one call may be endless on it, unless the
  // input was quick only by leaving out most of a tensor.
  isOutputSlow |= trial.output && trial.input.tensors.largest < largeTensor &&
                  !trial.input.narrowings.has(Narrowing::Elements) &&
                  trial.difference.isUnjudged.isTrue() &&
                  (trial.output->caveats.assumptions.has(Narrowing::Steps) ||
                   trial.output->caveats.assumptions.has(Narrowing::Depth)) &&
                  !inputs.isFar();
  if (found.result == Comparison::Tested)
    longest = std::max({longest, trial.input.spent, uint64_t{1}});
  return found;
}

Comparison Tester::shrink(Inputs inputs, Comparison found) {
  uint64_t limit = spent + (2 * stepsOfInput);
  auto keepIfWrong = [&](Inputs changed) {
    spent += inputs.numbers.size();
    Comparison again = tryCall(changed);
    if (again.result != Comparison::Refuted ||
        again.witness.kind != found.witness.kind)
      return false;
    inputs = std::move(changed);
    found = std::move(again);
    return true;
  };
  for (unsigned cycles : llvm::seq(1U, versions.countCycles())) {
    Inputs shorter = inputs;
    shorter.cycles = cycles;
    if (keepIfWrong(std::move(shorter)))
      break;
  }
  for (bool isSmaller = true; std::exchange(isSmaller, false);)
    for (const auto &[key, number] : std::map(inputs.numbers))
      for (const APInt &simpler :
           simplerThan(number.term.number(), number.scalar)) {
        if (spent > limit || inputs.isCompiled())
          break;
        Inputs changed = inputs;
        changed.numbers[key].term = simpler;
        if (keepIfWrong(std::move(changed))) {
          isSmaller = true;
          break;
        }
      }
  found.witness.stimulus = inputs.stimulus();
  inputs.isComplete = true;
  Program &program = versions.programFor(inputs);
  World world(program.layout, inputs);
  Machine machine(program, world, {.steps = stepsOfOutput});
  Event arguments = versions.showArguments(machine);
  found.witness.arguments = spellValues(machine, arguments);
  for (auto [index, value] : llvm::enumerate(arguments.values))
    if (value.tensor && value.tensor->sizes.size() > 1 &&
        landmarks.hasDynamicTensor)
      found.witness.conditions.push_back("argument #" + std::to_string(index) +
                                         " has size " +
                                         spellPoint(value.tensor->sizes));
  if (auto function = dyn_cast<FunctionOpInterface>(versions.before);
      function && !versions.wasLowered && !inputs.isCompiled() &&
      found.witness.conditions.empty())
    found.witness.caller = printCaller(machine, function, arguments);
  if (!Function::of(versions.before) &&
      found.witness.subject == Witness::Results)
    found.witness.subject = Witness::Contents;
  return found;
}

bool Tester::canAffordMore(const Effort &effort, const Tally &tally) const {
  // Whatever they cost, a few calls should hold.
  bool needsMore = tally.held < 3 && tally.calls < 24 && tally.outOfSteps < 8 &&
                   spent < 2 * stepsOfLargeOutput;
  return !tally.isSettled() && (spent < effort.steps || needsMore);
}

void Tester::addCall(Inputs &inputs, Tally &tally) {
  // Only small numbers get the whole limit, since large ones mostly make a loop
  // endless.
  bool getsAll = inputs.isTame() && tally.wasted < 2;
  steps =
      getsAll ? inputLimit : std::clamp(8 * longest, leastSteps, inputLimit);
  Comparison found = tryCall(inputs);
  ++tally.calls;
  tally.held += found.result == Comparison::Tested;
  tally.heldForSure += found.result == Comparison::Tested &&
                       !found.narrowings.has(Narrowing::UnknownFunction);
  tally.outOfSteps += found.narrowings.has(Narrowing::Steps);
  tally.wasted += found.narrowings.has(Narrowing::Steps) && getsAll;
  tally.narrowings.add(found.narrowings);
  if (found.result == Comparison::Unjudged && !inputs.isFar())
    tally.unjudged.add(found.narrowings);
  bool isBetter = found.result == Comparison::Refuted &&
                  (!tally.decisive || found.witness.kind == Witness::Value);
  if (isBetter || (!tally.decisive &&
                   (found.result == Comparison::NoSemantics || isOutputSlow)))
    tally.decisive.emplace(inputs, std::move(found));
}

bool Tester::tryAll(const Effort &effort, Tally &tally) {
  constexpr unsigned mostBits = 12;
  uint64_t bits = 0;
  // Which numbers a call draws may depend on those that it has drawn.
  for (uint64_t call = 0; call >> bits == 0; ++call) {
    if (!canAffordMore(effort, tally))
      return false;
    Inputs inputs(landmarks, {Inputs::plainSeed});
    inputs.spellOut(call);
    addCall(inputs, tally);
    bits = std::max(bits, inputs.bitsDrawn());
    if (bits > mostBits || 1U << bits > 16 * effort.calls)
      return false;
  }
  return true;
}

Comparison Tester::test(const Effort &effort) {
  Tally tally;
  bool hasTriedAll =
      given.empty() && !hasLargeTensor() && tryAll(effort, tally);
  // A call that is not judged is cheap, and says nothing.
  for (uint64_t call = 0, enough = tally.held + effort.calls;
       !(hasTriedAll && tally.narrowings.empty()) && tally.held < enough &&
       call < uint64_t{4} * effort.calls && canAffordMore(effort, tally);
       ++call) {
    Inputs inputs(landmarks, {effort.firstSeed + call});
    inputs.numbers = given;
    addCall(inputs, tally);
  }
  steps = inputLimit;
  if (tally.decisive && tally.decisive->second.result == Comparison::Refuted)
    return shrink(tally.decisive->first, tally.decisive->second);
  if (tally.decisive)
    return tally.decisive->second;
  // Made-up bits that differ on some calls may agree on others by chance.
  if (tally.unjudged.has(Narrowing::UnknownFunction))
    tally.held = tally.heldForSure;
  if (tally.held != 0)
    return {hasTriedAll && tally.narrowings.empty() ? Comparison::Proved
                                                    : Comparison::Tested,
            tally.narrowings};
  return {tally.unjudged.empty() ? Comparison::NeverDefined
                                 : Comparison::Unjudged,
          tally.unjudged};
}

std::optional<Comparison> Tester::refuteByOverlap(const Effort &effort) {
  Tally tally;
  spent = effort.steps / 2;
  for (uint64_t call = 0;
       call < effort.calls / 2 && canAffordMore(effort, tally); ++call) {
    Inputs inputs(landmarks, {effort.firstSeed + call, /*overlaps=*/true});
    addCall(inputs, tally);
  }
  steps = inputLimit;
  if (!tally.decisive || tally.decisive->second.result != Comparison::Refuted)
    return std::nullopt;
  return shrink(tally.decisive->first, tally.decisive->second);
}

} // namespace plumb::semantics
