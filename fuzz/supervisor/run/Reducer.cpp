#include "fuzz/supervisor/run/Reducer.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/Worker.h"

namespace plumb {
namespace {

class Reducer {
public:
  /// Whether the outcome has what is to be kept.
  using Goal = function_ref<bool(const Outcome &)>;

  Reducer(const Tool &tool, Driver driver, std::optional<Property> property,
          Goal goal, ReductionLimits limits)
      : property(property), goal(goal), limits(limits),

        tester(tool, driver), reference(tool, Driver::Stock),
        editor(tool, Driver::Stock) {
    tester.compareThoroughly();
  }

  void omitOrigins() { tester.omitOrigins(); }

  std::optional<Reduction> run(Case start) {
    if (property == Property::Deterministic)
      start.conditions.repeats = repeatsToBeSure;
    if (property != Property::SameResult && start.conditions.sameResult)
      start.conditions.sameResult = start.choosesSameResult = false;
    bool isHang = property == Property::Hang;
    shortestLimit = isHang ? std::min(start.isGeneratedScenario() ? 0.02 : 0.1,
                                      limits.timeout)
                           : limits.timeout;
    cpuLimit = shortestLimit;
    if (tester.driver == Driver::Stock)
      start.conditions.engineOptions.clear();
    // A large case takes a while to come to its hang, and to show its cycle.
    while (!keepIfFaulty(start))
      if (std::exchange(cpuLimit, std::min(3 * cpuLimit, limits.timeout)) >=
          limits.timeout)
        return std::nullopt;
    secondsToConfirm = clock.seconds() + (isHang ? limits.timeout : 0);
    if (!isHang)
      cpuLimit = std::min(0.1 + (3 * clock.seconds()), limits.timeout);
    uint64_t opsBefore = shrink(UINT64_MAX).ops;
    for (Candidate &each : accepted)
      each.ops = opsBefore;

    simplifyConditions();
    // Fewer passes make each try quicker, and less IR may need fewer passes.
    dropFlags();
    while (shrinkIR() && dropFlags())
      continue;
    simplifyConditions();
    if (!editor.can().isOurRelease)
      printInCustomSyntax();

    // The short limit may have taken a slow case for a hang, and a damaged
    // worker a good case for a bad one. Go back in growing steps until it
    // holds.
    for (size_t back = 1;; back *= 2) {
      const Candidate &best =
          accepted[accepted.size() - std::min(back, accepted.size())];
      tester.refresh();
      Outcome outcome = test(best.testCase, limits.timeout);
      if (outcome.skip && mustStop() && back == 1 && !isHang)
        outcome = std::move(lastOutcome);
      if (goal(outcome))
        return Reduction{best.testCase, std::move(outcome),
                         best.ops,      opsBefore,
                         tries,         back == 1 && !ranOutOfTime};
      if (back >= accepted.size() || mustStop())
        return std::nullopt;
    }
  }

private:
  struct Candidate {
    Case testCase;
    uint64_t ops;
  };

  const Case &best() const { return accepted.back().testCase; }

  bool isOutOfTime() {
    return ranOutOfTime |= wasInterrupted() ||
                           clock.seconds() > limits.seconds ||
                           secondsLeft() < secondsToConfirm;
  }

  Outcome test(const Case &testCase, double seconds) {
    ++tries;
    // A real pass may behave differently in a process that has run it before.
    if (!testCase.isGenerated())
      tester.refresh();
    bool needsBoth = property == Property::DriversAgree;
    Outcome outcome = tester.run(testCase, seconds, needsBoth);
    if (needsBoth && tester.driver == Driver::Plumb)
      compareDrivers(outcome, reference.run(testCase, seconds, needsBoth));
    return outcome;
  }

  bool keepIfFaulty(Case testCase) {
    Outcome outcome = test(testCase, cpuLimit);
    if (!goal(outcome))
      return false;
    lastOutcome = std::move(outcome);
    accepted.push_back(
        {std::move(testCase), accepted.empty() ? 0 : accepted.back().ops});
    return true;
  }

  /// The cases of a black box are edited in the generic form.
  void printInCustomSyntax() {
    Case plain = best(), reprinted = best();
    plain.flags = flagsForReading(plain.flags);
    plain.flags.insert(plain.flags.end(), {"--mlir-print-op-generic=false",
                                           "--mlir-print-debuginfo=false"});
    reprinted.text = "\n" + tester.transform(plain, limits.timeout);
    keepIfFaulty(std::move(reprinted));
  }

  ShrinkReply shrink(uint64_t edit) {
    return editor.shrink(best(), edit, limits.timeout);
  }

  /// Makes `edit` to the best case so far, and keeps it if the fault stays.
  bool attempt(function_ref<void(Case &)> edit) {
    Case candidate = best();
    edit(candidate);
    return !isOutOfTime() && keepIfFaulty(std::move(candidate));
  }

  void simplifyConditions() {
    auto reset = [&](auto Conditions::*field) {
      if (best().conditions.*field != Conditions().*field)
        attempt([&](Case &edited) {
          edited.conditions.*field = Conditions().*field;
        });
    };
    reset(&Conditions::repeats);
    reset(&Conditions::acrossModes);
    reset(&Conditions::engineOptions);
    reset(&Conditions::bare);
    reset(&Conditions::rollback);
  }

  bool dropFlags() {
    size_t before = accepted.size();
    // A scenario has one pass, and each try would start a new tool.
    while (!best().isGeneratedScenario() &&
           llvm::any_of(shorterFlags(best().flags), [&](const Flags &flags) {
             return attempt([&](Case &edited) { edited.flags = flags; });
           }))
      continue;
    return accepted.size() != before;
  }

  /// Each try that keeps a hang takes the whole limit.
  void shortenLimit() {
    if (cpuLimit <= shortestLimit || 2 * accepted.back().ops > opsAtLimit)
      return;
    opsAtLimit = accepted.back().ops;
    if (double shorter = std::max(cpuLimit / 3, shortestLimit);
        goal(test(best(), shorter)))
      cpuLimit = shorter;
  }

  /// A black box takes hardly longer for several tries than for one, unless
  /// they kill it.
  std::deque<ShrinkReply> makeEdits(uint64_t edit) {
    constexpr size_t mostAhead = 12;
    std::deque<ShrinkReply> made{shrink(edit)};
    if (tester.can().casesAtOnce == 1 || property != Property::SameResult)
      return made;
    std::vector<Case> cases;
    while (made.back().text && cases.size() < mostAhead) {
      cases.emplace_back(best()).text = "\n" + *made.back().text;
      edit = std::max(edit, made.back().edit) + 1;
      if (cases.size() < mostAhead)
        made.push_back(shrink(edit));
    }
    if (!cases.empty())
      tester.runAhead(cases, cpuLimit);
    return made;
  }

  /// Goes round the edits until a whole round has changed nothing.
  bool shrinkIR() {
    size_t before = accepted.size(), atStartOfRound = before;
    std::deque<ShrinkReply> ahead;
    for (uint64_t edit = 0; !isOutOfTime();) {
      if (ahead.empty())
        ahead = makeEdits(edit);
      ShrinkReply made = std::move(ahead.front());
      ahead.pop_front();
      if (made.text) {
        // The blank line keeps the place of the RUN line in a reproducer.
        bool kept = !made.text->empty() && attempt([&](Case &edited) {
          edited.text = "\n" + *made.text;
        });
        if (kept) {
          ahead.clear();
          accepted.back().ops = made.ops;
          shortenLimit();
        }
        // After a success, the same number stands for the next edit.
        edit = std::max(edit, made.edit) + !kept;
      } else if (std::exchange(atStartOfRound, accepted.size()) !=
                 accepted.size()) {
        edit = 0;
      } else {
        ranOutOfTime |= mustStop();
        break;
      }
    }
    return accepted.size() != before;
  }

  std::optional<Property> property;
  Goal goal;
  ReductionLimits limits;

  Worker tester, reference, editor;
  Stopwatch clock;
  double cpuLimit = 0, shortestLimit = 0, secondsToConfirm = 0;
  uint64_t opsAtLimit = UINT64_MAX;
  bool ranOutOfTime = false;
  /// Ever smaller cases that showed the fault, and how the last one did.
  std::vector<Candidate> accepted;
  Outcome lastOutcome;
  uint64_t tries = 0;
};

} // namespace

std::optional<Reduction> reduceCase(const Tool &tool, const Case &testCase,
                                    const FaultId &fault,
                                    ReductionLimits limits) {
  auto goal = [&](const Outcome &outcome) {
    return fault.findIn(outcome.findings()) != nullptr;
  };
  std::optional<Property> property = parseProperty(fault.property);
  // From outside, blame takes a dozen runs. Mostly it is the same in the end.
  if (!tool.can().seesSteps &&
      (property == Property::SameResult || property == Property::Valid)) {
    Stopwatch clock;
    auto isAlike = [&](const Outcome &outcome) {
      return llvm::any_of(outcome.findings(), [&](const Finding &finding) {
        return finding.property == property &&
               FaultId::of(finding, fault.foundOn()).kind == fault.kind;
      });
    };
    Reducer quick(tool, fault.foundOn(), property, isAlike, limits);
    quick.omitOrigins();
    std::optional<Reduction> reduced = quick.run(testCase);
    Worker judge(tool, fault.foundOn());
    judge.compareThoroughly();
    if (reduced)
      reduced->outcome = judge.run(reduced->testCase, limits.timeout);
    if (reduced && goal(reduced->outcome))
      return reduced;
    limits.seconds -= clock.seconds();
  }
  return Reducer(tool, fault.foundOn(), property, goal, limits).run(testCase);
}

std::optional<Reduction> reduceError(const Tool &tool, const Case &testCase,
                                     Driver driver, const llvm::Regex &pattern,
                                     ReductionLimits limits) {
  auto goal = [&](const Outcome &outcome) {
    return outcome.status == Status::Failure &&
           llvm::any_of(outcome.allErrors, [&](const std::string &error) {
             return pattern.match(error);
           });
  };
  return Reducer(tool, driver, std::nullopt, goal, limits).run(testCase);
}

} // namespace plumb
