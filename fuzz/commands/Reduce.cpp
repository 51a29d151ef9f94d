// mlir-plumb reduce.
#include "fuzz/CaseFile.h"
#include "fuzz/Files.h"
#include "fuzz/Jobs.h"
#include "fuzz/Reducer.h"
#include "fuzz/Report.h"
#include "fuzz/Worker.h"
#include "fuzz/commands/Setup.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>

namespace plumb {
namespace {

/// A finding, and the case that has it.
struct Lead {
  const Case *testCase;
  FaultId id;
  /// The smallest is kept. A new fault goes before a known one, and one in the
  /// IR before one that only a listener notices.
  std::pair<bool, bool> rank;
};

} // namespace

static std::vector<Lead> findLeads(const std::vector<Case> &cases,
                                   const Invocation &invocation,
                                   const Toolbox &toolbox,
                                   const KnownList &known, double cpuLimit,
                                   Summary &summary) {
  std::deque<Worker> workers;
  for (Driver driver : driversOf(invocation))
    workers.emplace_back(toolbox, driver);
  std::vector<Lead> leads;
  for (const Case &testCase : cases) {
    std::vector<Outcome> outcomes;
    for (Worker &worker : workers) {
      worker.refresh();
      outcomes.push_back(worker.run(testCase, cpuLimit, workers.size() == 2));
    }
    if (outcomes.size() == 2)
      compareDrivers(outcomes[0], outcomes[1]);
    if (Remark error = outcomes[0].error;
        outcomes[0].status == Status::BadInput) {
      if (error.position.file.empty())
        error.position.file = testCase.name;
      summary.errors.push_back(error);
    }
    for (auto [worker, outcome] : llvm::zip(workers, outcomes))
      for (const Finding &finding : outcome.findings) {
        FaultId id = FaultId::of(finding, worker.driver);
        if (invocation.property.empty() || invocation.property == id.property)
          leads.push_back(
              {&testCase,
               id,
               {known.contains(id), property::concernsListener(id.property)}});
      }
  }
  std::ranges::stable_sort(leads, {}, &Lead::rank);
  return leads;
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
  LoadedCases loaded = loadCases(invocation.paths, invocation.passFlags);
  std::vector<Case> cases =
      applyConditions(std::move(loaded.cases), invocation, /*replay=*/false);
  Summary summary;
  catchInterrupts();
  std::vector<Lead> leads;
  std::optional<Reduction> reduced;
  // The result of a hang gets the whole time-out anyway, so the input need not,
  // unless it turns out to be merely slow.
  for (double cpuLimit :
       {std::min(1.0, invocation.timeout), invocation.timeout}) {
    summary.errors = loaded.errors;
    leads = findLeads(cases, invocation, *toolbox, *known, cpuLimit, summary);
    if (!leads.empty())
      reduced = reduceCase(
          *toolbox, *leads.front().testCase, leads.front().id,
          {invocation.duration.value_or(HUGE_VAL), invocation.timeout});
    if (reduced)
      break;
  }
  if (leads.empty() && !summary.errors.empty()) {
    printErrors(summary, llvm::errs());
    return exitBadInput;
  }
  if (leads.empty())
    return refuse(invocation.paths.front() + " has no " + invocation.property +
                  (invocation.property.empty() ? "" : " ") + "finding to keep");
  const Lead &lead = leads.front();
  if (!reduced)
    return refuse("the " + lead.id.property + " finding of " +
                  invocation.paths.front() + " does not show every time");
  std::string text = printCase(reduced->testCase);
  if (!invocation.output.empty() || !invocation.json)
    if (llvm::Error error = writeFile(
            invocation.output.empty() ? "-" : invocation.output, text))
      return refuse(std::move(error));

  // The finding's lines are those of the reduced case, as they are for a
  // generated one.
  Fault fault{
      reduced->finding, lead.id.foundOn(), "",          reduced->testCase, 1,
      lead.rank.first,  invocation.output, reduced->ops};
  fault.example.generated = true;
  summary.faults.emplace(lead.id, fault);
  summary.cases = reduced->tries;
  summary.seconds = clock.seconds();
  summary.interrupted = wasInterrupted();
  summary.reduced = text;
  if (invocation.json)
    printJsonReport(summary, *toolbox, llvm::outs());
  llvm::errs() << llvm::formatv(
      "{0} ops to {1} in {2:f1} s and {3} tries, keeping on the {4} driver: "
      "[{5}] {6}\n",
      reduced->opsBefore, reduced->ops, summary.seconds, reduced->tries,
      lead.id.driver, lead.id.property, reduced->finding.message.text);
  return exitClean;
}

} // namespace plumb
