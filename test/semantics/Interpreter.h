// One call of a generated program's @main, in the interpreter.
#pragma once

#include "semantics/machine/Compilation.h"
#include "semantics/ops/Meanings.h"
#include "semantics/values/Solver.h"
#include "test/semantics/CompiledProgram.h"

namespace plumb::test {

/// The numbers that the tests of `same-result` would try.
inline Arguments argumentsFor(const semantics::Landmarks &landmarks,
                              uint64_t seed) {
  semantics::Inputs inputs(landmarks, {seed});
  Arguments numbers{};
  for (auto [index, number] : llvm::enumerate(numbers))
    number = static_cast<int32_t>(
        inputs.draw(index, {semantics::Scalar::Integer, 32})
            .number()
            .getSExtValue());
  return numbers;
}

class Interpreter {
public:
  enum Mode : uint8_t { OnNumbers, OnVariables, AsBytecode };

  explicit Interpreter(ModuleOp module)
      : main(module.lookupSymbol("main")),
        program(semantics::allMeanings(), pairing, module, 1) {}

  bool hasSemantics() { return program.needsOf(main).missing.empty(); }

  /// The result as a number, or else "undefined", "poison", "open" if the
  /// program allows several, or "unknown". On variables it takes the branches
  /// that the numbers would, and a float op hides its result.
  std::string call(Arguments numbers, Mode mode = OnNumbers) {
    using namespace semantics;
    bool onVariables = mode == OnVariables;
    Landmarks landmarks;
    Inputs inputs(landmarks, {.seed = Inputs::plainSeed,
                              .isCompiled = mode == AsBytecode});
    Path path;
    Lanes arguments;
    for (auto [index, number] : llvm::enumerate(numbers)) {
      arguments.push_back(
          {onVariables ? Term::variable(32, index) : Term(32, number)});
      if (onVariables)
        path.pin(arguments.back().bits, Term(32, number));
    }
    World world(program.layout, inputs, &path);
    Machine machine(program, world, {.steps = 1'000'000});
    Lanes results = machine.call(main, arguments);
    if (machine.bytecode)
      results = runBytecode(
          machine, cast<FunctionOpInterface>(main).getResultTypes(), results);
    reason = machine.reason;
    const Caveats &caveats = machine.caveats;
    if (!path.condition.isTrue() || machine.ending == Ending::NoSemantics ||
        (machine.ending == Ending::Narrowed &&
         !caveats.assumptions.has(Narrowing::Unspecified)))
      return "unknown";
    if (Term isOpen = path.evaluate(caveats.undefined | caveats.unspecified |
                                    caveats.narrowed);
        !isOpen.isFalse())
      return isOpen.isKnown() ? "undefined" : "unknown";
    Term poison = path.evaluate(results[0].poison),
         bits = path.evaluate(results[0].bits);
    if (!poison.isFalse() || !bits.isKnown())
      return poison.isTrue() ? "poison" : "unknown";
    if (bits.isOpen() || bits.has(taint::rounding) ||
        (machine.hasChosen && machine.hasRounded))
      return "open";
    return std::to_string(bits.number().getSExtValue());
  }

  static bool isNumber(StringRef outcome) {
    return llvm::isDigit(outcome.back());
  }

  std::string reason;

private:
  Operation *main;
  semantics::Pairing pairing;
  semantics::Program program;
};

} // namespace plumb::test
