// mlir-plumb selftest --mechanical: fuzzes each mutant that
// test/seeded/mutate.py makes of the engine.
//
// A first round with no mutant notes which cases each one could change at all.
// Only those need to run again, which gives the same answer much sooner.
#include "fuzz/supervisor/commands/Setup.h"
#include "fuzz/supervisor/sources/ScenarioSource.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Jobs.h"
#include "fuzz/supervisor/system/Scratch.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Regex.h"

#include <mutex>

namespace plumb {

static constexpr uint64_t defaultCases = 20'000;
static constexpr double cpuLimit = 1;

namespace {
struct Mutant {
  StringRef name, description;
  /// What test/seeded/survivors.toml says of it, if anything.
  bool isListedAsEquivalent;
  StringRef reason;
  /// Empty if it was not caught.
  std::string property = {}, kind = {};
  /// Up to the first finding.
  uint64_t cases = 0;
  bool wasReached = false, changedOutput = false;

  bool caught() const { return !property.empty(); }
  /// What a run has shown outweighs the list.
  bool isEquivalent() const {
    return isListedAsEquivalent && !caught() && !changedOutput;
  }
  bool hasListedReason() const {
    return !reason.empty() && !(isListedAsEquivalent && changedOutput);
  }
  bool isUnexplained() const { return !caught() && !hasListedReason(); }
  StringRef whyItSurvives() const {
    if (hasListedReason())
      return reason;
    if (changedOutput)
      return "It changes an output, and no property objects.";
    return wasReached ? "It changed no output, and has not been studied."
                      : "No case reached it.";
  }
};

/// What the engine makes of a case when no mutant is on.
struct Baseline {
  llvm::BitVector reached;
  llvm::hash_code output;
};

class Campaign {
public:
  Campaign(const Tool &tool, const Invocation &invocation, uint64_t seed)
      : tool(tool), jobs(jobsOf(invocation)),
        source(seed, generatorOptions(invocation), ""),
        baselines(invocation.cases.value_or(defaultCases)) {}

  /// Fails if the engine has a finding of its own.
  Error runBaseline(size_t mutants) {
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    Error errors = Error::success();
    Progress progress([&] {
      return formatv("{0} cases ran with no mutant", next.load()).str();
    });
    runJobs(jobs, [&] {
      Error error = runBaselineJob(mutants, next);
      std::lock_guard lock(mutex);
      errors = llvm::joinErrors(std::move(errors), std::move(error));
    });
    return errors;
  }

  void hunt(Mutant &mutant, size_t number) {
    Tool mutated = tool;
    mutated.useSeededFault(mutant.name);
    Worker worker(mutated, Driver::Plumb);
    while (mutant.cases < baselines.size() && !mutant.caught() &&
           !wasInterrupted()) {
      size_t index = mutant.cases++;
      if (!baselines[index].reached[number])
        continue;
      mutant.wasReached = true;
      Outcome outcome = run(worker, index);
      mutant.changedOutput |= hashOf(outcome) != baselines[index].output;
      if (outcome.isRefused()) {
        // The worker tries one conversion before it takes any case.
        mutant.property = nameOf(Property::Crash);
        mutant.kind = "at-start";
      } else if (!outcome.findings().empty()) {
        FaultId id = FaultId::of(outcome.findings().front(), Driver::Plumb);
        mutant.property = id.property;
        mutant.kind = id.kind;
      }
    }
  }

private:
  Outcome run(Worker &worker, size_t index) {
    Case testCase = source.make(index);
    testCase.conditions.printsOutput = true;
    return worker.run(testCase, cpuLimit);
  }

  static llvm::hash_code hashOf(const Outcome &outcome) {
    return llvm::hash_combine(outcome.output.printed.text,
                              llvm::hash_combine_range(outcome.allErrors));
  }

  Error runBaselineJob(size_t mutants, std::atomic<size_t> &next) {
    ScratchFolder folder;
    std::string path = folder.path() + "/reached";
    Expected<fs::file_t> file =
        fs::openNativeFileForReadWrite(path, fs::CD_CreateNew, fs::OF_None);
    if (!file)
      return file.takeError();
    std::error_code error = fs::resize_file(*file, mutants);
    fs::mapped_file_region shared(*file, fs::mapped_file_region::readwrite,
                                  mutants, 0, error);
    if (fs::closeFile(*file) || error)
      return createFileError(path, error);

    Tool noting = tool;
    noting.useSeededFault(path);
    Worker worker(noting, Driver::Plumb);
    for (size_t index = next++; index < baselines.size() && !wasInterrupted();
         index = next++) {
      Outcome outcome = run(worker, index);
      if (outcome.isRefused())
        return createStringError(outcome.error.text);
      if (!outcome.findings().empty())
        return createStringError(
            formatv("case {0} has a finding with no mutant on; 'mlir-plumb "
                    "fuzz --driver=plumb' with this seed shows it",
                    index));
      baselines[index] = {llvm::BitVector(mutants), hashOf(outcome)};
      for (size_t number : llvm::seq(mutants))
        baselines[index].reached[number] =
            std::exchange(shared.data()[number], 0) != 0;
    }
    return Error::success();
  }

  const Tool &tool;
  unsigned jobs;
  ScenarioSource source;
  std::vector<Baseline> baselines;
};

struct Score {
  size_t all, caught, equivalent;

  explicit Score(ArrayRef<Mutant> mutants)
      : all(mutants.size()),
        caught(llvm::count_if(mutants, std::mem_fn(&Mutant::caught))),
        equivalent(
            llvm::count_if(mutants, std::mem_fn(&Mutant::isEquivalent))) {}
  /// Of those that change behaviour, or may.
  double percent() const {
    return all == equivalent ? 100
                             : 100.0 * static_cast<double>(caught) /
                                   static_cast<double>(all - equivalent);
  }
};
} // namespace

static void printJson(ArrayRef<Mutant> mutants, uint64_t seed, double seconds) {
  json::Array list;
  for (const Mutant &mutant : mutants) {
    auto ifCaught = [&](bool caught, StringRef text) {
      return mutant.caught() == caught ? json::Value(text) : nullptr;
    };
    list.push_back(
        json::Object{{"name", mutant.name},
                     {"description", mutant.description},
                     {"caught", mutant.caught()},
                     {"property", ifCaught(true, mutant.property)},
                     {"kind", ifCaught(true, mutant.kind)},
                     {"cases", mutant.cases},
                     {"reached", mutant.wasReached},
                     {"changed_output", mutant.changedOutput},
                     {"equivalent", mutant.isEquivalent()},
                     {"reason", ifCaught(false, mutant.whyItSurvives())}});
  }
  llvm::outs() << formatv(
      "{0:2}\n",
      json::Value(json::Object{{"mutants", std::move(list)},
                               {"percent_caught", Score(mutants).percent()},
                               {"seed", seed},
                               {"seconds", seconds},
                               {"interrupted", wasInterrupted()}}));
}

static void printSurvivors(ArrayRef<Mutant> mutants, uint64_t seed) {
  for (bool equivalent : {true, false})
    for (const Mutant &mutant : mutants)
      if (!mutant.caught() && mutant.isEquivalent() == equivalent)
        llvm::outs() << formatv("{0} {1} {2}\n  {3}\n",
                                equivalent               ? "equivalent"
                                : mutant.isUnexplained() ? "MISSED"
                                                         : "listed",
                                mutant.name, mutant.description,
                                mutant.whyItSurvives());
  Score score(mutants);
  llvm::outs() << formatv(
      "caught {0} of {1} mutants from seed {2} ({3:f1}%), leaving aside {4} "
      "more that change no behaviour\n",
      score.caught, score.all - score.equivalent, seed, score.percent(),
      score.equivalent);
}

int runMechanicalSelftest(const Invocation &invocation) {
  if (invocation.duration)
    return refuse("--mechanical goes by --cases, and takes no --time");
  Expected<Tool> tool = Tool::locate(invocation.argv0, "");
  if (!tool)
    return refuse(tool.takeError());
  Expected<std::vector<std::string>> lines =
      tool->installation().listSeededFaults(/*mechanical=*/true);
  if (!lines)
    return refuse(lines.takeError());
  llvm::Regex wanted(invocation.seededFault.empty() ? "."
                                                    : invocation.seededFault);
  std::vector<Mutant> mutants;
  std::vector<size_t> numbers;
  for (auto [number, line] : llvm::enumerate(*lines)) {
    auto [mutant, listed] = StringRef(line).split('\t');
    auto [name, description] = mutant.split(' ');
    auto [verdict, reason] = listed.split('\t');
    if (!wanted.match(name))
      continue;
    mutants.push_back({name, description, verdict == "equivalent", reason});
    numbers.push_back(number);
  }
  if (mutants.empty())
    return refuse("no mutant's name matches '" + invocation.seededFault + "'");

  uint64_t seed = pickSeed(invocation);
  llvm::errs() << formatv("hunting {0} mutants from seed {1}\n", mutants.size(),
                          seed);
  Stopwatch clock;
  catchInterrupts();
  Campaign campaign(*tool, invocation, seed);
  if (Error error = campaign.runBaseline(lines->size()))
    return refuse(std::move(error));
  std::atomic<size_t> done = 0;
  Progress progress([&] {
    return formatv("{0} of {1} mutants are done", done.load(), mutants.size())
        .str();
  });
  forEachInParallel(mutants.size(), jobsOf(invocation), [&](size_t index) {
    campaign.hunt(mutants[index], numbers[index]);
    ++done;
  });
  if (wasInterrupted())
    return refuse("interrupted, so there is no score");
  if (invocation.json)
    printJson(mutants, seed, clock.seconds());
  else
    printSurvivors(mutants, seed);
  return llvm::any_of(mutants, std::mem_fn(&Mutant::isUnexplained))
             ? exitFindings
             : exitClean;
}

} // namespace plumb
