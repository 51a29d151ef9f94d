#include "generators/mutate/Mutator.h"

#include "generators/mutate/Mutation.h"
#include "generators/programs/Programs.h"
#include "test/support/ProgramTest.h"

namespace plumb::test {
namespace {
using namespace mutate;

constexpr llvm::StringLiteral seed = R"(
  func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
    %k = arith.constant 5 : i32
    %s = arith.addi %a, %k : i32
    %r = scf.if %c -> i32 {
      scf.yield %s : i32
    } else {
      scf.yield %b : i32
    }
    cf.br ^one(%r : i32)
  ^one(%x: i32):
    cf.br ^two
  ^two:
    return %x : i32
  })";

class Mutator : public ProgramTest {
protected:
  /// Whether `mutation` soon gives a valid mutant with all of `texts` and none
  /// of `without`.
  bool reaches(bool (*mutation)(Subject &), ArrayRef<StringRef> texts,
               StringRef without = "<nothing>") {
    ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
    for (uint64_t index = 0; index < 1500; ++index) {
      parse(input);
      gen::Choices choices(/*seed=*/1, index);
      Subject subject(*module, nullptr, choices);
      if (!mutation(subject) || failed(verify(*module)))
        continue;
      std::string mutant = print();
      auto has = [&](StringRef text) {
        return StringRef(mutant).contains(text);
      };
      if (llvm::all_of(texts, has) && !has(without))
        return true;
    }
    return false;
  }

  StringRef input = seed;
};

TEST_F(Mutator, ATypeCarriesThroughAllThatMustAgree) {
  EXPECT_TRUE(reaches(retypeEverything, {"-> i16", "constant 5 : i16"}, "i32"));
  EXPECT_TRUE(reaches(retypeEverything, {"dense<5> : tensor<"}, "cast"));
  EXPECT_TRUE(reaches(retypeOps, {"dense<5> : vector<", "cast"}));
  EXPECT_TRUE(reaches(retypeEverything, {"-> tuple<"}));
}

TEST_F(Mutator, VariesTheParametersOfADialectsType) {
  input = "func.func @f(%p: !llvm.ptr<5>, %a: !llvm.array<7 x i32>) -> "
          "(!llvm.ptr<5>, !llvm.array<7 x i32>) { return %p, %a : "
          "!llvm.ptr<5>, !llvm.array<7 x i32> }";
  EXPECT_TRUE(reaches(retypeEverything, {"!llvm.ptr<3>"}));
  EXPECT_TRUE(reaches(retypeEverything, {"!llvm.array<0 x i32>"}));
}

TEST_F(Mutator, ChangesTheStructure) {
  EXPECT_TRUE(reaches(addUnreachableBlock, {"no predecessors", "2 preds"}));
  EXPECT_TRUE(reaches(splitBlock, {"^bb3"}, "unknown"));
  EXPECT_TRUE(reaches(reorderBlocks, {"cf.br ^bb2(%"}));
  EXPECT_TRUE(reaches(addArgument, {": i32, i32)\n  ^bb1"}));
  EXPECT_TRUE(reaches(addResult, {":2 = scf.if"}));
  EXPECT_TRUE(reaches(wrapInUnknownRegion, {"builtin.module"}));
  EXPECT_TRUE(reaches(wrapInKnownRegion, {"      %4 = scf.if"}));
}

TEST_F(Mutator, ChangesOps) {
  EXPECT_TRUE(reaches(addUnknownProducer, {"= \"unknown.op\"()"}));
  EXPECT_TRUE(reaches(addUnknownUser, {"\"unknown.op\"(%"}));
  EXPECT_TRUE(reaches(rewireOperand, {"addi %arg2"}));
  EXPECT_TRUE(reaches(duplicateOp, {"%1 = arith.addi"}));
  EXPECT_TRUE(reaches(mutate::dropOp, {"scf.if"}, "addi"));
  EXPECT_TRUE(reaches(spliceOp, {"%c5_i32_0"}));
  EXPECT_TRUE(reaches(renameOp, {"arith.muli"}));
  EXPECT_TRUE(reaches(varyAttribute, {"constant -1"}));
}

TEST_F(Mutator, GivesOpsWhatFoldersGetWrong) {
  EXPECT_TRUE(reaches(feedPoison, {"ub.poison : i32"}));
  EXPECT_TRUE(reaches(feedBoundary, {"constant -2147483648"}));
  input = R"(
    func.func @f(%a: i32) -> i32 {
      %r = scf.execute_region -> i32 {
        %s = arith.muli %a, %a : i32
        scf.yield %s : i32
      }
      return %r : i32
    })";
  EXPECT_TRUE(reaches(emptyRegion, {"execute_region"}, "muli"));
}

TEST_F(Mutator, MostMutantsVerify) {
  constexpr unsigned count = 400;
  unsigned valid = 0;
  for (uint64_t index = 0; index < count; ++index) {
    gen::Choices choices(/*seed=*/3, index);
    parse(gen::generateProgram(choices));
    OwningOpRef<ModuleOp> donor = std::move(module);
    parse(gen::generateProgram(choices));
    if (mutate::mutate(*module, *donor, choices)) {
      ++valid;
      ASSERT_TRUE(succeeded(verify(*module)));
    }
  }
  EXPECT_GT(valid, count / 2);
}

} // namespace
} // namespace plumb::test
