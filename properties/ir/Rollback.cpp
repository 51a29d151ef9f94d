#include "properties/ir/Rollback.h"

namespace plumb {

Verdict checkNothingChanged(const Snapshot &before, const Snapshot &after,
                            NotUndone::Event event) {
  auto [old, now] = std::ranges::mismatch(before.units, after.units);
  if (old == before.units.end() && now == after.units.end())
    return {};
  auto isIn = [](const Snapshot &snapshot, const Snapshot::Unit &unit) {
    return llvm::any_of(snapshot.units, [&](const Snapshot::Unit &other) {
      return other.address == unit.address;
    });
  };

  NotUndone::Residue residue = NotUndone::Changed;
  if (old != before.units.end() && !isIn(after, *old))
    residue = NotUndone::Lost;
  else if (!isIn(before, *now))
    residue = NotUndone::LeftBehind;
  const Snapshot::Unit &unit =
      now == after.units.end() ? after.units.back() : *now;
  auto *block = dyn_cast<Block *>(unit.address);
  Operation *op =
      block ? block->getParentOp() : cast<Operation *>(unit.address);
  return {{NotUndone{event, residue, refTo(op), block != nullptr}}};
}

} // namespace plumb
