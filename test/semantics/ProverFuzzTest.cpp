// Fuzzes the prover. It changes what a program means at random, asks for a
// verdict, and runs whatever is proved on many more calls: compiled, and in the
// interpreter under other sizes, `vscale`s and overlaps.
//
// PLUMB_PAIRS_TO_FUZZ sets how many pairs each test tries, and PLUMB_SEED
// which.
#include "generators/programs/Programs.h"
#include "properties/findings/Wording.h"
#include "properties/results/SameResult.h"
#include "test/semantics/Interpreter.h"
#include "test/semantics/MeaningMutations.h"
#include "test/semantics/Pairs.h"

namespace plumb::test {
namespace {

class ProverFuzz : public LoweringTest {
protected:
  ProverFuzz() {
    context.loadAllAvailableDialects();
    context.getDiagEngine().registerHandler([](Diagnostic &) {});
  }

  static std::string textOf(ModuleOp module) {
    std::string text;
    llvm::raw_string_ostream(text) << *module;
    return text;
  }

  /// Null if no valid one was found that differs.
  OwningOpRef<ModuleOp> mutate(gen::Choices &choices) {
    for (unsigned tries = 0; tries < 40; ++tries) {
      OwningOpRef<ModuleOp> mutant = module->clone();
      for (unsigned count = 1 + choices.streak(25); count > 0; --count)
        mutateMeaning(*mutant, choices);
      if (succeeded(verify(*mutant)) &&
          !OperationEquivalence::isEquivalentTo(
              *module, *mutant, OperationEquivalence::IgnoreLocations))
        return mutant;
    }
    return nullptr;
  }

  /// Few tests, so that it is the solver that has to find what differs.
  bool isProved(ModuleOp mutant) {
    FunctionCounts found =
        checkSameResult(*module, mutant, {{2, 2'000, 300'000}}).counts;
    ++pairs;
    EXPECT_FALSE(found.skipped.contains(reasonOf(Skip::SolverError).str()))
        << textOf(mutant);
    bool holds = found.proved != 0 && found.tested + found.violated == 0 &&
                 found.skipped.empty();
    proved += holds;
    wrong += found.violated != 0;
    return holds;
  }

  /// Empty unless one of many more calls is wrong.
  std::string refuteInInterpreter(ModuleOp mutant) {
    ResultOptions options{
        {.calls = 200, .steps = 100'000, .solverSteps = 0, .firstSeed = 1000}};
    for (uint64_t call = 0; call <= 8; ++call) {
      if (std::optional<Verdict> verdict =
              checkSameResult(*module, mutant, options).verdict;
          verdict && verdict->isViolated())
        return wordingOf(verdict->violations.front()).message.text;
      options.stimulus = {call, /*overlaps=*/true};
    }
    return "";
  }

  /// Empty unless the compiled versions differ on a call that the input
  /// defines.
  std::string refuteCompiled(const CompiledProgram &input, ModuleOp mutant) {
    CompiledProgram output(mutant);
    if (!output)
      return "";
    ++compiled;
    for (Arguments numbers : definedCalls)
      if (input(numbers) != output(numbers))
        return "compiled code differs on " + testing::PrintToString(numbers);
    return "";
  }

  void findDefinedCalls() {
    semantics::Landmarks landmarks;
    landmarks.addFrom(*module);
    Interpreter interpreter(*module);
    definedCalls.clear();
    for (uint64_t call = 0; call < 500; ++call)
      if (Arguments numbers = argumentsFor(landmarks, 2000 + call);
          Interpreter::isNumber(interpreter.call(numbers)))
        definedCalls.push_back(numbers);
  }

  void fuzzMutants(gen::Choices &choices, const CompiledProgram *input) {
    constexpr unsigned mutantsOfEach = 10;
    for (unsigned count = 0; count < mutantsOfEach; ++count) {
      OwningOpRef<ModuleOp> mutant = mutate(choices);
      if (!mutant || !isProved(*mutant))
        continue;
      std::string fault = refuteInInterpreter(*mutant);
      if (fault.empty() && input)
        fault = refuteCompiled(*input, *mutant);
      EXPECT_EQ(fault, "") << "this was proved:\n"
                           << textOf(*module) << "\nto\n"
                           << textOf(*mutant);
    }
  }

  void TearDown() override {
    llvm::outs() << pairs << " pairs: " << proved << " proved, " << compiled
                 << " of them compiled; " << wrong << " wrong\n";
  }

  uint64_t wanted = countFrom("PLUMB_PAIRS_TO_FUZZ", 400),
           seed = countFrom("PLUMB_SEED", 1);
  uint64_t pairs = 0, proved = 0, compiled = 0, wrong = 0;
  std::vector<Arguments> definedCalls;
};

TEST_F(ProverFuzz, OnGeneratedPrograms) {
  for (uint64_t index = 0; pairs < wanted; ++index) {
    gen::Choices choices(seed, index);
    parse(gen::generateProgram(choices, {}, gen::Signature::Checksum));
    CompiledProgram input(*module);
    ASSERT_TRUE(input) << print();
    findDefinedCalls();
    fuzzMutants(choices, &input);
  }
  EXPECT_GT(compiled, pairs / 10);
  EXPECT_GT(wrong, pairs / 10);
}

// The pairs have what generated programs lack: pointers, declarations, globals,
// dynamic sizes and scalable vectors.
TEST_F(ProverFuzz, OnThePairs) {
  std::vector<Rule> rules = readRules();
  for (uint64_t index = 0; pairs < wanted; ++index) {
    gen::Choices choices(seed, index);
    const Rule &rule = rules[choices.below(rules.size())];
    parse(choices.chance(50) ? rule.input
                             : *rule.textOf(choices.pick(rule.outputs)));
    fuzzMutants(choices, nullptr);
  }
  EXPECT_GT(proved, pairs / 10);
  EXPECT_GT(wrong, pairs / 10);
}

TEST_F(ProverFuzz, WouldSeeAFalseProof) {
  auto program = [](StringRef op) {
    return ("func.func @main(%a: i32, %b: i32, %c: i32) -> i32 { %r = arith." +
            op + " %a, %b : i32\nreturn %r : i32 }")
        .str();
  };
  parse(program("minui"));
  OwningOpRef<ModuleOp> other = std::move(module);
  parse(program("minsi"));
  findDefinedCalls();
  EXPECT_NE(refuteInInterpreter(*other), "");
  EXPECT_NE(refuteCompiled(CompiledProgram(*module), *other), "");
}

} // namespace
} // namespace plumb::test
