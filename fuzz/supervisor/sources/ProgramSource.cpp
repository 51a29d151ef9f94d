#include "fuzz/supervisor/sources/ProgramSource.h"

#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/tool/BlackBox.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::formatv;
using llvm::StringRef;

llvm::Error ProgramSource::findDialects() {
  Worker worker(tool, tool.drivers.back());
  auto reads = [&](StringRef body) {
    Case trial{"", ("func.func @f(%a: i1) {\n" + body + "\nreturn }").str(),
               flagsForReading(models.front().flags)};
    return !worker.transform(trial, /*cpuSeconds=*/60).empty();
  };
  if (!reads("%b = arith.ori %a, %a : i1"))
    return llvm::createStringError(
        "generated programs need func and arith, which the tool does not have; "
        "give --from with some of your own files");
  dialects = {reads("cf.br ^next ^next:"),
              reads("scf.if %a {}"),
              reads("%b = memref.alloca() : memref<i1>"),
              reads("%b = vector.from_elements %a : vector<1xi1>"),
              reads("%b = index.constant 0"),
              reads("%b = math.ctpop %a : i1"),
              reads("affine.for %i = 0 to 1 {}"),
              reads("%b = ub.poison : i1"),
              reads("%b = arith.divui %a, %a exact : i1")};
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

void ProgramSource::report(Summary &summary) {
  VerdictRow row =
      tabulate(summary.verdicts)[nameOf(Property::SameResult).str()];
  uint64_t compared = row.held + row.violated, notCompared = sumOf(row.skipped);
  summary.details["results"] =
      llvm::json::Object{{"compared", compared}, {"not_compared", notCompared}};
  summary.detailText += formatv("results: {0} compared", compared);
  if (notCompared != 0)
    summary.detailText += formatv("; {0} could not be", notCompared);

  summary.detailText += "\n\n";
}

} // namespace plumb
