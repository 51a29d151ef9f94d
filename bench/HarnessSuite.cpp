// How many generated cases the harness checks in a second, and where their time
// goes.
#include "bench/Suites.h"
#include "fuzz/supervisor/run/Supervisor.h"
#include "fuzz/supervisor/sources/ProgramSource.h"
#include "fuzz/supervisor/sources/ScenarioSource.h"

#include <benchmark/benchmark.h>
#include <sched.h>

namespace plumb::bench {

namespace {
/// Keeps this thread, and what it starts, on a few of its cores while it lives.
class Pinned {
public:
  explicit Pinned(int cores) {
    sched_getaffinity(0, sizeof all, &all);
    cpu_set_t some = all;
    for (int core = CPU_SETSIZE - 1; CPU_COUNT(&some) > cores; --core)
      CPU_CLR(core, &some);
    sched_setaffinity(0, sizeof some, &some);
  }
  Pinned(const Pinned &) = delete;
  ~Pinned() { sched_setaffinity(0, sizeof all, &all); }

private:
  cpu_set_t all{};
};
} // namespace

/// What `fuzz --driver=plumb` does, with one job for each core.
static void fuzz(benchmark::State &state, const Tool &tool,
                 uint64_t caseCount) {
  Pinned pinned(static_cast<int>(state.range(0)));
  RunSettings settings;
  settings.drivers = {Driver::Plumb};
  settings.jobs = state.range(0);
  settings.outDir = "plumb-out";
  ScenarioSource source(/*seed=*/1, {}, "");
  for ([[maybe_unused]] auto iteration : state) {
    Summary summary =
        Supervisor(tool, settings).run([&](uint64_t index, Worker &) {
          return index < caseCount * settings.jobs
                     ? std::optional(source.make(index))
                     : std::nullopt;
        });
    state.SetIterationTime(summary.seconds);
    state.counters["cases_per_second"] =
        static_cast<double>(summary.cases) / summary.seconds;
  }
}

/// The search of `fuzz --driver=stock -- FLAGS` on one core, in these dialects.
static void fuzzPrograms(benchmark::State &state, const Tool &tool,
                         const Flags &flags, gen::Dialects dialects,
                         uint64_t caseCount) {
  Pinned pinned(1);
  RunSettings settings;
  settings.drivers = {Driver::Stock};
  settings.jobs = 1;
  settings.outDir = "plumb-out";
  for ([[maybe_unused]] auto iteration : state) {
    ProgramSource source(Case{"", "", flags}, dialects, /*seed=*/1, tool, {});
    auto learn = [&](const Case &testCase, const Outcome &outcome, Worker &) {
      source.learn(testCase, outcome);
      return std::vector<Case>();
    };
    Stopwatch clock;
    Supervisor(tool, settings, learn).search([&](uint64_t index, Worker &) {
      return index < caseCount ? source.make(/*seed=*/1, index) : std::nullopt;
    });
    double seconds = clock.seconds();
    state.SetIterationTime(seconds);
    state.counters["cases_per_second"] =
        static_cast<double>(caseCount) / seconds;
  }
}

/// Times the same scenarios with no checks. What `fuzz` takes beyond this is
/// checking.
static void splitTime(benchmark::State &state, Tool tool, uint64_t caseCount) {
  Pinned pinned(1);
  tool.useProbe("libplumb-timer.so");
  WorkerProcess worker(tool, Driver::Plumb);
  ScenarioSource source(/*seed=*/1, {}, "");
  for ([[maybe_unused]] auto iteration : state) {
    std::map<std::string, double> totals;
    for (uint64_t index = 0; index < caseCount; ++index) {
      Stopwatch clock;
      Case testCase = source.make(index);
      totals["generate_us"] += clock.seconds() * 1e6;
      testCase.flags.emplace_back("--mlir-disable-threading");
      TimeReply outcome = timeCase(worker, testCase);
      totals["parse_us"] +=
          static_cast<double>(outcome.measures["parse_ns"]) / 1e3;
      totals["convert_us"] +=
          static_cast<double>(outcome.measures["pass_ns"]) / 1e3;
      totals["ops"] += static_cast<double>(outcome.ops);
    }
    for (const auto &[name, total] : totals)
      state.counters[name] = total / static_cast<double>(caseCount);
    state.SetIterationTime(
        (totals["generate_us"] + totals["parse_us"] + totals["convert_us"]) /
        1e6);
  }
}

void addHarness(const Tool &tool, uint64_t caseCount) {
  for (auto [pass, hasTensors] :
       std::initializer_list<std::pair<StringRef, bool>>{
           {"convert-scf-to-cf", false},
           {"canonicalize", false},
           {"canonicalize", true},
           {"convert-to-llvm", false}})
    benchmark::RegisterBenchmark(
        ("harness/programs-" + pass + (hasTensors ? "-with-tensors" : "") +
         "/stock")
            .str()
            .c_str(),
        fuzzPrograms, std::cref(tool), Flags{("--" + pass).str()},
        gen::Dialects{.linalg = hasTensors}, caseCount)
        ->Arg(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("harness/fuzz/plumb", fuzz, std::cref(tool),
                               caseCount)
      ->Arg(1)
      ->Arg(2)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("harness/unchecked/plumb", splitTime, tool,
                               caseCount)
      ->Arg(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

} // namespace plumb::bench
