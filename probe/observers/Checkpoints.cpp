#include "probe/observers/Checkpoints.h"

#include "properties/ir/Snapshot.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

void Checkpoints::add(Origin origin, bool mayHaveChanged, bool endsPass) {
  constexpr int64_t costOfEntry = 500;
  if (passes.empty() || !anchor || (budget < 0 && !endsPass))
    return;
  uint64_t hash = list.empty() ? 0 : list.back().hash;
  if (mayHaveChanged) {
    std::string text = printForDiff(anchor);
    hash = llvm::xxh3_64bits(text);
    budget -= std::ssize(text);
  }
  budget -= costOfEntry;
  list.push_back({budget < 0 ? std::nullopt : std::optional(std::move(origin)),
                  passes.back().str(), rollback, hash, endsPass});
}

void Checkpoints::passBegins(StringRef name, Operation *op) {
  add({Origin::Pass});
  if (passes.empty())
    anchor = op;
  rollback.reset();
  passes.push_back(name);
}

void Checkpoints::passEnds() {
  add({Origin::Pass}, /*mayHaveChanged=*/true, passes.size() == 1);
  passes.pop_back();
}

void Checkpoints::driverBegins(const DriverCall &call) {
  add({Origin::Pass});
  if (call.isConversion())
    rollback = call.rollback;
}

} // namespace plumb
