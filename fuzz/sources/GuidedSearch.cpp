#include "fuzz/sources/GuidedSearch.h"

#include "fuzz/Files.h"
#include "fuzz/Jobs.h"
#include "fuzz/sources/GeneratedCase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <csignal>
#include <mutex>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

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
};

struct Ending {
  int waitStatus = -1;
  /// The end of what the target printed.
  std::string log;
};
} // namespace

static std::string spellMode(bool rollback) {
  return rollback ? "rollback-on" : "rollback-off";
}

static std::string folderOf(const std::string &outDir, bool rollback) {
  return outDir + "/guided/" + spellMode(rollback);
}

static Ending runOnce(const Share &share, double secondsUsed,
                      uint64_t casesUsed, const Toolbox &toolbox,
                      const RunSettings &settings) {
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
  int logFile = createMemoryFile();
  llvm::Expected<pid_t> process =
      spawn({words, toolbox.environmentForGuided()}, {-1, logFile, logFile});
  Ending ending;
  while (process && waitpid(*process, &ending.waitStatus, WNOHANG) == 0) {
    if (wasInterrupted())
      kill(*process, SIGINT);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  ending.log =
      process ? readEndOf(logFile) : llvm::toString(process.takeError());
  close(logFile);
  return ending;
}

/// Returns how many cases ran.
static llvm::Expected<uint64_t> runShare(const Share &share,
                                         const Toolbox &toolbox,
                                         const RunSettings &settings) {
  Stopwatch clock;
  uint64_t cases = 0;
  for (unsigned deaths = 0; deaths < maxDeaths; ++deaths) {
    auto [status, log] =
        runOnce(share, clock.seconds(), cases, toolbox, settings);
    StringRef count =
        StringRef(log).split("stat::number_of_executed_units:").second.ltrim();
    uint64_t executed = 0;
    if (count.consumeInteger(10, executed) && !wasInterrupted())
      return llvm::createStringError(share.target.program +
                                     " did not run: " + StringRef(log).trim());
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
    llvm::Expected<std::string> program =
        toolbox.build("plumb-guided", "bin/plumb-fuzz-" + spellMode(rollback));
    if (!program)
      return program.takeError();
    targets.push_back(
        {rollback, *program, folderOf(settings.outDir, rollback)});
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
        Share{target, search.seed + index + (settings.shard * count), {}, {}});
    if (settings.duration)
      share.seconds = *settings.duration * settings.jobs / count;
    if (search.caseLimit)
      share.cases = llvm::divideCeil(*search.caseLimit, count);
  }
  catchInterrupts();
  GuidedResult result;
  std::mutex mutex;
  std::string problem;
  forEachInParallel(count, settings.jobs, [&](size_t index) {
    llvm::Expected<uint64_t> cases = runShare(shares[index], toolbox, settings);
    std::scoped_lock lock(mutex);
    if (cases)
      result.cases += *cases;
    else
      problem = llvm::toString(cases.takeError());
  });
  if (!problem.empty())
    return llvm::createStringError(problem);
  for (const Target &target : targets)
    if (llvm::Error error = appendArtifacts(target, result.artifacts))
      return error;
  return result;
}

llvm::Error dropArtifacts(const std::string &outDir) {
  for (bool rollback : {true, false}) {
    std::string folder = folderOf(outDir, rollback) + "/artifacts";
    if (std::error_code error = fs::remove_directories(folder))
      return llvm::createFileError(folder, error);
  }
  return llvm::Error::success();
}

} // namespace plumb
