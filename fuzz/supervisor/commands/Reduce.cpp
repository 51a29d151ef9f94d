// mlir-plumb reduce.
#include "fuzz/supervisor/commands/Reduce.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/OutputFolder.h"
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/report/Report.h"
#include "fuzz/supervisor/system/Files.h"

namespace plumb {
namespace {

/// A finding, and the case that has it.
struct Lead {
  const Case *testCase;
  FaultId id;
  OtherDriver otherDriver;
  bool isKnown;
  /// The smallest is kept. A new fault goes before a known one, and one in the
  /// IR before one that only a listener notices, and an effect before its
  /// cause, which comes with it.
  std::array<bool, 5> rank;
  std::string upstream;
};

} // namespace

static std::vector<Lead>
findLeads(const std::vector<Case> &cases, const Invocation &invocation,
          const FaultPreference &preferred, const Tool &tool,
          const RunSettings &settings, double cpuLimit, Summary &summary) {
  std::deque<Worker> workers;
  for (Driver driver : tool.drivers)
    workers.emplace_back(tool, driver);
  std::vector<Lead> leads;
  for (const Case &testCase : cases) {
    std::vector<Outcome> outcomes = runAlone(testCase, workers, cpuLimit);
    if (Remark error = outcomes[0].error; outcomes[0].isRefused()) {
      if (error.position.file.empty())
        error.position.file = testCase.name;
      summary.errors.push_back(error);
    }
    for (auto [index, worker, outcome] : llvm::enumerate(workers, outcomes))
      for (const Finding &finding : outcome.findings()) {
        OtherDriver other = compareWith(
            finding, outcomes.size() == 2 ? &outcomes[1 - index] : nullptr);
        Diagnosis found = diagnose(finding, other);
        Sighting seen = Sighting::of(finding, found, worker.driver, testCase);
        const FaultId &id = seen.id;
        bool isKnown = settings.known.contains(seen);
        if (invocation.property.value_or(found.property) == found.property)
          leads.push_back({&testCase,
                           id,
                           other,
                           isKnown,
                           {id.name() != preferred.name, isKnown,
                            concernsListener(found.property),
                            found.property == Property::Contract,
                            worker.driver != preferred.driver},
                           settings.upstream.findCase(seen, found)});
      }
  }
  std::ranges::stable_sort(leads, {}, &Lead::rank);
  return leads;
}

static int printReduced(ReducedFile file, const Invocation &invocation,
                        const Stopwatch &clock) {
  auto &[tool, reduced, driver, kept, summary] = file;
  std::string text =
      summary.faults.empty()
          ? printCase(reduced.testCase, !reduced.isComplete)
          : printReproducer(reduced.testCase, !reduced.isComplete,
                            summary.faults.begin()->second.finding);
  if (!invocation.output.empty() || !invocation.json)
    if (Error error = writeFile(
            invocation.output.empty() ? "-" : invocation.output, text))
      return refuse(std::move(error));
  summary.cases = reduced.tries;
  summary.seconds = clock.seconds();
  summary.interrupted = wasInterrupted();
  summary.details["reduced"] = asUtf8(text);
  if (invocation.json)
    printJsonReport(summary, tool, llvm::outs());
  llvm::errs() << printable(
      formatv("{0} ops to {1} in {2:f1} s and {3} tries, keeping on the "
              "{4} driver: {5}\n{6}",
              reduced.opsBefore, reduced.ops, summary.seconds, reduced.tries,
              nameOf(driver), kept,
              reduced.isComplete ? "" : "the result is not fully reduced\n")
          .str());
  return exitClean;
}

static int keepError(const std::vector<Case> &cases,
                     const Invocation &invocation, const Tool &tool,
                     ReductionLimits limits,
                     function_ref<int(ReducedFile)> deliver) {
  llvm::Regex pattern(invocation.error);
  if (std::string problem; !pattern.isValid(problem))
    return refuse("--error='" + invocation.error + "': " + problem);
  for (Driver driver : llvm::reverse(tool.drivers)) {
    for (Case testCase : cases) {
      testCase.conditions.repeats = 0;
      if (std::optional<Reduction> reduced =
              reduceError(tool, testCase, driver, pattern, limits)) {
        // For lit, the result is a test of that error.
        reduced->testCase.conditions.expectsErrors = true;
        std::string error = *llvm::find_if(
            reduced->outcome.allErrors,
            [&](const std::string &text) { return pattern.match(text); });
        return deliver({tool, *reduced, driver, "[error] " + error});
      }
    }
  }
  if (mustStop())
    return refuse("no such error was seen before " + reasonOf(reasonToStop()));
  return refuse("no pass fails on " + invocation.paths.front() +
                " with an error that matches '" + invocation.error + "'");
}

int reduceFile(const Invocation &invocation, const FaultPreference &preferred,
               function_ref<int(ReducedFile)> deliver) {
  if (invocation.duration)
    setDeadline(*invocation.duration);
  double timeout = timeoutOfGenerated(invocation);
  Expected<Tool> tool = openTool(invocation);
  if (!tool)
    return refuse(tool.takeError());
  Expected<RunSettings> settings =
      settingsOf(invocation, *tool, /*replay=*/false);
  if (!settings)
    return refuse(settings.takeError());

  LoadedCases loaded =
      loadCases(invocation.paths, invocation.passFlags, tool->lit());
  if (loaded.cases.empty() && loaded.errors.empty())
    loaded.errors = loaded.skipped;
  std::vector<Case> cases =
      applyConditions(std::move(loaded.cases), invocation, /*replay=*/false);
  Summary summary;
  catchInterrupts();
  Progress progress("reducing " + invocation.paths.front());
  Worker feeder(*tool, tool->drivers.back());
  llvm::erase_if(cases, [&](Case &testCase) {
    return !feeder.prepare(testCase, invocation.timeout);
  });
  ReductionLimits limits{invocation.duration.value_or(HUGE_VAL),
                         invocation.timeout};
  if (!invocation.error.empty() && loaded.errors.empty())
    return keepError(cases, invocation, *tool, limits, deliver);
  std::vector<Lead> leads;
  std::optional<Reduction> reduced;
  // The result of a hang gets the whole time-out anyway, so the input need not,
  // unless it turns out to be merely slow.
  for (double cpuLimit :
       {std::min(1.0, invocation.timeout), invocation.timeout}) {
    summary.errors = loaded.errors;
    leads = findLeads(cases, invocation, preferred, *tool, *settings, cpuLimit,
                      summary);
    if (!leads.empty())
      reduced = reduceCase(
          *tool, *leads.front().testCase, leads.front().id,
          {limits.seconds,
           leads.front().id.isOf(Property::Hang) ? timeout : limits.timeout});
    if (reduced || mustStop())
      break;
  }
  if (!reduced && mustStop())
    return refuse("no finding was confirmed before " +
                  reasonOf(reasonToStop()));
  if (leads.empty() && !summary.errors.empty()) {
    printErrors(summary.errors, llvm::errs());
    return exitBadInput;
  }
  if (leads.empty())
    return refuse(
        invocation.paths.front() + " has no " +
        (invocation.property ? nameOf(*invocation.property).str() + " " : "") +
        "finding to keep");
  const Lead &lead = leads.front();
  if (!reduced)
    return refuse("the " + lead.id.property + " finding of " +
                  invocation.paths.front() + " does not show every time");
  // The finding's lines are those of the reduced case, as they are for a
  // generated one.
  Fault fault{*lead.id.findIn(reduced->outcome.findings()),
              lead.otherDriver,
              lead.id.foundOn(),
              reduced->testCase,
              1,
              lead.isKnown,
              invocation.output,
              reduced->isComplete ? Reduced::Fully : Reduced::Partly,
              reduced->testCase.text,
              reduced->ops};
  fault.example.origin = CaseOrigin::Generated;
  fault.upstream = lead.upstream;
  summary.faults.emplace(lead.id, fault);
  summary.verdicts.add(reduced->outcome.verdicts);
  return deliver(
      {*tool, *reduced, lead.id.foundOn(),
       "[" + lead.id.property + "] " + fault.diagnosis().message.text,
       std::move(summary)});
}

int runReduce(const Invocation &invocation) {
  if (invocation.paths.size() != 1)
    return refuse("reduce needs one file");
  if (!invocation.output.empty())
    if (Error error = checkCanCreate(invocation.output))
      return refuse(std::move(error));
  Stopwatch clock;
  return reduceFile(
      invocation,
      {llvm::sys::path::stem(invocation.paths.front()).str(), Driver::Plumb},
      [&](ReducedFile file) {
        return printReduced(std::move(file), invocation, clock);
      });
}

} // namespace plumb
