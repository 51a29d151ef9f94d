// mlir-plumb selftest: fuzzes the engine with each seeded fault in turn. Only
// the engine is told which.
#include "fuzz/supervisor/commands/Setup.h"
#include "fuzz/supervisor/run/Reducer.h"
#include "fuzz/supervisor/sources/ScenarioSource.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Jobs.h"
#include "fuzz/supervisor/tool/Worker.h"

namespace plumb {

static constexpr double defaultSecondsPerFault = 60;

namespace {
struct SeededFault {
  StringRef name, description;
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

static void hunt(SeededFault &fault, const Tool &shipped, uint64_t seed,
                 const Invocation &invocation) {
  Tool seeded = shipped;
  seeded.useSeededFault(fault.name);
  ScenarioSource source(seed, generatorOptions(invocation), "");
  Worker worker(seeded, Driver::Plumb);
  Stopwatch clock;
  // No scenario takes a fraction of this, and a hang need not take longer.
  double cpuLimit = std::min(invocation.timeout, 0.25);
  while (!wasInterrupted() &&
         fault.cases < invocation.cases.value_or(UINT64_MAX) &&
         fault.seconds < invocation.duration.value_or(defaultSecondsPerFault)) {
    Case testCase = source.make(fault.cases++);
    Outcome outcome = worker.run(testCase, cpuLimit);
    fault.seconds = clock.seconds();
    if (outcome.isRefused()) {
      fault.error = outcome.error.text;
      return;
    }
    if (outcome.findings().empty())
      continue;
    // A finding counts only if it shows again, and if the fault is what makes
    // it show.
    FaultId id = FaultId::of(outcome.findings().front(), Driver::Plumb);
    std::optional<Reduction> reduced =
        reduceCase(seeded, testCase, id, {/*seconds=*/10, cpuLimit});
    if (!reduced || !Worker(shipped, Driver::Plumb)
                         .run(reduced->testCase, cpuLimit)
                         .findings()
                         .empty())
      continue;
    fault.property = id.property;
    fault.kind = id.kind;
    fault.ops = reduced->ops;
    return;
  }
}

static void printJson(ArrayRef<SeededFault> faults, uint64_t seed,
                      double seconds) {
  json::Array list;
  for (const SeededFault &fault : faults) {
    auto ifCaught = [&](const std::string &text) {
      return fault.caught() ? json::Value(text) : json::Value(nullptr);
    };
    list.push_back(json::Object{{"name", fault.name},
                                {"description", fault.description},
                                {"caught", fault.caught()},
                                {"property", ifCaught(fault.property)},
                                {"kind", ifCaught(fault.kind)},
                                {"cases", fault.cases},
                                {"seconds", fault.seconds},
                                {"ops", fault.ops}});
  }
  llvm::outs() << formatv(
      "{0:2}\n", json::Value(json::Object{{"mutants", std::move(list)},
                                          {"seed", seed},
                                          {"seconds", seconds},
                                          {"interrupted", wasInterrupted()}}));
}

static void printTable(ArrayRef<SeededFault> faults, uint64_t seed) {
  static constexpr const char *row = "{0,-36} {1,-14} {2,6} {3,8} {4,4}\n";
  llvm::outs() << formatv(row, "fault", "caught by", "cases", "seconds", "ops");
  std::vector<uint64_t> cases, ops;
  double longest = 0;
  for (const SeededFault &fault : faults) {
    llvm::outs() << formatv(row, fault.name,
                            fault.caught() ? fault.property : "MISSED",
                            fault.cases, formatv("{0:f2}", fault.seconds).str(),
                            fault.ops ? std::to_string(*fault.ops) : "-");
    if (!fault.caught())
      continue;
    cases.push_back(fault.cases);
    ops.push_back(*fault.ops);
    longest = std::max(longest, fault.seconds);
  }
  llvm::sort(cases);
  llvm::sort(ops);
  llvm::outs() << formatv("caught {0} of {1} from seed {2}", cases.size(),
                          faults.size(), seed);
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
  if (invocation.mechanical)
    return runMechanicalSelftest(invocation);
  // This also refuses a fault that does not exist.
  if (Error error = openTool(invocation).takeError())
    return refuse(std::move(error));
  Tool tool = llvm::cantFail(Tool::locate(invocation.argv0, ""));
  Expected<std::vector<std::string>> lines =
      tool.installation().listSeededFaults();
  if (!lines)
    return refuse(lines.takeError());
  std::vector<SeededFault> faults;
  for (StringRef line : *lines)
    if (auto [name, description] = line.split(' ');
        invocation.seededFault.empty() || name == invocation.seededFault)
      faults.push_back({name, description});

  uint64_t seed = pickSeed(invocation);
  llvm::errs() << formatv("hunting {0} seeded faults from seed {1}\n",
                          faults.size(), seed);
  Stopwatch clock;
  catchInterrupts();
  std::atomic<size_t> done = 0;
  Progress progress([&] {
    return formatv("{0} of {1} faults are done", done.load(), faults.size())
        .str();
  });
  forEachInParallel(faults.size(), jobsOf(invocation), [&](size_t index) {
    hunt(faults[index], tool, seed, invocation);
    ++done;
  });
  for (const SeededFault &fault : faults)
    if (!fault.error.empty())
      return refuse(fault.error);
  if (invocation.json)
    printJson(faults, seed, clock.seconds());
  else
    printTable(faults, seed);
  return llvm::all_of(faults, std::mem_fn(&SeededFault::caught)) ? exitClean
                                                                 : exitFindings;
}

} // namespace plumb
