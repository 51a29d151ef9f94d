// The meanings of ops, against compiled code and against the solver's terms.
// PLUMB_PROGRAMS sets how many programs to try.
#include "generators/programs/Programs.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "semantics/ops/Meanings.h"
#include "semantics/refinement/Inputs.h"
#include "semantics/values/Solver.h"
#include "test/support/ProgramTest.h"
#include "llvm/Support/TargetSelect.h"

namespace plumb::test {
namespace {
using namespace semantics;
using Arguments = std::array<int32_t, 3>;

/// One call of a program's @main. On variables, it takes the branches that the
/// numbers would.
class Call : public World {
public:
  Call(semantics::Program &program, ModuleOp module, Arguments numbers,
       bool onVariables, bool isOutput = false)
      : machine(program, *this, {.isOutput = isOutput, .steps = 1'000'000}) {
    Lanes arguments;
    for (auto [index, number] : llvm::enumerate(numbers)) {
      arguments.push_back(
          {onVariables ? Term::variable(32, index) : Term(32, number)});
      if (onVariables) {
        variables.push_back(arguments.back().bits.ast());
        values.push_back(Term(32, number).ast());
      }
    }
    results = machine.call(module.lookupSymbol("main"), arguments);
  }

  /// "unknown" if a float op hides it from the solver.
  std::string outcome() const {
    if (!machine.isRunning() && machine.ending > Ending::Unspecified)
      return "unknown";
    Term isOpen = Term::truth(!machine.isRunning()) | machine.undefined |
                  machine.unspecified;
    if (Term open = evaluate(isOpen); !open.isFalse())
      return open.isKnown() ? "undefined" : "unknown";
    Term poison = evaluate(results[0].poison), bits = evaluate(results[0].bits);
    if (!poison.isFalse() || !bits.isKnown())
      return poison.isTrue() ? "poison" : "unknown";
    return std::to_string(bits.number().getSExtValue());
  }

  Machine machine;

private:
  Term evaluate(const Term &term) const {
    return term.isKnown()
               ? term
               : simplify(
                     {term.width(),
                      Z3_substitute(termContext(), term.ast(), variables.size(),
                                    variables.data(), values.data())});
  }
  std::optional<bool> decide(const Term &condition) override {
    Term way = evaluate(condition);
    return way.isKnown() ? std::optional(way.isTrue()) : std::nullopt;
  }
  Term garbage(unsigned width) override { return {width, int64_t{0x5a5a5a5a}}; }
  bool callOut(Execution &, StringRef) override { return false; }

  SmallVector<Z3_ast> variables, values;
  Lanes results;
};

class Semantics : public ProgramTest {
protected:
  Semantics() {
    DialectRegistry registry;
    registerAllExtensions(registry);
    registerBuiltinDialectTranslation(registry);
    registerLLVMDialectTranslation(registry);
    context.appendDialectRegistry(registry);
    if (const char *wanted = getenv("PLUMB_PROGRAMS"))
      llvm::to_integer(wanted, programs);
  }

  void generate(uint64_t index) {
    gen::Choices choices(/*seed=*/5, index);
    text = gen::generateProgram(choices, {}, gen::Signature::Checksum);
    parse(text);
    landmarks = {};
    landmarks.addFrom(*module);
  }

  Arguments argumentsFor(uint64_t seed) {
    Inputs inputs(landmarks, seed);
    Arguments numbers{};
    for (auto [index, number] : llvm::enumerate(numbers))
      number = static_cast<int32_t>(
          inputs.draw(index, 0, {Scalar::Integer, 32}).number().getSExtValue());
    return numbers;
  }

  OwningOpRef<ModuleOp> lower() {
    OwningOpRef<ModuleOp> lowered = module->clone();
    PassManager passes(&context, ModuleOp::getOperationName(),
                       PassManager::Nesting::Implicit);
    EXPECT_TRUE(
        succeeded(parsePassPipeline(
            "func.func(lower-vector-multi-reduction,lower-vector-mask),convert-"
            "vector-to-scf{full-unroll},expand-strided-metadata,affine-expand-"
            "index-ops,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,"
            "convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts",
            passes)) &&
        succeeded(passes.run(*lowered)))
        << text;
    return lowered;
  }

  uint64_t programs = 100;
  std::string text;
  Landmarks landmarks;
  Layout layout{64};
};

TEST_F(Semantics, AgreeWithCompiledCode) {
  registerAllPasses();
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  constexpr uint64_t callsOfEach = 250;
  uint64_t compared = 0, comparedInLlvm = 0;
  for (uint64_t index = 0; index < programs; ++index) {
    generate(index);
    OwningOpRef<ModuleOp> lowered = lower();
    ExecutionEngineOptions options;
    options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
    options.enableGDBNotificationListener =
        options.enablePerfNotificationListener = false;
    auto engine =
        llvm::expectedToOptional(ExecutionEngine::create(*lowered, options));
    ASSERT_TRUE(engine) << text;
    auto *compiled = llvm::cantFail((*engine)->lookupPacked("main"));
    semantics::Program program(allMeanings(), layout);
    ASSERT_EQ(program.findMissing(module->lookupSymbol("main")),
              std::set<std::string>())
        << text;
    bool hasLlvmSemantics =
        program.findMissing(lowered->lookupSymbol("main")).empty();
    for (uint64_t seed = 0; seed < callsOfEach; ++seed) {
      Arguments numbers = argumentsFor(seed);
      Call call(program, *module, numbers, /*onVariables=*/false);
      std::string expected = call.outcome();
      ASSERT_NE(expected, "unknown") << call.machine.reason << '\n' << text;
      if (expected == "undefined" || expected == "poison" ||
          call.machine.isLoose)
        continue;
      int32_t result = 0;
      std::array<void *, 4> pointers{numbers.data(), &numbers[1], &numbers[2],
                                     &result};
      compiled(pointers.data());
      ++compared;
      std::string inLlvm = hasLlvmSemantics
                               ? Call(program, *lowered, numbers,
                                      /*onVariables=*/false, /*isOutput=*/true)
                                     .outcome()
                               : "unknown";
      comparedInLlvm += inLlvm != "unknown";
      if (expected == std::to_string(result) &&
          (inLlvm == expected || inLlvm == "unknown"))
        continue;
      ADD_FAILURE() << "program " << index << " on "
                    << testing::PrintToString(numbers) << ": " << expected
                    << ", in LLVM " << inLlvm << ", compiled " << result << '\n'
                    << text;
      break;
    }
  }
  EXPECT_GT(compared, programs * callsOfEach * 3 / 4);
  EXPECT_GT(comparedInLlvm, compared * 3 / 4);
  llvm::outs() << compared << " runs agree with compiled code, "
               << comparedInLlvm << " of them in LLVM too\n";
}

TEST_F(Semantics, TermsAgreeWithNumbers) {
  constexpr uint64_t callsOfEach = 8;
  uint64_t compared = 0;
  for (uint64_t index = 0; index < programs; ++index) {
    generate(index);
    if (index % 16 == 0)
      forgetTerms();
    semantics::Program program(allMeanings(), layout);
    for (uint64_t seed = 0; seed < callsOfEach; ++seed) {
      std::string onTerms =
          Call(program, *module, argumentsFor(seed), /*onVariables=*/true)
              .outcome();
      if (onTerms == "unknown")
        continue;
      ++compared;
      ASSERT_EQ(onTerms, Call(program, *module, argumentsFor(seed),
                              /*onVariables=*/false)
                             .outcome())
          << text;
    }
  }
  EXPECT_GT(compared, programs * callsOfEach / 2);
  llvm::outs() << compared << " runs agree on terms and on numbers\n";
}

} // namespace
} // namespace plumb::test
