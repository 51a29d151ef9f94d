#include "fuzz/Reducer.h"

#include "fuzz/FlagEdits.h"
#include "fuzz/Jobs.h"
#include "fuzz/tool/BlackBox.h"
#include "fuzz/tool/Worker.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {

static constexpr unsigned repeatsToBeSure = 24;

Case withRepeatsFor(llvm::ArrayRef<Finding> findings, Case testCase) {
  for (const Finding &finding : findings)
    if (finding.property == property::deterministic)
      testCase.conditions.repeats = repeatsToBeSure;
  return testCase;
}

namespace {

class Reducer {
public:
  /// Gives the finding to keep, if the outcome has it.
  using Goal = llvm::function_ref<std::optional<Finding>(const Outcome &)>;

  /// Of `fault`, only the property and the driver count.
  Reducer(const Toolbox &toolbox, const FaultId &fault, Goal goal,
          ReductionLimits limits)
      : fault(fault), goal(goal), limits(limits),
        isBlackBox(toolbox.way == Way::BlackBox),
        editing(isBlackBox ? toolbox.withDefaultOpt() : toolbox),
        tester(toolbox, fault.foundOn()), reference(toolbox, Driver::Stock),
        editor(editing, Driver::Stock) {}

  std::optional<Reduction> run(const Case &given) {
    Case start = withRepeatsFor(Finding{fault.property, {}, {}}, given);
    bool isHang = fault.property == property::hang;
    cpuLimit = isHang ? std::min(start.isGeneratedScenario() ? 0.02 : 0.25,
                                 limits.timeout)
                      : limits.timeout;
    if (tester.driver == Driver::Stock)
      start.conditions.engineOptions.clear();
    if (!showsFault(start, cpuLimit))
      return std::nullopt;
    if (!isHang)
      cpuLimit = std::min(0.1 + (3 * clock.seconds()), limits.timeout);
    accepted.push_back(start);
    // Our own mlir-opt edits for a black box, and reads only the generic form
    // of its dialects.
    if (isBlackBox)
      reprint("--mlir-print-op-generic");
    uint64_t opsBefore = countOps(accepted.back());

    simplifyConditions();
    // Fewer passes make each try quicker, and less IR may need fewer passes.
    dropFlags();
    while (shrinkIR() && dropFlags())
      continue;
    simplifyConditions();
    uint64_t ops = countOps(accepted.back());
    if (isBlackBox)
      reprint("--mlir-print-op-generic=false");

    // The short limit may have taken a slow case for a hang, and a damaged
    // worker a good case for a bad one. Go back in growing steps until it
    // holds.
    for (size_t back = 1;; back *= 2) {
      const Case &best =
          accepted[accepted.size() - std::min(back, accepted.size())];
      tester.refresh();
      if (std::optional<Finding> finding = showsFault(best, limits.timeout))
        return Reduction{
            best,      *finding, back == 1 ? ops : countOps(best),
            opsBefore, tries,    editor.draw(forEditor(best), *finding)};
      if (back >= accepted.size())
        return std::nullopt;
    }
  }

private:
  bool isOutOfTime() const {
    return wasInterrupted() || clock.seconds() > limits.seconds;
  }

  std::optional<Finding> showsFault(const Case &testCase, double seconds) {
    ++tries;
    // A real pass may behave differently in a process that has run it before.
    if (!testCase.generated)
      tester.refresh();
    bool needsBoth = fault.property == property::driversAgree;
    Outcome outcome = tester.run(testCase, seconds, needsBoth);
    if (needsBoth && tester.driver == Driver::Plumb)
      compareDrivers(outcome, reference.run(testCase, seconds, needsBoth));
    return goal(outcome);
  }

  void reprint(std::string form) {
    Case plain = accepted.back();
    plain.flags = flagsForReading(plain.flags);
    plain.flags.insert(plain.flags.end(),
                       {std::move(form), "--mlir-print-debuginfo=false"});
    std::string text = tester.transform(plain, limits.timeout).text;
    Case reprinted = accepted.back();
    reprinted.text = "\n" + text;
    if (showsFault(reprinted, cpuLimit))
      accepted.push_back(reprinted);
  }

  Case forEditor(Case testCase) const {
    if (isBlackBox)
      testCase.flags = {"--allow-unregistered-dialect"};
    return testCase;
  }

  Outcome shrink(const Case &testCase, uint64_t edit) {
    return editor.shrink(forEditor(testCase), edit, limits.timeout, isBlackBox);
  }

  /// Makes `edit` to the best case so far, and keeps it if the fault stays.
  bool attempt(llvm::function_ref<void(Case &)> edit) {
    Case candidate = accepted.back();
    edit(candidate);
    if (isOutOfTime() || !showsFault(candidate, cpuLimit))
      return false;
    accepted.push_back(std::move(candidate));
    return true;
  }

  uint64_t countOps(const Case &testCase) {
    return shrink(testCase, UINT64_MAX).ops;
  }

  void simplifyConditions() {
    auto reset = [&](auto Conditions::*field) {
      if (accepted.back().conditions.*field != Conditions().*field)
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
    while (!accepted.back().isGeneratedScenario() &&
           llvm::any_of(
               shorterFlags(accepted.back().flags), [&](const Flags &flags) {
                 return attempt([&](Case &edited) { edited.flags = flags; });
               }))
      continue;
    return accepted.size() != before;
  }

  /// Goes round the edits until a whole round has changed nothing.
  bool shrinkIR() {
    size_t before = accepted.size(), atStartOfRound = before;
    for (uint64_t edit = 0; !isOutOfTime();) {
      Outcome made = shrink(accepted.back(), edit);
      if (made.status == Status::Success || made.status == Status::Died) {
        // The blank line keeps the place of the RUN line in a reproducer.
        // After a success, the same number stands for the next edit.
        bool kept =
            made.status == Status::Success &&
            attempt([&](Case &edited) { edited.text = "\n" + made.text; });
        edit = std::max(edit, made.edit) + !kept;
      } else if (std::exchange(atStartOfRound, accepted.size()) !=
                 accepted.size()) {
        edit = 0;
      } else {
        break;
      }
    }
    return accepted.size() != before;
  }

  const FaultId &fault;
  Goal goal;
  ReductionLimits limits;
  bool isBlackBox;
  Toolbox editing;
  Worker tester, reference, editor;
  Stopwatch clock;
  double cpuLimit = 0;
  /// Ever smaller cases that showed the fault.
  std::vector<Case> accepted;
  uint64_t tries = 0;
};

} // namespace

std::optional<Reduction> reduceCase(const Toolbox &toolbox,
                                    const Case &testCase, const FaultId &fault,
                                    ReductionLimits limits) {
  auto goal = [&](const Outcome &outcome) -> std::optional<Finding> {
    for (const Finding &finding : outcome.findings)
      if (FaultId::of(finding, fault.foundOn()) == fault)
        return finding;
    return std::nullopt;
  };
  return Reducer(toolbox, fault, goal, limits).run(testCase);
}

std::optional<Reduction> reduceError(const Toolbox &toolbox,
                                     const Case &testCase, Driver driver,
                                     const llvm::Regex &pattern,
                                     ReductionLimits limits) {
  auto goal = [&](const Outcome &outcome) -> std::optional<Finding> {
    if (outcome.status == Status::Failure)
      for (llvm::StringRef error : llvm::split(outcome.errors, '\n'))
        if (pattern.match(error))
          return Finding{{}, {}, {outcome.error.position, error.str()}};
    return std::nullopt;
  };
  return Reducer(toolbox, FaultId::of({}, driver), goal, limits).run(testCase);
}

} // namespace plumb
