// Hashes the IR after each stretch of a run, so that two runs show where they
// part.
#pragma once

#include "probe/steps/Timeline.h"
#include "properties/ir/Snapshot.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

class Checkpoints : public Timeline {
public:
  void passBegins(StringRef name, Operation *op) override {
    anchor = passes.empty() ? op : anchor;
    Timeline::passBegins(name, op);
  }
  void willDestroy(OpOrBlock doomed) override {
    if (doomed == OpOrBlock(anchor))
      anchor = nullptr;
  }

  std::vector<Checkpoint> list;

private:
  void stretchEnds(const Stretch &stretch) override {
    constexpr int64_t costOfEntry = 500;
    bool endsPass = stretch.endsPass && passes.size() == 1;
    if (!anchor || stretch.precedesAttempt || (budget < 0 && !endsPass))
      return;
    uint64_t hash = list.empty() ? 0 : list.back().hash;
    if (!stretch.hasDeclined) {
      std::string text = printForDiff(anchor);
      hash = llvm::xxh3_64bits(text);
      budget -= std::ssize(text);
    }
    budget -= costOfEntry;
    // Each step of a conversion has its own hash, so the rest is the driver's.
    Origin origin = stretch.origin.kind == Origin::Conversion
                        ? Origin{Origin::Driver}
                        : stretch.origin;
    list.push_back({budget < 0 ? std::nullopt : std::optional(origin),
                    stretch.pass, stretch.rollback, hash, endsPass});
  }

  /// The op of the outermost pass.
  Operation *anchor = nullptr;
  /// How much more may be printed. After that, only a pass's end is looked at.
  int64_t budget = 100'000'000;
};

} // namespace plumb
