// One call of the input and then of the output, in one world.
#pragma once

#include "semantics/refinement/Differences.h"
#include "semantics/refinement/Versions.h"

namespace plumb::semantics {

struct Trial {
  /// `options` are the input's, and the output also gets twice its steps.
  /// `path` is for inputs that are variables.
  Trial(const Versions &versions, Inputs &inputs, RunState::Options options,
        uint64_t stepsOfOutput, Path *path = nullptr)
      : program(versions.programFor(inputs)),
        world(program.layout, inputs, path), input(program, world, options) {
    versions.run(input);
    if (!isComparable(input)) {
      difference.isUnjudged = ~input.caveats.undefined;
      return;
    }
    versions.run(output.emplace(
        program, world,
        RunState::Options{.input = &input,
                          .steps = stepsOfOutput + (2 * input.spent),
                          .overlapsFreely = options.overlapsFreely}));
    difference = findDifference(input, *output);
  }

  uint64_t spent() const { return input.spent + (output ? output->spent : 0); }
  /// The narrowings that hold of the whole trial.
  Narrowings narrowings() const {
    Narrowings all = input.narrowings;
    if (output)
      all.add(output->narrowings);
    return all;
  }
  /// The narrowings that may be why `difference.isUnjudged` holds.
  Narrowings assumptions() const {
    Narrowings all = input.caveats.assumptions;
    if (output)
      all.add(output->caveats.assumptions);
    return all;
  }

  Program &program;
  World world;
  Machine input;
  /// Unset if the input has shown nothing to compare.
  std::optional<Machine> output;
  Difference difference;
};

} // namespace plumb::semantics
