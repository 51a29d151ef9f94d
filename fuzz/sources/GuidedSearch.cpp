#include "fuzz/sources/GuidedSearch.h"

#include "fuzz/Files.h"
#include "fuzz/Jobs.h"
#include "fuzz/sources/GeneratedCase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cmath>
#include <csignal>
#include <thread>

namespace plumb {
using llvm::formatv;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// A target stops at its first finding. It is started again, but a fault that
/// is hit this often will not let it get far.
static constexpr unsigned maxDeaths = 10;
/// A scenario of the usual size takes about a thousand.
static constexpr unsigned maxChoices = 3000;

namespace {
struct Target {
  bool rollback;
  std::string program, folder;
};

struct Share {
  const Target &target;
  uint64_t seed;
  std::optional<double> seconds;
  std::optional<uint64_t> cases;
  std::string log;
};
} // namespace

/// Returns the target's exit status.
static int runOnce(const Share &share, double secondsUsed, uint64_t casesUsed,
                   const Toolbox &toolbox, const RunSettings &settings) {
  const Target &target = share.target;
  std::vector<std::string> words{
      target.program, target.folder + "/corpus",
      "-artifact_prefix=" + target.folder + "/artifacts/",
      // Zero would ask for any seed.
      formatv("-seed={0}", 1 + ((share.seed + casesUsed) % INT32_MAX)),
      formatv("-timeout={0:f0}", std::ceil(settings.timeout)),
      formatv("-max_len={0}", maxChoices), "-len_control=0",
      "-rss_limit_mb=4096", "-print_final_stats=1", "-verbosity=0"};
  if (share.seconds)
    words.push_back(formatv("-max_total_time={0:f0}",
                            std::max(*share.seconds - secondsUsed - 1, 1.0)));
  if (share.cases)
    words.push_back(formatv("-runs={0}", *share.cases - casesUsed));
  std::vector<std::string> environment = toolbox.environmentForGuided();
  environment.push_back(std::string(workerVariable) + "=guided");
  llvm::sys::ProcessInfo process = llvm::sys::ExecuteNoWait(
      target.program, llvm::to_vector_of<StringRef>(words),
      llvm::to_vector_of<StringRef>(environment), {"", share.log, share.log});
  while (process.Pid != 0) {
    if (llvm::sys::ProcessInfo ended = llvm::sys::Wait(process, 0);
        ended.Pid != 0)
      return ended.ReturnCode;
    if (wasInterrupted())
      kill(process.Pid, SIGINT);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return -1;
}

/// Returns how many cases ran, or nothing if the target could not start.
static std::optional<uint64_t> runShare(const Share &share,
                                        const Toolbox &toolbox,
                                        const RunSettings &settings) {
  Stopwatch clock;
  uint64_t cases = 0;
  for (unsigned deaths = 0; deaths < maxDeaths; ++deaths) {
    // The target would write over the start of an old log, and leave the rest.
    if (fs::remove(share.log))
      return std::nullopt;
    int status = runOnce(share, clock.seconds(), cases, toolbox, settings);
    llvm::ErrorOr<std::string> log = readFile(share.log);
    StringRef count = (log ? StringRef(*log) : "")
                          .split("stat::number_of_executed_units:")
                          .second.ltrim();
    uint64_t executed = 0;
    if (count.consumeInteger(10, executed) && !wasInterrupted())
      return std::nullopt;
    cases += executed;
    if (status == 0 || wasInterrupted() ||
        clock.seconds() >= share.seconds.value_or(HUGE_VAL) ||
        cases >= share.cases.value_or(UINT64_MAX))
      break;
  }
  return cases;
}

/// Random bytes give scenarios of every shape, which libFuzzer would otherwise
/// take minutes to grow from nothing.
static llvm::Error seedCorpus(const std::string &folder, uint64_t seed) {
  std::error_code error;
  if (fs::directory_iterator(folder, error) != fs::directory_iterator())
    return llvm::Error::success();
  for (unsigned index = 0; index < 500; ++index) {
    gen::Choices choices(seed, index);
    std::string bytes(maxChoices / 2, '\0');
    for (char &byte : bytes)
      byte = static_cast<char>(choices.below(256));
    if (llvm::Error failure =
            writeFile(formatv("{0}/seed-{1}", folder, index).str(), bytes))
      return failure;
  }
  return llvm::Error::success();
}

static llvm::Error appendArtifacts(const Target &target,
                                   std::vector<Case> &cases) {
  std::string folder = target.folder + "/artifacts";
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error)) {
    auto bytes = llvm::MemoryBuffer::getFile(entry->path());
    if (!bytes)
      return llvm::createFileError(entry->path(), bytes.getError());
    gen::Choices choices(llvm::arrayRefFromStringRef((*bytes)->getBuffer()));
    cases.push_back(
        generateCase(choices, {.rollback = target.rollback}).testCase);
    cases.back().name = entry->path();
  }
  return error ? llvm::createFileError(folder, error) : llvm::Error::success();
}

llvm::Expected<GuidedResult> searchGuided(const Toolbox &toolbox,
                                          const RunSettings &settings,
                                          const GuidedSearch &search) {
  std::vector<Target> targets;
  for (bool rollback : {true, false}) {
    if (search.rollback.value_or(rollback) != rollback)
      continue;
    std::string name = rollback ? "rollback-on" : "rollback-off";
    llvm::Expected<std::string> program =
        toolbox.build("plumb-guided", "bin/plumb-fuzz-" + name);
    if (!program)
      return program.takeError();
    targets.push_back(
        {rollback, *program, settings.outDir + "/guided/" + name});
    for (const char *part : {"/corpus", "/artifacts"})
      if (std::error_code error =
              fs::create_directories(targets.back().folder + part))
        return llvm::createFileError(targets.back().folder + part, error);
    if (llvm::Error error =
            seedCorpus(targets.back().folder + "/corpus", search.seed))
      return error;
  }

  std::vector<Share> shares;
  size_t count = std::max<size_t>(settings.jobs, targets.size());
  for (size_t index = 0; index < count; ++index) {
    const Target &target = targets[index % targets.size()];
    Share &share = shares.emplace_back(
        Share{target,
              search.seed + index + (settings.shard * count),
              {},
              {},
              formatv("{0}/job-{1}.log", target.folder, index)});
    if (settings.duration)
      share.seconds = *settings.duration * settings.jobs / count;
    if (search.caseLimit)
      share.cases = llvm::divideCeil(*search.caseLimit, count);
  }
  catchInterrupts();
  std::vector<std::optional<uint64_t>> counts(count, 0);
  forEachInParallel(count, settings.jobs, [&](size_t index) {
    counts[index] = runShare(shares[index], toolbox, settings);
  });

  GuidedResult result;
  for (auto [share, cases] : llvm::zip(shares, counts)) {
    if (!cases)
      return llvm::createStringError(share.target.program +
                                     " did not run; see " + share.log);
    result.cases += *cases;
  }
  for (const Target &target : targets)
    if (llvm::Error error = appendArtifacts(target, result.artifacts))
      return error;
  return result;
}

} // namespace plumb
