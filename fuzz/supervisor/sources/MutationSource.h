// The cases of `fuzz --from`: the seeds, mutants of them, and programs that
// are grown from their ops. A case that reaches something new becomes a seed
// itself.
#pragma once

#include "fuzz/supervisor/run/RunSettings.h"
#include "fuzz/supervisor/sources/TemplatePool.h"
#include "fuzz/supervisor/sources/Turns.h"
#include "fuzz/supervisor/sources/Vocabulary.h"
#include "fuzz/supervisor/tool/Worker.h"

#include <mutex>
#include <random>
#include <unordered_set>

namespace plumb {

class MutationSource {
public:
  /// Also takes up the corpus that an earlier run left in `settings.outDir`.
  MutationSource(std::vector<Case> seeds, uint64_t seed, uint64_t caseLimit,
                 bool staysNear, const RunSettings &settings);

  /// `helper` does the mutating. Jobs may call these two at the same time.
  std::optional<Case> make(uint64_t index, Worker &helper);
  void learn(const Case &testCase, const Outcome &outcome);

  /// Adds the counts of mutants, how near to the seeds each fault is, and what
  /// went wrong with the corpus.
  void report(Summary &summary) const;

private:
  struct Input {
    std::string text;
    double seconds;
    /// It has only what the seeds have, and its results can be compared.
    bool isNear;
    uint64_t picks = 0, misses = 0;

    /// A small input may still become a large output. Only a time that is long
    /// counts, so that a run with a quick pass can be repeated.
    uint64_t cost() const { return text.size() * (seconds > 1 ? 20 : 1); }
  };
  /// One set of pass flags.
  struct Target {
    /// Has the flags and the conditions, and no text.
    Case model;
    std::deque<Case> unseen = {};
    std::vector<Input> inputs = {};
    std::unordered_set<uint64_t> features = {};
    /// An op matters more for each thing that it has made the passes do.
    TemplatePool::Interest interest = {};
    /// Seeds that are running right now.
    unsigned running = 0;
    /// How many seeds and pieces of seeds have run.
    uint64_t tests = 0;
    uint64_t made = 0;
    /// Of the time that its seeds would get under the flags that were given.
    double share = 1;

    bool isExhausted() const {
      return unseen.empty() && inputs.empty() && running == 0;
    }
    /// Passes that do many things, or have many tests, have many ways to go
    /// wrong.
    double weight() const {
      // One rewrite in each width counts as many features, and is slow too.
      return isExhausted()
                 ? 0
                 : share * (10 + (8 * std::sqrt(features.size())) +
                            static_cast<double>(4 * (tests + unseen.size())));
    }
  };

  void addOtherOptions();
  std::string folderOf(const Target &target) const;
  Target *findTarget(const Case &testCase);

  /// Keeps its templates. Returns whether pieces of it are to take its place.
  bool takeApart(const Case &seed, Target *target, Worker &helper);
  void readPassless(const Target &target, Worker &helper);
  Input &pickInput(Target &target, bool wantsNear);
  void noteMiss(Target &target, const std::string &parent);

  std::string outDir;
  double timeout;
  uint64_t caseLimit;
  /// No mutant is to have an op or a type that the seeds lack.
  bool staysNear;
  Vocabulary vocabulary;
  std::vector<std::string> builtinTypes;
  std::mutex mutex;
  std::mt19937_64 random;
  std::vector<Target> targets;
  /// The seeds whose RUN lines have no pass. They only give templates.
  std::vector<Case> passless;

  TemplatePool templates{random};
  Turns turns;
  uint64_t made = 0, grown = 0, valid = 0, kept = 0;
  std::vector<Remark> errors;
};

} // namespace plumb
