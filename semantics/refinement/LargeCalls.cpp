#include "semantics/refinement/LargeCalls.h"

namespace plumb::semantics {

/// The input need not run if the output cannot.
static bool canCompile(const Versions &versions, Inputs inputs) {
  Program &program = versions.programFor(inputs);
  World world(program.layout, inputs);
  RunState::Options options{.steps = Tester::stepsToCompile,
                            .onlyCompiles = true};
  Machine input(program, world, options);
  versions.run(input);
  if (input.ending != Ending::Cut)
    return false;
  options.input = &input;
  Machine output(program, world, options);
  versions.run(output);
  return output.ending == Ending::Cut;
}

std::optional<Comparison> testAsBytecode(const Versions &versions,
                                         const Effort &effort) {
  // A few seconds.
  constexpr uint64_t enoughSteps = 600'000'000;
  if (!isa<FunctionOpInterface>(versions.before) ||
      versions.programs.at().pairing.target.tolerance)
    return std::nullopt;
  Tester tester(versions);
  std::optional<Comparison> held;
  for (uint64_t seed : Inputs::compiledSeeds) {
    Inputs inputs(tester.landmarks, {.seed = seed, .isCompiled = true});
    if (tester.stepsOfBytecode > enoughSteps || !canCompile(versions, inputs))
      break;
    if (effort.willTakeLong)
      effort.willTakeLong();
    Comparison found = tester.tryCall(inputs);
    if (found.result == Comparison::Refuted)
      return tester.shrink(std::move(inputs), std::move(found));
    if (found.result != Comparison::Tested)
      continue;
    found.narrowings.add(Narrowing::FewCalls);
    found.narrowings.add(held.value_or(found).narrowings);
    held = found;
  }
  forgetTerms();
  return held;
}

} // namespace plumb::semantics
