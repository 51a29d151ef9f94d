#include "bench/PassBench.h"

#include "properties/findings/Wording.h"

#include <benchmark/benchmark.h>

namespace plumb::bench {

static constexpr double cpuLimit = 600;

TimeReply timeCase(WorkerProcess &worker, const Case &testCase) {
  auto failure = [&](std::string text) {
    return TimeReply{Remark{{testCase.name}, std::move(text)}};
  };
  return std::visit(
      llvm::makeVisitor(
          [](TimeReply reply) { return reply; },
          [&](const Exit &exit) {
            return failure(
                wordingOf(classifyDeath(exit).violation).message.text);
          },
          [&](const Refusal &refusal) { return failure(refusal.reason); },
          [&](Skip skip) { return failure(reasonOf(skip).str()); }),
      worker.ask(testCase,
                 TimeRequest{{testCase.name, testCase.text},
                             testCase.conditions.rollback,
                             testCase.conditions.engineOptions,
                             testCase.generated},
                 cpuLimit));
}

std::vector<Contender> allDrivers() {
  return {{"stock", Driver::Stock},
          {"stock-off", Driver::Stock, false},
          {"plumb", Driver::Plumb},
          {"plumb-off", Driver::Plumb, false}};
}

PassBench::PassBench(Tool tool, int64_t maxOps)
    : tool(std::move(tool)), plumb(this->tool, Driver::Plumb),
      stock(this->tool, Driver::Stock), maxOps(maxOps) {
  this->tool.useProbe("libplumb-timer.so");
}

struct PassBench::Entry {
  PassBench &bench;
  Workload workload;
  Contender contender;
  /// The engine's own, by size. They come from a run that is not timed.
  std::map<int64_t, std::map<std::string, uint64_t>> statistics = {};

  /// Each run has a process to itself, as under mlir-opt.
  std::optional<TimeReply> run(const Case &testCase, benchmark::State &state) {
    WorkerProcess &worker = bench.workerFor(contender.driver);
    TimeReply reply = timeCase(worker, testCase);
    worker.refresh();
    if (!reply.error)
      return reply;
    bench.failed = true;
    const Remark &error = *reply.error;
    state.SkipWithError((error.position.file + ":" +
                         std::to_string(error.position.line) + ": " +
                         error.text)
                            .c_str());
    return std::nullopt;
  }

  void operator()(benchmark::State &state) {
    int64_t size = state.range(0);
    Case testCase{workload.name,
                  workload.make(size),
                  workload.flags,
                  {contender.rollback, contender.engineOptions}};
    for ([[maybe_unused]] auto iteration : state) {
      std::optional<TimeReply> reply = run(testCase, state);
      if (!reply)
        return;
      state.SetIterationTime(static_cast<double>(reply->measures["pass_ns"]) /
                             1e9);
      state.counters["ops"] = static_cast<double>(reply->ops);
      for (const char *name : {"peak_bytes", "casts_in_output"})
        state.counters[name] = static_cast<double>(reply->measures[name]);
    }
    state.SetComplexityN(size);
    if (contender.driver == Driver::Stock)
      return;
    testCase.conditions.engineOptions += ",stats=1";
    if (!statistics.contains(size))
      statistics[size] = run(testCase, state).value_or(TimeReply()).measures;
    for (const char *name : {"casts_built", "casts_reused", "casts_kept"})
      state.counters[name] = static_cast<double>(statistics[size][name]);
    for (std::string part : {"inverting", "searching", "casting"})
      state.counters[part + "_share"] =
          static_cast<double>(statistics[size][part + "_ns"]) /
          static_cast<double>(statistics[size]["pass_ns"] + 1);
  }
};

void PassBench::add(const Workload &workload,
                    llvm::ArrayRef<Contender> contenders) {
  std::vector<int64_t> sizes = workload.sizes;
  llvm::erase_if(
      sizes, [&](int64_t size) { return size * workload.opsPerUnit > maxOps; });
  if (sizes.empty())
    return;
  for (const Contender &contender : contenders) {
    auto entry = std::make_shared<Entry>(Entry{*this, workload, contender});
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
