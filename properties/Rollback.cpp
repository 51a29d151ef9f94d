#include "properties/Rollback.h"

namespace plumb {

void checkNothingChanged(const Snapshot &before, const Snapshot &after,
                         StringRef event, Findings &findings) {
  auto [old, now] = std::ranges::mismatch(before.units, after.units);
  if (old == before.units.end() && now == after.units.end())
    return;
  auto isIn = [](const Snapshot &snapshot, const Snapshot::Unit &unit) {
    return llvm::any_of(snapshot.units, [&](const Snapshot::Unit &other) {
      return other.address == unit.address;
    });
  };

  StringRef problem = "is changed or out of place";
  if (old != before.units.end() && !isIn(after, *old))
    problem = "has lost a neighbour or a part";
  else if (!isIn(before, *now))
    problem = "is left behind";
  const Snapshot::Unit &unit =
      now == after.units.end() ? after.units.back() : *now;
  Operation *op = unit.isOp ? static_cast<Operation *>(unit.address)
                            : static_cast<Block *>(unit.address)->getParentOp();
  std::string kind = event.split(' ').second.str();
  std::ranges::replace(kind, ' ', '-');
  findings.push_back(findingAt(op, property::rollback, kind,
                               llvm::formatv("after {0}, {1}'{2}' {3}", event,
                                             unit.isOp ? "" : "a block of ",
                                             nameOf(op), problem)));
}

} // namespace plumb
