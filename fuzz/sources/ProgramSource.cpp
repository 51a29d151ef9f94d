#include "fuzz/sources/ProgramSource.h"

#include "fuzz/tool/BlackBox.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::formatv;
using llvm::StringRef;

llvm::Error ProgramSource::findDialects() {
  Worker worker(toolbox, toolbox.drivers.back());
  auto reads = [&](StringRef body) {
    Case trial{"", ("func.func @f(%a: i1) {\n" + body + "\nreturn }").str(),
               flagsForReading(models.front().flags)};
    return worker.transform(trial, /*cpuSeconds=*/60).status == Status::Success;
  };
  if (!reads("%b = arith.ori %a, %a : i1"))
    return llvm::createStringError(
        "generated programs need func and arith, which the tool does not have; "
        "give --from with some of your own files");
  dialects = {reads("cf.br ^next ^next:"), reads("scf.if %a {}"),
              reads("%b = memref.alloca() : memref<i1>"),
              reads("%b = vector.from_elements %a : vector<1xi1>")};
  return llvm::Error::success();
}

Case ProgramSource::make(uint64_t index) const {
  Case testCase = models[index % models.size()];
  gen::Choices choices(seed, index);
  testCase.name = formatv("<program {0} of seed {1}>", index, seed);
  // The blank line keeps the place of the RUN line in a reproducer.
  testCase.text = "\n" + gen::generateProgram(choices, dialects);
  testCase.generated = true;
  testCase.conditions.repeats = 0;
  testCase.conditions.insight = Insight::Coverage;
  testCase.conditions.sameResult = true;
  return testCase;
}

static bool isWrongResult(const Finding &finding) {
  return finding.property == property::sameResult;
}

void ProgramSource::learn(const Outcome &outcome) {
  std::scoped_lock lock(mutex);
  if (!outcome.whyNotCompared.empty() && notCompared++ == 0)
    whyNotCompared = outcome.whyNotCompared;
  if (!outcome.comparedResults)
    return;
  ++compared;
  for (const std::string &pattern : llvm::make_first_range(outcome.patterns)) {
    ++records[pattern].programs;
    records[pattern].wrong += llvm::any_of(outcome.findings, isWrongResult);
  }
}

/// The reduced program still needs a few patterns. The guilty one is that whose
/// programs went wrong far more often than the others' did.
void ProgramSource::blame(Fault &fault, double cpuSeconds) const {
  Case reduced = fault.example;
  reduced.conditions.insight = Insight::Profile;
  reduced.conditions.sameResult = false;
  Outcome outcome = Worker(toolbox, fault.driver).run(reduced, cpuSeconds);
  Finding &finding = fault.finding;
  finding.pass = outcome.onlyPass;
  std::vector<std::pair<Record, Profile::Span>> suspects;
  for (const Profile::Span &span : outcome.profile.spans)
    if (StringRef(span.detail.text).ends_with(": applied") &&
        records.contains(span.name) &&
        !llvm::is_contained(llvm::map_range(suspects,
                                            [](const auto &suspect) {
                                              return suspect.second.name;
                                            }),
                            span.name))
      suspects.emplace_back(records.at(span.name), span);
  std::ranges::stable_sort(suspects, std::greater(), [](const auto &suspect) {
    return suspect.first.suspicion();
  });
  if (suspects.empty() || fault.culprit != culprit::pattern)
    return;
  if (suspects.size() == 1 ||
      suspects[0].first.suspicion() > 1.5 * suspects[1].first.suspicion()) {
    const Profile::Span &span = suspects.front().second;
    finding.pattern = span.name;
    finding.op = StringRef(span.detail.text).rsplit(':').first;
    finding.message.position = span.detail.position;
  }
  for (const auto &[record, span] : llvm::ArrayRef(suspects).take_front(4))
    finding.notes.push_back(
        {{},
         formatv("{0} of the {1} programs with {2} went wrong", record.wrong,
                 record.programs, span.name)});
}

void ProgramSource::report(Summary &summary, double cpuSeconds) const {
  for (Fault &fault : llvm::make_second_range(summary.faults))
    if (isWrongResult(fault.finding) && toolbox.way != Way::BlackBox)
      blame(fault, cpuSeconds);
  summary.details["results"] =
      llvm::json::Object{{"compared", compared}, {"not_compared", notCompared}};
  summary.detailText += formatv("results: {0} compared", compared);
  if (notCompared != 0)
    summary.detailText += formatv("; {0} could not be, the first because {1}",
                                  notCompared, whyNotCompared);
  summary.detailText += "\n\n";
}

} // namespace plumb
