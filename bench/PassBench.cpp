#include "bench/PassBench.h"

#include "llvm/Support/WithColor.h"

#include <benchmark/benchmark.h>

namespace plumb::bench {

std::vector<Contender> allDrivers() {
  return {{"stock", TimedDriver::Stock},
          {"stock-off", TimedDriver::Stock, false},
          {"plumb", TimedDriver::Engine},
          {"plumb-off", TimedDriver::Engine, false}};
}

PassBench::PassBench(Tool tool, int64_t maxOps, int64_t countedOps)
    : tool(std::move(tool)), maxOps(maxOps), countedOps(countedOps) {}

Runner &PassBench::runnerFor(TimedDriver driver, bool counts) {
  return runners.try_emplace({driver, counts}, tool, driver, counts)
      .first->second;
}

struct PassBench::Entry {
  PassBench &bench;
  Workload workload;
  Contender contender;
  /// The size whose instructions are counted, if any is.
  int64_t countedSize;
  std::optional<uint64_t> instructions = {};
  /// The engine's own, by size. They come from a run that is not timed.
  std::map<int64_t, std::map<std::string, uint64_t>> statistics = {};

  TimeReply run(const Case &testCase, int64_t size, bool counts = false) {
    Runner &runner = bench.runnerFor(contender.driver, counts);
    TimeReply reply = workload.compiler.empty()
                          ? runner.runPasses(testCase)
                          : runner.runCompiler(workload.compiler, testCase);
    if (!reply.error)
      return reply;
    // Google Benchmark crashes in its statistics if only some runs have failed.
    llvm::WithColor::error(llvm::errs(), "plumb-bench")
        << formatv("{0}/{1}/{2}: {3}:{4}: {5}\n", workload.name, contender.name,
                   size, reply.error->position.file, reply.error->position.line,
                   reply.error->text);
    std::exit(2);
  }

  void operator()(benchmark::State &state) {
    int64_t size = state.range(0);
    Case testCase{workload.name,
                  workload.make(size),
                  workload.flags,
                  {contender.rollback, contender.engineOptions}};
    for ([[maybe_unused]] auto iteration : state) {
      TimeReply reply = run(testCase, size);
      state.SetIterationTime(static_cast<double>(reply.measures["pass_ns"]) /
                             1e9);
      state.counters["ops"] = static_cast<double>(reply.ops);
      for (const char *name :
           {"peak_bytes", "casts_in_output", "ops_in_output"})
        if (reply.measures.contains(name))
          state.counters[name] = static_cast<double>(reply.measures[name]);
    }
    state.SetComplexityN(size);
    if (size == countedSize) {
      if (!instructions)
        instructions =
            run(testCase, size, /*counts=*/true).measures["instructions"];
      state.counters["instructions"] = static_cast<double>(*instructions);
    }
    if (contender.driver != TimedDriver::Engine || !workload.compiler.empty())
      return;
    testCase.conditions.engineOptions += ",stats=1";
    if (!statistics.contains(size))
      statistics[size] = run(testCase, size).measures;
    for (const char *name : {"casts_built", "casts_reused", "casts_kept"})
      state.counters[name] = static_cast<double>(statistics[size][name]);
    for (std::string part : {"inverting", "searching", "casting"})
      state.counters[part + "_share"] =
          static_cast<double>(statistics[size][part + "_ns"]) /
          static_cast<double>(statistics[size]["pass_ns"] + 1);
  }
};

void PassBench::add(const Workload &workload, ArrayRef<Contender> contenders) {
  std::vector<int64_t> sizes = workload.sizes;
  llvm::erase_if(
      sizes, [&](int64_t size) { return size * workload.opsPerUnit > maxOps; });
  if (sizes.empty())
    return;
  int64_t countedSize = 0;
  for (int64_t size : sizes)
    if (workload.isCounted && size * workload.opsPerUnit <= countedOps)
      countedSize = size;
  for (const Contender &contender : contenders) {
    auto entry =
        std::make_shared<Entry>(Entry{*this, workload, contender, countedSize});
    auto *family = benchmark::RegisterBenchmark(
        (workload.name + "/" + contender.name).c_str(),
        [entry](benchmark::State &state) { (*entry)(state); });
    family->UseManualTime()->Unit(benchmark::kMillisecond);
    for (int64_t size : sizes)
      family->Arg(size);
    if (sizes.size() > 1)
      family->Complexity();
  }
}

} // namespace plumb::bench
