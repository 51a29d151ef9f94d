// The rules in pairs/, and what no pair can show.
#include "test/semantics/Pairs.h"

#include "compat/Release.h"
#include "fuzz/worker/executor/Reader.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "properties/findings/Wording.h"
#include "properties/results/SameResult.h"
#include "semantics/ops/Meanings.h"
#include "semantics/values/Solver.h"
#include "test/semantics/CompiledProgram.h"

namespace plumb::test {
namespace {
using semantics::Term;
using testing::IsSubstring;

const semantics::Effort usualEffort{256, 150'000, 20'000'000};

class Pairs : public LoweringTest {
protected:
  Pairs() { context.loadDialect<ub::UBDialect>(); }

  OwningOpRef<ModuleOp> read(StringRef text) {
    return readModule(text, {"", /*verifies=*/true, compat::release}, context)
        .module;
  }

  /// Changes the output, so that it is compared, and not passed over as
  /// unchanged.
  void touch(ModuleOp output) {
    output.walk([&](FunctionOpInterface function) {
      if (function.getName() != "f")
        return;
      auto builder = OpBuilder::atBlockBegin(&function.front());
      ub::PoisonOp::create(builder, function.getLoc(), builder.getI1Type());
    });
  }

  ResultVerdict check(StringRef input, StringRef output,
                      semantics::Effort effort = usualEffort) {
    OwningOpRef<ModuleOp> before = read(input), after = read(output);
    if (!before || !after)
      return {};
    if (input == output)
      touch(*after);
    return checkSameResult(*before, *after, {.effort = effort});
  }

  /// A verdict in words, such as "TESTED: vscale was sampled".
  static std::string describe(const ResultVerdict &result) {
    const FunctionCounts &counts = result.counts;
    std::string text = counts.violated != 0      ? "WRONG:"
                       : !counts.skipped.empty() ? "SKIPPED:"
                       : counts.tested != 0      ? "TESTED:"
                       : counts.proved != 0      ? "PROVED:"
                                                 : "NOTHING WAS COMPARED:";
    if (result.verdict)
      for (const Violation &violation : result.verdict->violations)
        text += " " + wordingOf(violation).message.text;
    for (const Remark &remark : result.remarks)
      text += " " + remark.text;
    return text;
  }
};

TEST_F(Pairs, GetTheirVerdicts) {
  std::vector<Rule> rules = readRules();
  ASSERT_FALSE(rules.empty());
  for (const Rule &rule : rules) {
    auto has = [&](StringRef verdict) {
      return llvm::any_of(rule.outputs, [&](const Rule::Output &output) {
        return output.verdict == verdict;
      });
    };
    EXPECT_TRUE(has("WRONG") && (has("PROVED") || has("TESTED"))) << rule.name;
    for (const Rule::Output &output : rule.outputs) {
      std::optional<std::string> text = rule.textOf(output);
      std::string found =
          text ? describe(check(rule.input, *text)) : "an edit does not apply";
      if (!found.starts_with(output.verdict) ||
          !StringRef(found).contains(output.detail))
        ADD_FAILURE() << output.place << ": wanted " << output.verdict << ": "
                      << output.detail << "\n  got " << found;
    }
  }
}

TEST_F(Pairs, HoldEachOpThatHasAMeaning) {
  // The first two have no effect, and only MLIR 21 has the last.
  llvm::StringSet<> seen{"llvm.intr.dbg.value", "llvm.intr.dbg.declare",
                         "vector.splat"};
  for (const Rule &rule : readRules())
    for (const Rule::Output &output : rule.outputs)
      for (const std::string &text :
           {rule.input, rule.textOf(output).value_or("")})
        if (OwningOpRef<ModuleOp> parsed = read(text))
          parsed->walk([&](Operation *op) {
            StringRef name = op->getName().getStringRef();
            seen.insert(
                semantics::allMeanings().contains(name)
                    ? name.str()
                    : (op->getName().getDialectNamespace() + ".*").str());
          });
  for (StringRef name : semantics::allMeanings().keys())
    EXPECT_TRUE(seen.contains(name)) << name.str();
}

/// The inherent attributes and the properties of an op that its meaning does
/// not mention.
std::string findUntreated(RegisteredOperationName op,
                          const semantics::Meaning &meaning) {
  std::set<std::string> names;
  for (StringAttr name : op.getAttributeNames())
    names.insert(name.str());
  if (DictionaryAttr properties = semantics::defaultPropertiesOf(op))
    for (NamedAttribute property : properties)
      names.insert(property.getName().str());
  std::erase_if(names, [&](const std::string &name) {
    return meaning.attributes.contains(name) || name == "operandSegmentSizes";
  });
  return llvm::join(names, " ");
}

TEST_F(Pairs, EachAttributeIsConsumedTrustedOrRefused) {
  context.loadAllAvailableDialects();
  const semantics::Meanings &meanings = semantics::allMeanings();
  for (const auto &entry : meanings) {
    auto op = RegisteredOperationName::lookup(entry.getKey(), &context);
    if (entry.getKey() == "vector.splat" || entry.getKey() == "linalg.*")
      continue;
    ASSERT_TRUE(op) << entry.getKey().str();
    EXPECT_EQ(findUntreated(*op, entry.getValue()), "") << entry.getKey().str();
  }
  for (RegisteredOperationName op :
       context.getRegisteredOperationsByDialect("linalg"))
    if (!meanings.contains(op.getStringRef()) &&
        !op.getStringRef().contains("winograd"))
      EXPECT_EQ(findUntreated(op, meanings.at("linalg.*")), "")
          << op.getStringRef().str();
  EXPECT_EQ(findUntreated(
                *RegisteredOperationName::lookup("arith.truncf", &context), {}),
            "fastmath roundingmode");
  EXPECT_EQ(
      findUntreated(*RegisteredOperationName::lookup("llvm.add", &context), {}),
      "overflowFlags");
}

constexpr StringRef distributed =
                        R"(func.func @f(%a: i6, %b: i6, %c: i6) -> i6 {
  %s = arith.addi %b, %c : i6
  %t = arith.xori %a, %c : i6
  %r = arith.muli %s, %s : i6
  return %r : i6 })",
                    expanded = R"(func.func @f(%a: i6, %b: i6, %c: i6) -> i6 {
  %either = arith.ori %b, %c : i6
  %both = arith.andi %b, %c : i6
  %s = arith.addi %either, %both : i6
  %r = arith.muli %s, %s : i6
  return %r : i6 })";

TEST_F(Pairs, AProofNeedsTheSolverAndItsSteps) {
  EXPECT_EQ(describe(check(distributed, expanded)), "PROVED:");
  EXPECT_PRED_FORMAT2(
      IsSubstring, "the solver was not asked",
      describe(check(distributed, expanded, {256, 150'000, 0})));
  EXPECT_PRED_FORMAT2(
      IsSubstring, "the solver reached its limit",
      describe(check(distributed, expanded, {256, 150'000, 50})));
}

TEST_F(Pairs, AnErrorOfTheSolverIsNoAnswer) {
  // Z3 refuses to add these, and gives a null term, which must not read as 0.
  auto breakSolver = [] {
    return Term::variable(8, 1) + Term::variable(16, 2);
  };
  EXPECT_EQ(semantics::solve(~isZero(breakSolver()), {}, 1000).kind,
            semantics::Solution::Error);
  EXPECT_PRED_FORMAT2(IsSubstring,
                      "SKIPPED: @f was skipped: the solver reported an error",
                      describe(check(distributed, expanded,
                                     {256, 150'000, 20'000'000, breakSolver})));
  EXPECT_EQ(describe(check(distributed, expanded)), "PROVED:");
}

TEST_F(Pairs, AnInputThatIsNeverDefinedProvesNothing) {
  EXPECT_PRED_FORMAT2(IsSubstring, "no call was found",
                      describe(check("func.func @f() { ub.unreachable }",
                                     "func.func @f() { return }")));
}

std::string function(StringRef head, int value, StringRef more = "") {
  return ("func.func " + head + "() -> i8 { " + more +
          "\n%r = arith.constant " + Twine(value) + " : i8\nreturn %r : i8 }\n")
      .str();
}

TEST_F(Pairs, NothingThatHasChangedIsPassedOver) {
  auto skips = [&](StringRef reason, const std::string &input,
                   const std::string &output) {
    std::string found = describe(check(input, output));
    EXPECT_TRUE(found.starts_with("SKIPPED") &&
                StringRef(found).contains(reason))
        << found;
  };
  skips("is gone", function("@a", 1), function("@b", 2));
  skips("is gone", function("private @a", 1), function("private @b", 2));
  skips("outside of any function", "%0 = arith.constant 1 : i8",
        "%0 = arith.constant 2 : i8");
  auto circuit = [](StringRef gate) {
    return (R"("hw.module"() <{sym_name = "m"}> ({ ")" + gate +
            R"("() : () -> () }) : () -> ())")
        .str();
  };
  skips("hw.module", circuit("hw.one"), circuit("hw.other"));
  std::string caller = function(
      "@f", 0, R"("my.op"() : () -> () %x = func.call @g() : () -> i8)");
  skips("callers do not make", caller + function("private @g", 1),
        caller + function("private @g", 2));
  EXPECT_EQ(describe(check(function("private @dead", 1) + function("@g", 1),
                           function("@g", 1))),
            "NOTHING WAS COMPARED:");
}

TEST_F(Pairs, PrivateFunctionsThatOnlyCallEachOtherAreCompared) {
  auto both = [](int value) {
    return function("private @a", value) +
           function("private @b", 0,
                    "%no = arith.constant false\nscf.if %no { %x = func.call "
                    "@c() : () -> i8 }") +
           function("private @c", value, "%x = func.call @b() : () -> i8");
  };
  FunctionCounts counts = check(both(1), both(2)).counts;
  EXPECT_EQ(counts.violated, 2U);
  EXPECT_EQ(counts.proved, 1U);
}

} // namespace
} // namespace plumb::test
