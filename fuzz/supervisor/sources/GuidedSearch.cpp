#include "fuzz/supervisor/sources/GuidedSearch.h"

#include "fuzz/supervisor/sources/ScenarioSource.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Jobs.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cmath>
#include <csignal>
#include <mutex>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace plumb {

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
  bool wasStopped = false, isDeath = false;
  /// The end of what the target printed.
  std::string log;
  VerdictCounts verdicts;
};
} // namespace

static std::string spellMode(bool rollback) {
  return rollback ? "rollback-on" : "rollback-off";
}

static std::string folderOf(const std::string &outDir, bool rollback) {
  return outDir + "/guided/" + spellMode(rollback);
}

static VerdictCounts readVerdicts(int file) {
  VerdictCounts counts;
  require(static_cast<int>(pread(file, &counts, sizeof counts, 0)), "pread");
  return counts;
}

static uint64_t casesIn(const VerdictCounts &counts) {
  return counts[Property::Crash].held;
}

static Ending runOnce(const Share &share, double secondsUsed,
                      uint64_t casesUsed, const Tool &tool,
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

  // libFuzzer runs what it reloads from the corpus on top of its limit.
  if (share.cases)
    llvm::append_values(words,
                        formatv("-runs={0}", *share.cases - casesUsed).str(),
                        "-reload=0");
  int logFile = createMemoryFile(), verdictsFile = createMemoryFile();
  require(ftruncate(verdictsFile, sizeof(VerdictCounts)),
          "cannot share a file in memory with the fuzzer");
  Command command{words, tool.environmentForGuided()};
  command.environment.push_back(std::string(verdictsVariable) + "=3");
  Expected<std::unique_ptr<Child>> process =
      Child::spawn(std::move(command), {-1, logFile, logFile, verdictsFile});

  // libFuzzer's own limit is in whole seconds, and waits for the whole corpus.
  Ending ending;
  for (Stopwatch clock; process && !(*process)->waitStatus();) {
    if (!ending.wasStopped &&
        (mustStop() ||
         (casesIn(readVerdicts(verdictsFile)) != 0 &&
          secondsUsed + clock.seconds() > share.seconds.value_or(HUGE_VAL)))) {
      ending.wasStopped = true;
      (*process)->signal(SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  ending.isDeath =
      !ending.wasStopped && (!process || (*process)->waitStatus() != 0);
  ending.verdicts = readVerdicts(verdictsFile);
  ending.log =
      process ? readEndOf(logFile) : llvm::toString(process.takeError());
  close(logFile);
  close(verdictsFile);
  return ending;
}

static Expected<VerdictCounts> runShare(const Share &share, const Tool &tool,
                                        const RunSettings &settings) {
  Stopwatch clock;
  VerdictCounts counts;
  for (unsigned deaths = 0; deaths < maxDeaths; ++deaths) {
    Ending ending = runOnce(share, clock.seconds(), casesIn(counts) + deaths,
                            tool, settings);
    if (ending.isDeath && !StringRef(ending.log).contains("stat::"))
      return createStringError(share.target.program +
                               " did not run: " + StringRef(ending.log).trim());
    counts.add(ending.verdicts);
    if (!ending.isDeath || mustStop() ||
        clock.seconds() >= share.seconds.value_or(HUGE_VAL) ||
        casesIn(counts) + deaths + 1 >= share.cases.value_or(UINT64_MAX))
      break;
  }
  return counts;
}

/// Random bytes give scenarios of every shape, which libFuzzer would otherwise
/// take minutes to grow from nothing.
static Error seedCorpus(const std::string &folder, uint64_t seed) {
  std::error_code error;
  if (fs::directory_iterator(folder, error) != fs::directory_iterator())
    return Error::success();
  for (unsigned index = 0; index < 500; ++index) {
    gen::Choices choices(seed, index);
    std::string bytes(maxChoices / 2, '\0');
    for (char &byte : bytes)
      byte = static_cast<char>(choices.below(256));
    if (Error failure =
            writeFile(formatv("{0}/seed-{1}", folder, index).str(), bytes))
      return failure;
  }
  return Error::success();
}

static Error appendArtifacts(const Target &target, std::vector<Case> &cases) {
  std::string folder = target.folder + "/artifacts";
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error)) {
    auto bytes = llvm::MemoryBuffer::getFile(entry->path());
    if (!bytes)
      return createFileError(entry->path(), bytes.getError());
    gen::Choices choices(llvm::arrayRefFromStringRef((*bytes)->getBuffer()));
    cases.push_back(asCase(generateCase(choices, {.rollback = target.rollback}),
                           entry->path()));
  }
  return error ? createFileError(folder, error) : Error::success();
}

Expected<GuidedResult> searchGuided(const Tool &tool,
                                    const RunSettings &settings,
                                    const GuidedSearch &search) {
  std::vector<Target> targets;
  for (bool rollback : {true, false}) {
    if (search.rollback.value_or(rollback) != rollback)
      continue;
    Expected<std::string> program = tool.installation().build(
        "plumb-guided", "bin/plumb-fuzz-" + spellMode(rollback));
    if (!program)
      return program.takeError();
    targets.push_back(
        {rollback, *program, folderOf(settings.outDir, rollback)});
    for (const char *part : {"/corpus", "/artifacts"})
      if (std::error_code error =
              fs::create_directories(targets.back().folder + part))
        return createFileError(targets.back().folder + part, error);
    if (Error error =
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
      // Some time must be left for what it finds.
      share.seconds = std::min(*settings.duration, 0.85 * secondsLeft()) *
                      settings.jobs / count;
    if (search.caseLimit)
      share.cases = llvm::divideCeil(*search.caseLimit, count);
  }
  Progress progress(settings.label + "libFuzzer is running");
  GuidedResult result;
  std::mutex mutex;
  std::string problem;
  forEachInParallel(count, settings.jobs, [&](size_t index) {
    Expected<VerdictCounts> counts = runShare(shares[index], tool, settings);
    std::scoped_lock lock(mutex);
    if (counts)
      result.verdicts.add(*counts);
    else
      problem = llvm::toString(counts.takeError());
  });
  result.cases = casesIn(result.verdicts);
  if (!problem.empty())
    return createStringError(problem);
  for (const Target &target : targets)
    if (Error error = appendArtifacts(target, result.artifacts))
      return error;
  return result;
}

Error dropArtifacts(const std::string &outDir) {
  for (bool rollback : {true, false}) {
    std::string folder = folderOf(outDir, rollback) + "/artifacts";
    if (std::error_code error = fs::remove_directories(folder))
      return createFileError(folder, error);
  }
  return Error::success();
}

} // namespace plumb
