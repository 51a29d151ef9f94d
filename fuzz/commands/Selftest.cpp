// mlir-plumb selftest: fuzzes the engine with each seeded fault in turn. Only
// the engine is told which.
#include "fuzz/Jobs.h"
#include "fuzz/Reducer.h"
#include "fuzz/commands/Setup.h"
#include "fuzz/sources/ScenarioSource.h"
#include "fuzz/tool/Worker.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::formatv;
namespace json = llvm::json;

static constexpr double defaultSecondsPerFault = 60;

namespace {
struct Mutant {
  llvm::StringRef name, description;
  /// Empty if it was not caught.
  std::string property = {}, kind = {};
  /// Up to the first finding.
  uint64_t cases = 0;
  double seconds = 0;
  std::optional<uint64_t> ops = {};
  std::string error = {};

  bool caught() const { return !property.empty(); }
};
} // namespace

static void hunt(Mutant &mutant, const Toolbox &shipped, uint64_t seed,
                 const Invocation &invocation) {
  Toolbox seeded = shipped;
  seeded.useSeededFault(mutant.name);
  ScenarioSource source(seed, generatorOptions(invocation), "");
  Worker worker(seeded, Driver::Plumb);
  Stopwatch clock;
  // No scenario takes a fraction of this, and a hang need not take longer.
  double cpuLimit = std::min(invocation.timeout, 0.25);
  while (!wasInterrupted() &&
         mutant.cases < invocation.cases.value_or(UINT64_MAX) &&
         mutant.seconds <
             invocation.duration.value_or(defaultSecondsPerFault)) {
    Case testCase = source.make(mutant.cases++);
    Outcome outcome = worker.run(testCase, cpuLimit);
    mutant.seconds = clock.seconds();
    if (outcome.status == Status::BadInput) {
      mutant.error = outcome.error.text;
      return;
    }
    if (outcome.findings.empty())
      continue;
    // It counts only if it shows again, and if the fault is what makes it show.
    std::optional<Reduction> reduced = reduceCase(
        seeded, testCase, FaultId::of(outcome.findings.front(), Driver::Plumb),
        {/*seconds=*/10, cpuLimit});
    if (!reduced || !Worker(shipped, Driver::Plumb)
                         .run(reduced->testCase, cpuLimit)
                         .findings.empty())
      continue;
    mutant.property = reduced->finding.property;
    mutant.kind = reduced->finding.kind;
    mutant.ops = reduced->ops;
    return;
  }
}

static void printJson(llvm::ArrayRef<Mutant> mutants, uint64_t seed,
                      double seconds) {
  json::Array list;
  for (const Mutant &mutant : mutants) {
    auto ifCaught = [&](const std::string &text) {
      return mutant.caught() ? json::Value(text) : json::Value(nullptr);
    };
    list.push_back(json::Object{{"name", mutant.name},
                                {"description", mutant.description},
                                {"caught", mutant.caught()},
                                {"property", ifCaught(mutant.property)},
                                {"kind", ifCaught(mutant.kind)},
                                {"cases", mutant.cases},
                                {"seconds", mutant.seconds},
                                {"ops", mutant.ops}});
  }
  llvm::outs() << formatv(
      "{0:2}\n", json::Value(json::Object{{"mutants", std::move(list)},
                                          {"seed", seed},
                                          {"seconds", seconds},
                                          {"interrupted", wasInterrupted()}}));
}

static void printTable(llvm::ArrayRef<Mutant> mutants, uint64_t seed) {
  static constexpr const char *row = "{0,-36} {1,-14} {2,6} {3,8} {4,4}\n";
  llvm::outs() << formatv(row, "fault", "caught by", "cases", "seconds", "ops");
  std::vector<uint64_t> cases, ops;
  double longest = 0;
  for (const Mutant &mutant : mutants) {
    llvm::outs() << formatv(
        row, mutant.name, mutant.caught() ? mutant.property : "MISSED",
        mutant.cases, formatv("{0:f2}", mutant.seconds).str(),
        mutant.ops ? std::to_string(*mutant.ops) : "-");
    if (!mutant.caught())
      continue;
    cases.push_back(mutant.cases);
    ops.push_back(*mutant.ops);
    longest = std::max(longest, mutant.seconds);
  }
  llvm::sort(cases);
  llvm::sort(ops);
  llvm::outs() << formatv("caught {0} of {1} from seed {2}", cases.size(),
                          mutants.size(), seed);
  if (!cases.empty())
    llvm::outs() << formatv(": a median of {0} cases, {1:f1} s at most, "
                            "reduced to a median of {2} ops",
                            cases[cases.size() / 2], longest,
                            ops[ops.size() / 2]);
  llvm::outs() << '\n';
}

int runSelftest(const Invocation &invocation) {
  if (invocation.passFlags)
    return refuse("selftest takes no pass flags");
  // This also refuses a fault that does not exist.
  if (llvm::Error error = openToolbox(invocation).takeError())
    return refuse(std::move(error));
  Toolbox toolbox = llvm::cantFail(Toolbox::locate(invocation.argv0, ""));
  llvm::Expected<std::vector<std::string>> lines = toolbox.listSeededFaults();
  if (!lines)
    return refuse(lines.takeError());
  std::vector<Mutant> mutants;
  for (llvm::StringRef line : *lines)
    if (auto [name, description] = line.split(' ');
        invocation.seededFault.empty() || name == invocation.seededFault)
      mutants.push_back({name, description});

  uint64_t seed = pickSeed(invocation);
  llvm::errs() << formatv("hunting {0} seeded faults from seed {1}\n",
                          mutants.size(), seed);
  Stopwatch clock;
  catchInterrupts();
  forEachInParallel(mutants.size(), jobsOf(invocation), [&](size_t index) {
    hunt(mutants[index], toolbox, seed, invocation);
  });
  for (const Mutant &mutant : mutants)
    if (!mutant.error.empty())
      return refuse(mutant.error);
  if (invocation.json)
    printJson(mutants, seed, clock.seconds());
  else
    printTable(mutants, seed);
  return llvm::all_of(mutants, std::mem_fn(&Mutant::caught)) ? exitClean
                                                             : exitFindings;
}

} // namespace plumb
