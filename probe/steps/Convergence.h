// Remembers which steps a greedy driver has applied lately, in case it does not
// come to an end.
#pragma once

#include "probe/steps/StepNames.h"
#include "properties/contract/Attempt.h"

#include <deque>

namespace plumb {

class Convergence {
public:
  void beginRound() { ++round; }
  /// A step that is already blamed for a breach is `excused`.
  void applied(const Attempt &attempt, bool excused) {
    const Step &step = attempt.step;
    ++count;
    firstOfName.try_emplace(step.pattern, step.number);
    recent.push_back(
        {step, kindsOf(attempt.created.getArrayRef()), round, excused});
    if (recent.size() > mostRemembered)
      recent.pop_front();
  }

  /// True now and then.
  bool isTimeToLook() const {
    return count >= 2 * mostRemembered && count % mostRemembered == 0;
  }
  /// There have been far more steps than IR of this size needs, or the last
  /// ones were all about a few ops.
  bool isSuspect(size_t size) const {
    constexpr size_t fewOps = 8;
    DenseSet<Location> places;
    for (const Entry &entry : recent)
      places.insert(entry.step.location);
    return count >= (2 * mostRemembered) + (20 * size) ||
           (places.size() <= fewOps &&
            llvm::none_of(places, llvm::IsaPred<UnknownLoc>));
  }
  bool isAtMilestone() const { return std::has_single_bit(count); }
  /// One step of each name and effect from the last two rounds, in order, so
  /// that the first is the same wherever the loop was stopped.
  std::vector<StepRef> cycle(bool withExcused) const {
    std::map<std::pair<StringRef, std::string>, const Step *> byName;
    for (const Entry &entry : recent)
      if (entry.round + 1 >= round && (withExcused || !entry.excused))
        byName.try_emplace(
            {entry.step.pattern, spellEffect(entry.step.op, entry.made)},
            &entry.step);
    std::vector<StepRef> steps;
    for (const auto &[key, step] : byName) {
      StepRef &ref = steps.emplace_back(step->ref());
      ref.effect = key.second;
      // A pattern's first application shows what it does, and a run soon gets
      // there.
      ref.number = firstOfName.lookup(step->pattern);
    }
    return steps;
  }

private:
  static constexpr size_t mostRemembered = 128;
  struct Entry {
    Step step;
    OpKinds made;
    unsigned round;
    bool excused;
  };

  std::deque<Entry> recent;
  DenseMap<StringRef, uint64_t> firstOfName;
  uint64_t count = 0;
  unsigned round = 0;
};

} // namespace plumb
