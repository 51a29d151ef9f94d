#include "properties/blame/Blame.h"

#include "properties/runs/Death.h"

#include <csignal>
#include <gtest/gtest.h>

namespace plumb {
namespace {

/// The culprit, with the guilty pattern if one is named.
std::string spell(const Blame &blamed) {
  if (blamed.culprit == Culprit::Unknown)
    return "unknown";
  bool namesPattern = blamed.culprit == Culprit::Pattern && blamed.step;
  return nameOf(blamed.culprit).str() +
         (namesPattern ? " " + blamed.step->pattern : "");
}

struct Row {
  const char *situation;
  Finding finding;
  const char *culprit;
  OtherDriver other = OtherDriver::Unknown;
};

void expectBlame(std::initializer_list<Row> rows) {
  for (const Row &row : rows)
    EXPECT_EQ(spell(blame(row.finding, row.other)), row.culprit)
        << row.situation;
}

Evidence inConversion(Scene scene) { return {"pass", true, std::move(scene)}; }

Finding after(Breach breach, Finding finding) {
  finding.evidence.earlierBreach = {{"Earlier"}, std::move(breach)};
  return finding;
}

Finding inScenario(Finding finding) {
  finding.evidence.keepsRules = true;
  return finding;
}

Finding crash(DeathScene scene) {
  return {Property::Crash, Death{Death::Crash}, inConversion(std::move(scene))};
}

Finding hang(DeathScene scene) {
  return {Property::Hang, Death{Death::CpuLimit},
          inConversion(std::move(scene))};
}

Finding invalid(Scene scene) {
  return {Property::Valid, VerifierError(), inConversion(std::move(scene))};
}

Finding undominated(Provenance op) {
  return {Property::Dominance, UndominatedUse(), inConversion(std::move(op))};
}

Finding notUndone(UndoScene scene) {
  return {Property::Rollback, NotUndone(), inConversion(std::move(scene))};
}

TEST(Blame, OfADeath) {
  using enum Phase;
  StepRef mine{"Mine"}, drivers{"Drivers", {}, true};
  expectBlame({
      {"in a pattern", crash({Pattern, mine}), "pattern Mine"},
      {"in the driver's own pattern", crash({Pattern, drivers}), "driver"},
      {"in a call to the rewriter", crash({RewriterCall, mine}),
       "pattern Mine"},
      {"in the driver", crash({Driver, mine}), "driver"},
      {"in a converter", crash({Driver, mine, Callee::Converter}),
       "pattern Mine"},
      {"in a legality callback, before any pattern",
       crash({Driver, {}, Callee::Target}), "pass"},
      {"in the pass", crash({Pass}), "pass"},
      {"in the verifier, on a new op", crash({Verifier, mine}), "pattern Mine"},
      {"in the verifier, on the output", crash({Verifier}), "unknown"},
      {"among patterns that are not followed", crash({Conversion, mine}),
       "unknown"},
      {"in the driver, after a breach",
       after(ErasedTwice(), crash({Driver, mine})), "pattern Earlier"},
      {"in the driver, after an unannounced change",
       after(UnannouncedChange(), crash({Driver, mine})), "pattern Earlier"},
      {"in a scenario's pattern", inScenario(crash({Pattern, mine})), "driver"},
      {"of patterns that nest without end",
       hang({.phase = Driver, .running = mine, .depth = 5000}), "pattern Mine"},
      {"of the driver's folding", hang({.phase = Driver, .isFolding = true}),
       "driver"},
  });
}

TEST(Blame, AnAssertionInAStepMayBeABreachOfContract) {
  auto propertyOf = [](const char *assertion, Phase phase) {
    Finding death =
        classifyDeath({.waitStatus = SIGABRT,
                       .lastOutput = std::string("opt: Assertion `") +
                                     assertion + "' failed.\n"},
                      HeapFault::None, "mlir::Operation::fold");
    recognizeAssertion(death, phase);
    return death.property;
  };
  const char *nullType = "attempting to construct a TypeRange with null types";
  EXPECT_EQ(propertyOf(nullType, Phase::Pattern), Property::Contract);
  EXPECT_EQ(propertyOf(nullType, Phase::Pass), Property::Crash);
  EXPECT_EQ(propertyOf("incorrect fold result type", Phase::Folder),
            Property::Contract);
  EXPECT_EQ(propertyOf("Iteratees do not have equal length", Phase::Folder),
            Property::Contract);
  EXPECT_EQ(propertyOf("isa<To>(Val)", Phase::Folder), Property::Crash);
}

TEST(Blame, GoesToTheOrigin) {
  using enum Phase;
  StepRef mine{"Mine"};
  DeathScene handedNull{
      .phase = Pattern, .running = mine, .wasHandedNull = true};
  Finding looping = hang({Pattern, mine});
  looping.evidence.cycle = {{"Back"}, {"Forth"}};
  Finding refusal = crash({Pattern, mine});
  refusal.violation = Death{.cause = Death::Crash,
                            .lastError = "not yet implemented",
                            .isDeliberate = true};
  EXPECT_EQ(blame(refusal).culprit, Culprit::Input);
  std::get<Death>(refusal.violation).isDeliberate = false;
  EXPECT_EQ(blame(refusal).culprit, Culprit::Pattern);
  expectBlame({
      {"a pattern is handed a null that another left",
       after(UnannouncedChange{UnannouncedChange::Nulled, {}, false},
             crash(handedNull)),
       "pattern Earlier"},
      {"or one that no pattern left", crash(handedNull), "pass"},
      {"in a folder", crash({Folder, {"fold of x"}}), "pattern fold of x"},
      {"the clock stops a cycle in any of its steps", looping, "pattern Back"},
      {"the error came with a step", invalid(Origin{Origin::Step, mine}),
       "pattern Mine"},
      {"or with the pass's own code", invalid(Origin{Origin::Pass}), "pass"},
  });
}

TEST(Severity, OnlyABreachWithNoEffectIsAWarning) {
  auto of = [](Breach breach) {
    return severityOf(
        {Property::Contract, ContractBreach{{}, std::move(breach)}});
  };
  EXPECT_EQ(of(UnannouncedChange{UnannouncedChange::Created, {}, false}),
            Severity::Warning);
  EXPECT_EQ(of(FailureAfterChange()), Severity::Warning);
  EXPECT_EQ(of(UnannouncedChange{UnannouncedChange::Erased, {}, false}),
            Severity::Error);
  EXPECT_EQ(of(NoConvergence()), Severity::Error);
  EXPECT_EQ(severityOf(invalid({})), Severity::Error);
}

TEST(Blame, OfWrongIR) {
  using enum Relative;
  using enum Change;
  Clue made{Itself, Made, {"Maker"}}, fed{Itself, Fed, {"Feeder"}},
      displaced{Definition, Displaced, {"Displacer"}};
  expectBlame({
      {"who made the op goes before who fed it",
       invalid(Provenance{{fed, made}}), "pattern Maker"},
      {"an op that was only fed", invalid(Provenance{{fed}}), "pattern Feeder"},
      {"an op that no pattern touched", invalid(Provenance()), "pass"},
      {"the same, in an unreachable block",
       invalid(Provenance{.isUnreachable = true}), "driver"},
      {"an op that the pass changed afterwards",
       invalid(Provenance{.clues = {made}, .isAfterPass = true}), "pass"},
      {"a signature that no pattern followed",
       invalid(Provenance{{{Symbol, Made, {"Drivers", {}, true}}}}), "pass"},
      {"after a breach that damages the IR",
       after(ReplacedTwice(), invalid(Provenance{{made}})), "pattern Earlier"},
      {"after one that does not",
       after(UnannouncedChange(), invalid(Provenance{{made}})),
       "pattern Maker"},
      {"a definition in the wrong place", undominated({{made, displaced}}),
       "pattern Displacer"},
      {"a cast in the wrong place",
       undominated({.clues = {made}, .isCast = true}), "driver"},
  });
}

TEST(Blame, OfARollback) {
  expectBlame({
      {"after an unannounced change",
       notUndone({StepRef{"Failed"}, StepRef{"Silent"}}), "pattern Silent"},
      {"when every change was announced",
       notUndone({StepRef{"Failed"}, {}, true}), "driver"},
      {"when a change may have gone unseen", notUndone({StepRef{"Failed"}}),
       "unknown"},
  });
}

TEST(Blame, InABlackBox) {
  auto death = [](LoggedActions log) {
    return Finding{Property::Crash, Death(), inConversion(std::move(log))};
  };
  expectBlame({
      {"a death in a pattern", death({StepRef{"Mine"}}), "pattern Mine"},
      {"a death after the patterns", death({.anyPatternRan = true}), "unknown"},
      {"a death before them", death({.isInConversion = true}), "driver"},
      {"a death with no conversion", death({}), "pass"},
      {"invalid IR after a conversion",
       invalid(LoggedActions{.anyConversionRan = true}), "unknown"},
  });
}

TEST(Blame, OfAWrongResult) {
  auto wrong = [](Scene scene) {
    return Finding{Property::SameResult, WrongResult(),
                   inConversion(std::move(scene))};
  };
  expectBlame({
      {"it began with a step", wrong(Origin{Origin::Step, {"Mine"}}),
       "pattern Mine"},
      {"which only put in what an analysis gave",
       wrong(Origin{.kind = Origin::Step,
                    .step = {"Mine"},
                    .onlyAppliesAnalysis = true}),
       "pass"},
      {"in the pass's own code", wrong(Origin{Origin::Pass}), "pass"},
      {"with the casts of a conversion", wrong(Origin{Origin::Conversion}),
       "pattern"},
      {"and only on this driver", wrong(Origin{Origin::Conversion}), "driver",
       OtherDriver::WentWell},
      {"no state in between could be run", wrong({}), "unknown"},
  });
}

TEST(Blame, TheOtherDriverSettlesOnlyWhatIsInDoubt) {
  using enum OtherDriver;
  using enum Phase;
  Finding breach{Property::Contract, ContractBreach{{"Mine"}, ErasedTwice()}},
      order{Property::EraseOrder, BadErasure()};
  auto varies = [](bool onlyInCasts) {
    return Finding{Property::Deterministic,
                   OutputVaries{"a", "b", onlyInCasts}};
  };
  expectBlame({
      {"both drivers die", crash({Driver, {"Mine"}}), "pattern Mine",
       SameFault},
      {"only one dies in a call", crash({RewriterCall, {"Mine"}}), "driver",
       WentWell},
      {"a pattern's own code dies", crash({Pattern, {"Mine"}}), "pattern Mine",
       WentWell},
      {"the pass's own code dies", crash({Pass}), "pass", WentWell},
      {"a breach", breach, "pattern Mine", WentWell},
      {"both erase out of order", order, "driver", SameFault},
      {"only one varies its casts", varies(true), "driver", WentWell},
      {"only one happens to vary other ops", varies(false), "unknown",
       WentWell},
  });
}

} // namespace
} // namespace plumb
