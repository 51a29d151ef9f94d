// The meanings of ops, against compiled code and against the solver's terms.
// PLUMB_PROGRAMS sets how many programs to try.
#include "generators/programs/Programs.h"
#include "mlir/Parser/Parser.h"
#include "test/semantics/Interpreter.h"

namespace plumb::test {
namespace {

class Semantics : public LoweringTest {
protected:
  void generate(uint64_t index, bool onTensors = false) {
    gen::Choices choices(/*seed=*/5, index);
    text = (onTensors ? gen::generateTensorProgram : gen::generateProgram)(
        choices, {.transform = false}, gen::Signature::Checksum);
    parse(text);
    landmarks = {};
    landmarks.addFrom(*module);
  }

  /// A program keeps its divisors, shifts and indices in range, so only these
  /// can give it poison, and through that undefined behaviour.
  bool hasSourceOfPoison() const {
    return llvm::any_of(
        std::array{"overflow<", "exact", "nnan", "ninf", "<fast>", "poison",
                   "fpto"},
        [&](StringRef word) { return StringRef(text).contains(word); });
  }

  uint64_t programs = countFrom("PLUMB_PROGRAMS", 100);
  std::string text;
  semantics::Landmarks landmarks;
};

TEST_F(Semantics, AgreeWithCompiledCode) {
  constexpr uint64_t callsOfEach = 250;
  uint64_t compared = 0, comparedInLlvm = 0;
  for (uint64_t index = 0; index < programs; ++index) {
    generate(index);
    CompiledProgram compiled(*module);
    ASSERT_TRUE(compiled) << text;
    Interpreter original(*module), lowered(*compiled.lowered);
    ASSERT_TRUE(original.hasSemantics()) << text;
    for (uint64_t seed = 0; seed < callsOfEach; ++seed) {
      Arguments numbers = argumentsFor(landmarks, seed);
      std::string expected = original.call(numbers);
      ASSERT_NE(expected, "unknown") << original.reason << '\n' << text;
      if (!Interpreter::isNumber(expected))
        continue;
      ++compared;
      std::string result = std::to_string(compiled(numbers)),
                  inLlvm = lowered.hasSemantics() ? lowered.call(numbers)
                                                  : "unknown";
      comparedInLlvm += Interpreter::isNumber(inLlvm);
      if (expected == result &&
          llvm::is_contained(
              {expected, std::string("unknown"), std::string("open")}, inLlvm))
        continue;
      ADD_FAILURE() << "program " << index << " on "
                    << testing::PrintToString(numbers) << ": " << expected
                    << ", in LLVM " << inLlvm << ' ' << lowered.reason
                    << ", compiled " << result << '\n'
                    << text;
      break;
    }
  }
  EXPECT_GT(compared, programs * callsOfEach * 3 / 4);
  EXPECT_GT(comparedInLlvm, compared * 3 / 4);
  llvm::outs() << compared << " runs agree with compiled code, "
               << comparedInLlvm << " of them in LLVM too\n";
}

TEST_F(Semantics, AreGivenValidProgramsOnTensors) {
  for (uint64_t index = 0; index < 20 * programs; ++index) {
    gen::Choices choices(/*seed=*/6, index);
    text = gen::generateTensorProgram(choices);
    ASSERT_TRUE(parseSourceString<ModuleOp>(text, &context)) << text;
  }
}

// A disagreement is a fault of a meaning, or of one of MLIR's lowerings.
TEST_F(Semantics, OfTensorsAgreeWithCompiledCode) {
  constexpr uint64_t callsOfEach = 12;
  uint64_t compared = 0;
  for (uint64_t index = 0; index < programs; ++index) {
    generate(index, /*onTensors=*/true);
    CompiledProgram compiled(*module);
    Interpreter original(*module);
    ASSERT_TRUE(original.hasSemantics()) << text;
    for (uint64_t seed = 0; compiled && seed < callsOfEach; ++seed) {
      Arguments numbers = argumentsFor(landmarks, seed);
      std::string expected = original.call(numbers);
      if (!Interpreter::isNumber(expected))
        continue;
      ++compared;
      if (std::string result = std::to_string(compiled(numbers));
          result != expected) {
        ADD_FAILURE() << "program " << index << " on "
                      << testing::PrintToString(numbers) << ": " << expected
                      << ", compiled " << result << '\n'
                      << text;
        break;
      }
    }
  }
  EXPECT_GT(compared, programs * callsOfEach * 2 / 3);
  llvm::outs() << compared << " runs on tensors agree with compiled code\n";
}

TEST_F(Semantics, BytecodeAgreesWithTheInterpreter) {
  uint64_t calls = 0, compared = 0;
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  auto compare = [&](StringRef stage) {
    Interpreter interpreter(*module);
    for (uint64_t seed = 0; seed < 4 && interpreter.hasSemantics();
         ++seed, ++calls) {
      Arguments numbers = argumentsFor(landmarks, seed);
      std::string quick = interpreter.call(numbers, Interpreter::AsBytecode),
                  slow = interpreter.call(numbers);
      if (quick == "unknown" || quick == "open" || !Interpreter::isNumber(slow))
        continue;
      ++compared;
      ASSERT_EQ(quick, slow) << "after " << stage.str() << '\n' << text;
    }
    semantics::forgetTerms();
  };
  for (uint64_t index = 0; index < programs; ++index) {
    generate(index);
    compare("no pass");
    generate(index, /*onTensors=*/true);
    compare("no pass");

    for (StringRef stage :
         {"func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith{include-"
          "apply-rescale},tosa-to-tensor)",
          "convert-elementwise-to-linalg,one-shot-bufferize{allow-return-"
          "allocs-from-loops}",
          index % 2 == 0 ? "convert-linalg-to-parallel-loops"
                         : "convert-linalg-to-affine-loops",
          "func.func(affine-loop-tile{tile-size=2},scf-parallel-loop-tiling{"
          "parallel-loop-tile-sizes=2,3})"}) {
      PassManager passes(&context, ModuleOp::getOperationName(),
                         PassManager::Nesting::Implicit);
      if (failed(parsePassPipeline(stage, passes)) ||
          failed(passes.run(*module)))
        break;
      compare(stage);
    }
  }
  EXPECT_GT(compared, calls * 2 / 3);
  llvm::outs() << compared << " of " << calls
               << " runs agree as bytecode and in the interpreter\n";
}

// Any output refines an input that is undefined, so this would hide every
// fault.
TEST_F(Semantics, CallNothingUndefinedThatIsDefinedByConstruction) {
  constexpr uint64_t callsOfEach = 100;
  uint64_t calls = 0;
  for (uint64_t index = 0; index < 4 * programs; ++index) {
    generate(index);
    Interpreter interpreter(*module);
    for (uint64_t seed = 0; seed < callsOfEach && !hasSourceOfPoison();
         ++seed, ++calls) {
      Arguments numbers = argumentsFor(landmarks, seed);
      std::string outcome = interpreter.call(numbers);
      ASSERT_TRUE(Interpreter::isNumber(outcome) || outcome == "open")
          << outcome << ' ' << interpreter.reason << " on "
          << testing::PrintToString(numbers) << '\n'
          << text;
    }
  }
  EXPECT_GT(calls, programs * callsOfEach);
  llvm::outs() << calls << " runs are defined, as they are meant to be\n";
}

TEST_F(Semantics, AProductWithAConstantOverflowsOnTermsAsOnNumbers) {
  using semantics::Term;
  for (unsigned width : {1, 2, 4})
    for (int64_t a = 0; a < 1 << width; ++a)
      for (int64_t b = 0; b < 1 << width; ++b)
        for (bool isSigned : {false, true}) {
          Term x = Term::variable(width, 0), first(width, a), second(width, b);
          EXPECT_EQ(
              simplify(substitute(mulOverflows(x, second, isSigned), x, first))
                  .isTrue(),
              mulOverflows(first, second, isSigned).isTrue())
              << a << " times " << b << " in " << width << " bits";
        }
}

TEST_F(Semantics, TermsAgreeWithNumbers) {
  constexpr uint64_t callsOfEach = 8;
  uint64_t compared = 0;
  for (uint64_t index = 0; index < programs; ++index) {
    generate(index);
    if (index % 16 == 0)
      semantics::forgetTerms();
    Interpreter interpreter(*module);
    for (uint64_t seed = 0; seed < callsOfEach; ++seed) {
      Arguments numbers = argumentsFor(landmarks, seed);
      std::string onTerms = interpreter.call(numbers, Interpreter::OnVariables),
                  onNumbers = interpreter.call(numbers);
      if (onTerms == "unknown" || onTerms == "open" || onNumbers == "open")
        continue;
      ++compared;
      ASSERT_EQ(onTerms, onNumbers) << text;
    }
  }
  EXPECT_EQ(semantics::takeSolverError(), "");
  EXPECT_GT(compared, programs * callsOfEach / 2);
  llvm::outs() << compared << " runs agree on terms and on numbers\n";
}

} // namespace
} // namespace plumb::test
