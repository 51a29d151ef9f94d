// plumb-bench: Google Benchmark's command line, with a few options of ours.
#include "bench/Suites.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Terminal.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

#include <benchmark/benchmark.h>

using namespace plumb;

static int refuse(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "plumb-bench") << message << '\n';
  return 2;
}

static void printHelp() {
  llvm::outs() << R"(plumb-bench [OPTIONS] [FILE -- PASS-FLAGS]
  Runs the suites, or else times your passes on FILE under each driver.
  --max-ops=N   leave out the workloads with more ops, and fuzz at most N cases
                (default: 1000000)
  --count-ops=N count instructions, with Callgrind, on the real workloads of up
                to N ops, or on FILE (default: 0, which counts none)
  --opt=TOOL    the opt tool that holds the passes

)";
  llvm::outs().flush();
  benchmark::PrintDefaultHelp();
}

int main(int argc, char **argv) {
  char **dashes = std::find(argv, argv + argc, StringRef("--"));
  std::vector<std::string> flags(std::min(dashes + 1, argv + argc),
                                 argv + argc);
  argc = static_cast<int>(dashes - argv);
  benchmark::Initialize(&argc, argv, printHelp);

  int64_t maxOps = 1'000'000, countedOps = 0;
  StringRef opt, file;
  for (StringRef word : ArrayRef(argv, argc).drop_front()) {
    if (word.consume_front("--max-ops=")) {
      if (!llvm::to_integer(word, maxOps, 10) || maxOps <= 0)
        return refuse("--max-ops: '" + word + "' is not a number of ops");
    } else if (word.consume_front("--count-ops=")) {
      if (!llvm::to_integer(word, countedOps, 10) || countedOps < 0)
        return refuse("--count-ops: '" + word + "' is not a number of ops");
      if (countedOps != 0 && !llvm::sys::findProgramByName("valgrind"))
        return refuse("--count-ops needs valgrind; --count-ops=0 does without");
    } else if (word.consume_front("--opt=")) {
      opt = word;
    } else if (word.starts_with("-") || !file.empty()) {
      return refuse("unexpected argument '" + word + "'");
    } else {
      file = word;
    }
  }
  if (file.empty() != flags.empty())
    return refuse("give both a file and, after '--', its pass flags");
  Expected<Tool> tool = Tool::locate(argv[0], opt);
  if (!tool)
    return refuse(llvm::toString(tool.takeError()));

  bench::PassBench passes(*tool, maxOps, countedOps);
  if (file.empty()) {
    addRealPasses(passes);
    addInverseMapping(passes);
    addCastPlacement(passes);
    bench::addHarness(*tool, /*caseCount=*/std::min<int64_t>(maxOps, 6000));
  } else if (llvm::ErrorOr<std::string> text = readFile(file)) {
    passes.add({"file/" + asUtf8(file),
                flags,
                [text = *text](int64_t) { return text; },
                {1},
                1,
                /*isCounted=*/true},
               bench::allDrivers());
  } else {
    return refuse(file + ": " + text.getError().message());
  }
  size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return matched == 0 ? 2 : 0;
}
