// mlir-plumb reduce.
#include "fuzz/Files.h"
#include "fuzz/Jobs.h"
#include "fuzz/Reducer.h"
#include "fuzz/cases/CaseFile.h"
#include "fuzz/commands/Setup.h"
#include "fuzz/report/Report.h"
#include "fuzz/tool/Worker.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
namespace {

/// A finding, and the case that has it.
struct Lead {
  const Case *testCase;
  FaultId id;
  std::string culprit;
  /// The smallest is kept. A new fault goes before a known one, and one in the
  /// IR before one that only a listener notices, and an effect before its
  /// cause, which comes with it.
  std::array<bool, 3> rank;
};

} // namespace

static std::vector<Lead> findLeads(const std::vector<Case> &cases,
                                   const Invocation &invocation,
                                   const Toolbox &toolbox,
                                   const KnownList &known, double cpuLimit,
                                   Summary &summary) {
  std::deque<Worker> workers;
  for (Driver driver : toolbox.drivers)
    workers.emplace_back(toolbox, driver);
  std::vector<Lead> leads;
  for (const Case &testCase : cases) {
    std::vector<Outcome> outcomes = runAlone(testCase, workers, cpuLimit);
    if (Remark error = outcomes[0].error;
        outcomes[0].status == Status::BadInput) {
      if (error.position.file.empty())
        error.position.file = testCase.name;
      summary.errors.push_back(error);
    }
    for (auto [index, worker, outcome] : llvm::enumerate(workers, outcomes))
      for (const Finding &finding : outcome.findings) {
        FaultId id = FaultId::of(finding, worker.driver);
        if (invocation.property.empty() || invocation.property == id.property)
          leads.push_back(
              {&testCase,
               id,
               blame(finding, outcome,
                     outcomes.size() == 2 ? &outcomes[1 - index] : nullptr)
                   .str(),
               {known.contains(id), property::concernsListener(id.property),
                id.property == property::contract}});
      }
  }
  std::ranges::stable_sort(leads, {}, &Lead::rank);
  return leads;
}

static int deliver(const Reduction &reduced, Driver driver, Summary summary,
                   const Invocation &invocation, const Toolbox &toolbox,
                   const Stopwatch &clock) {
  std::string text = printCase(reduced.testCase);
  if (!invocation.output.empty() || !invocation.json)
    if (llvm::Error error = writeFile(
            invocation.output.empty() ? "-" : invocation.output, text))
      return refuse(std::move(error));
  summary.cases = reduced.tries;
  summary.seconds = clock.seconds();
  summary.interrupted = wasInterrupted();
  summary.details["reduced"] = asUtf8(text);
  if (invocation.json)
    printJsonReport(summary, toolbox, llvm::outs());
  const Finding &kept = reduced.finding;
  llvm::errs() << llvm::formatv(
      "{0} ops to {1} in {2:f1} s and {3} tries, keeping on the {4} driver: "
      "[{5}] {6}\n",
      reduced.opsBefore, reduced.ops, summary.seconds, reduced.tries,
      nameOf(driver), kept.property.empty() ? "error" : kept.property,
      kept.message.text);
  return exitClean;
}

static int keepError(const std::vector<Case> &cases,
                     const Invocation &invocation, const Toolbox &toolbox,
                     ReductionLimits limits) {
  llvm::Regex pattern(invocation.error);
  if (std::string problem; !pattern.isValid(problem))
    return refuse("--error='" + invocation.error + "': " + problem);
  Stopwatch clock;
  for (Driver driver : llvm::reverse(toolbox.drivers)) {
    for (Case testCase : cases) {
      testCase.conditions.repeats = 0;
      if (std::optional<Reduction> reduced =
              reduceError(toolbox, testCase, driver, pattern, limits)) {
        // For lit, the result is a test of that error.
        reduced->testCase.conditions.expectsErrors = true;
        return deliver(*reduced, driver, {}, invocation, toolbox, clock);
      }
    }
  }
  return refuse("no pass fails on " + invocation.paths.front() +
                " with an error that matches '" + invocation.error + "'");
}

int runReduce(const Invocation &invocation) {
  if (invocation.paths.size() != 1)
    return refuse("reduce needs one file");
  if (!invocation.property.empty() &&
      !llvm::is_contained(property::all, invocation.property))
    return refuse("there is no property '" + invocation.property + "'");
  llvm::Expected<Toolbox> toolbox = openToolbox(invocation);
  if (!toolbox)
    return refuse(toolbox.takeError());
  llvm::Expected<KnownList> known =
      loadKnown(invocation, *toolbox, /*replay=*/false);
  if (!known)
    return refuse(known.takeError());

  Stopwatch clock;
  LoadedCases loaded =
      loadCases(invocation.paths, invocation.passFlags, toolbox->opt());
  std::vector<Case> cases =
      applyConditions(std::move(loaded.cases), invocation, /*replay=*/false);
  Summary summary;
  catchInterrupts();
  Worker feeder(*toolbox, toolbox->drivers.back());
  llvm::erase_if(cases, [&](Case &testCase) {
    return !feeder.prepare(testCase, invocation.timeout);
  });
  ReductionLimits limits{invocation.duration.value_or(HUGE_VAL),
                         invocation.timeout};
  if (!invocation.error.empty() && loaded.errors.empty())
    return keepError(cases, invocation, *toolbox, limits);
  std::vector<Lead> leads;
  std::optional<Reduction> reduced;
  // The result of a hang gets the whole time-out anyway, so the input need not,
  // unless it turns out to be merely slow.
  for (double cpuLimit :
       {std::min(1.0, invocation.timeout), invocation.timeout}) {
    summary.errors = loaded.errors;
    leads = findLeads(cases, invocation, *toolbox, *known, cpuLimit, summary);
    if (!leads.empty())
      reduced = reduceCase(*toolbox, *leads.front().testCase, leads.front().id,
                           limits);
    if (reduced)
      break;
  }
  if (leads.empty() && !summary.errors.empty()) {
    printErrors(summary.errors, llvm::errs());
    return exitBadInput;
  }
  if (leads.empty())
    return refuse(invocation.paths.front() + " has no " + invocation.property +
                  (invocation.property.empty() ? "" : " ") + "finding to keep");
  const Lead &lead = leads.front();
  if (!reduced)
    return refuse("the " + lead.id.property + " finding of " +
                  invocation.paths.front() + " does not show every time");
  // The finding's lines are those of the reduced case, as they are for a
  // generated one.
  Fault fault{reduced->finding,
              lead.id.foundOn(),
              lead.culprit,
              reduced->testCase,
              1,
              lead.rank.front(),
              invocation.output,
              reduced->testCase.text,
              reduced->ops};
  fault.example.generated = true;
  summary.faults.emplace(lead.id, fault);
  return deliver(*reduced, lead.id.foundOn(), std::move(summary), invocation,
                 *toolbox, clock);
}

} // namespace plumb
