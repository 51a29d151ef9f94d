#include "bench/Runner.h"

#include "bench/timer/Figures.h"

#include "fuzz/supervisor/system/Files.h"
#include "properties/findings/Wording.h"

namespace plumb::bench {

static constexpr double cpuLimit = 600;

static TimeReply failure(const Case &testCase, std::string text) {
  return {Remark{{testCase.name}, std::move(text)}};
}

TimeReply timeCase(WorkerProcess &worker, const Case &testCase) {
  return std::visit(
      llvm::makeVisitor(
          [](TimeReply reply) { return reply; },
          [&](const Exit &exit) {
            return failure(
                testCase,
                wordingOf(classifyDeath(exit).violation).message.text);
          },
          [&](const Refusal &refusal) {
            return failure(testCase, refusal.reason);
          },
          [&](Skip skip) { return failure(testCase, reasonOf(skip).str()); }),
      worker.ask(testCase,
                 TimeRequest{{testCase.name, testCase.text},
                             testCase.conditions.rollback,
                             testCase.conditions.engineOptions,
                             testCase.isGenerated()},
                 cpuLimit));
}

Runner::Runner(Tool tool, TimedDriver driver, bool counts)
    : tool(std::move(tool)),
      driver(driver == TimedDriver::Stock ? Driver::Stock : Driver::Plumb),
      counts(counts), worker(this->tool, this->driver) {
  this->tool.useProbe("libplumb-timer.so");
  if (driver == TimedDriver::Floor)
    this->tool.useEngine("libplumb-floor.so");
  if (counts)
    this->tool.launcher = {"/usr/bin/env",
                           "valgrind",
                           "--quiet",
                           "--tool=callgrind",
                           "--toggle-collect=plumbMeasured",
                           "--dump-after=plumbMeasured",
                           "--combine-dumps=yes",
                           "--callgrind-out-file=" + dumps.path() + "/%p"};
}

/// One for each piece of measured work that the runs since `dumps` was cleared
/// have done.
static std::vector<uint64_t> readCounts(const ScratchFolder &dumps) {
  std::vector<uint64_t> counts;
  std::error_code error;
  for (fs::directory_iterator file(dumps.path(), error), end;
       file != end && !error; file.increment(error))
    if (llvm::ErrorOr<std::string> text = readFile(file->path()))
      for (StringRef line : llvm::split(*text, '\n'))
        if (uint64_t count = 0; line.consume_front("totals: ") &&
                                llvm::to_integer(line, count) && count != 0)
          counts.push_back(count);
  return counts;
}

TimeReply Runner::runPasses(Case testCase) {
  // Callgrind would count one thread alone.
  if (const char *flag = "--mlir-disable-threading";
      counts && !llvm::is_contained(testCase.flags, flag))
    testCase.flags.emplace_back(flag);
  dumps.clear();
  TimeReply reply = timeCase(worker, testCase);
  worker.refresh();
  // Parsing is measured first.
  if (std::vector<uint64_t> counted = readCounts(dumps); !counted.empty())
    reply.measures["instructions"] = counted.back();
  return reply;
}

TimeReply Runner::runCompiler(const std::string &compiler,
                              const Case &testCase) {
  Tool watching = tool;
  watching.useProbe("libplumb-stopwatch.so");
  Command command = watching.command(driver, testCase.flags);
  command.arguments[tool.launcher.size()] = compiler;
  dumps.clear();
  Expected<std::optional<Exit>> exit =
      runToEnd(command, testCase.text, cpuLimit, [](StringRef) {});
  if (!exit)
    return failure(testCase, llvm::toString(exit.takeError()));
  if (!*exit)
    return failure(testCase, reasonOf(reasonToStop()).str());
  TimeReply reply;
  addMeasures(
      StringRef((*exit)->lastOutput).rsplit("stopwatch: ").second.trim(),
      reply);
  if ((*exit)->waitStatus != 0 || reply.measures["pass_ns"] == 0)
    return failure(testCase, compiler + " failed or ran no conversion: " +
                                 (*exit)->lastOutput);
  reply.ops = reply.measures["ops_in_output"];
  for (uint64_t count : readCounts(dumps))
    reply.measures["instructions"] += count;
  return reply;
}

} // namespace plumb::bench
