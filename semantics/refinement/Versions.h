// A function or a global before and after a pipeline, and how to run either.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

/// The two modules, ready to run under any `vscale`.
class Programs {
public:
  /// `module` gives the data layout.
  Programs(const Meanings &meanings, const Pairing &pairing, Operation *module)
      : meanings(meanings), pairing(pairing), module(module) {}

  Program &at(int64_t vscale = 1) {
    return programs.try_emplace(vscale, meanings, pairing, module, vscale)
        .first->second;
  }

private:
  const Meanings &meanings;
  const Pairing &pairing;
  Operation *module;
  std::map<int64_t, Program> programs;
};

struct Versions {
  Programs &programs;
  Operation *before, *after;
  /// Passes have brought some of its ops to others that have a meaning.
  bool wasLowered = false;

  /// Whether the output's arguments and results can stand for the input's.
  bool haveFittingSignatures() const;
  /// With the `vscale` of these inputs, if that matters and no value gets too
  /// large by it.
  Program &programFor(const Inputs &inputs) const;

  /// Runs the input, or the output if the machine is for that, to its end.
  void run(Machine &machine) const;
  /// The arguments of the call, as an event of a machine that has not run.
  Event showArguments(Machine &machine) const;
  /// A function with registers is called several times in a row.
  unsigned countCycles() const;

  /// What each call of the two functions needs to know of their signatures.
  struct Ports;
  const Ports &ports() const;
  mutable std::shared_ptr<const Ports> knownPorts = nullptr;
};

} // namespace plumb::semantics
