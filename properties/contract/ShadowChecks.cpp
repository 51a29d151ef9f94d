// How the IR is compared with its shadow.
#include "properties/contract/Shadow.h"

namespace plumb {

Shadow::Difference Shadow::differenceIn(const Unit &unit,
                                        UnannouncedChange::Verb verb) const {
  return {{verb, refTo(*unit.name, unit.state.location), unit.isBlock}};
}

/// All but its place among its siblings, for a unit that was in the IR.
std::optional<Shadow::Difference> Shadow::compareState(Id id,
                                                       bool sinceDriver) const {
  const Unit &unit = units[id];
  if (unit.isCast)
    return std::nullopt;
  State now = describe(unit.address);
  if (now.parent != unit.state.parent &&
      !(unit.excuses & (MayMove | MayVanish)))
    return differenceIn(unit, now.parent ? UnannouncedChange::Moved
                                         : UnannouncedChange::Removed);
  bool hasSameReferences = llvm::equal(
      unit.state.references, now.references,
      [&](const void *old, const void *current) {
        return old == current || (sinceDriver && replaced.contains(old));
      });
  if ((hasSameReferences || (unit.excuses & MayRewire)) &&
      (now.contents == unit.state.contents || (unit.excuses & MayChange)))
    return std::nullopt;
  bool gotNull = llvm::is_contained(now.references, nullptr) &&
                 !llvm::is_contained(unit.state.references, nullptr);
  Difference difference = differenceIn(
      unit, gotNull ? UnannouncedChange::Nulled : UnannouncedChange::Changed);
  // The usual way to add an argument to a function is to modify that.
  if (auto *block = dyn_cast<Block *>(unit.address))
    if (auto owner = ids.find(block->getParentOp()); owner != ids.end())
      difference.isTolerated = units[owner->second].excuses & MayChange;
  return difference;
}

/// Whether it has another sibling on either side, of those that may not move.
bool Shadow::hasMoved(Id id) const {
  auto stays = [&](Id other) {
    return other == none ||
           (units[other].address && units[other].state.parent &&
            !(units[other].excuses & (MayMove | MayVanish)));
  };
  const Unit &unit = units[id];
  if (!stays(id) || unit.isCast)
    return false;
  return llvm::any_of(std::array{false, true}, [&](bool next) {
    Id old = next ? unit.state.next : unit.state.previous;
    if (!stays(old))
      return false;
    OpOrBlock now = siblingOf(unit.address, next);
    if (old != none && now == units[old].address)
      return false;
    while (now && (!ids.contains(now) || !stays(ids.at(now))))
      now = siblingOf(now, next);
    return (now ? ids.at(now) : none) != old;
  });
}

/// For a unit that was not in the IR.
std::optional<Shadow::Difference> Shadow::compareNew(Id id) const {
  const Unit &unit = units[id];
  if (unit.isCast || (unit.excuses & MayMove) || !isInside(unit.address))
    return std::nullopt;
  auto *block = dyn_cast<Block *>(unit.address);
  Operation *op =
      block ? block->getParentOp() : cast<Operation *>(unit.address);
  // What comes inside a new op or block needs no word of its own.
  auto parent = ids.find(block ? OpOrBlock(op) : op->getBlock());
  if (parent == ids.end() || !units[parent->second].state.parent)
    return std::nullopt;
  return Difference{{UnannouncedChange::Created, refTo(op), unit.isBlock},
                    !block && isa<SymbolOpInterface>(op)};
}

/// No pattern is running, so whatever differs has no known author.
void Shadow::absorbDriversChanges(Id id) {
  // There each pattern has been compared with everything.
  if (isSmall())
    return;
  if (compareState(id, /*sinceDriver=*/true) || hasMoved(id))
    untracedIds.insert(id);
  forEachAdjacent(units[id].address, [&](OpOrBlock other) {
    hasLostTrack |= !ids.contains(other);
  });
}

std::optional<Shadow::Difference> Shadow::compare(Operation *op) {
  auto known = ids.find(op);
  if (known == ids.end() || !units[known->second].state.parent)
    return std::nullopt;
  std::optional<Difference> difference =
      compareState(known->second, /*sinceDriver=*/false);
  if (!difference || units[known->second].isWitnessed)
    return difference;
  untracedIds.insert(known->second);
  return std::nullopt;
}

std::optional<Shadow::Difference> Shadow::compareFocus() {
  touchChangedFocus();
  // The worse first. Something that moved has new siblings, and so have others.
  std::array<std::optional<Difference>, 3> found;
  // The list grows as new ops and blocks come into view.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t index = 0; index < touched.size(); ++index) {
    Id id = touched[index];
    OpOrBlock address = units[id].address;
    if (!address)
      continue;
    bool wasThere = units[id].state.parent;
    bool isWitnessed = units[id].isWitnessed || isSmall();
    std::optional<Difference> difference =
        wasThere ? compareState(id, !isWitnessed) : compareNew(id);
    size_t rank = difference && difference->isTolerated ? 2 : 0;
    if (bool isAttached = isInside(address); isAttached) {
      if (!difference && wasThere && hasMoved(id)) {
        difference = differenceIn(units[id], UnannouncedChange::Moved);
        rank = 1;
      }
      forEachAdjacent(address, [&](OpOrBlock other) {
        if (Id known = idOf(other); !units[known].state.parent)
          touch(known).isWitnessed |= isWitnessed && wasThere;
      });
    }
    if (difference && isWitnessed && !found[rank])
      found[rank] = difference;
    else if (difference && !isWitnessed && wasThere)
      untracedIds.insert(id);
    else if (difference && !isWitnessed)
      hasLostTrack = true;
  }
  settle();
  if (records)
    records->note(runningStep, hasSeenChange, found[0] || found[1] || found[2]);
  for (const std::optional<Difference> &difference : found)
    if (difference)
      return difference;
  return std::nullopt;
}

Verdict Shadow::endAttempt(bool isUndone) {
  Verdict verdict;
  size_t start = attempts.back();
  if (isUndone) {
    for (const auto &entry : ArrayRef(undoLog).drop_front(start))
      touch(entry.first);
    settle();
    llvm::SmallDenseSet<Id, 16> seen;
    for (const auto &[id, before] : ArrayRef(undoLog).drop_front(start)) {
      const Unit &unit = units[id];
      if (!seen.insert(id).second || unit.state == before)
        continue;
      NotUndone::Residue residue = NotUndone::Changed;
      if (!before.parent || !unit.state.parent)
        residue = before.parent ? NotUndone::Lost : NotUndone::LeftBehind;
      // What came or went is why its siblings differ.
      if (!verdict.isViolated() || residue != NotUndone::Changed)
        verdict.violations = {NotUndone{
            NotUndone::FailedPattern, residue,
            refTo(*unit.name, (before.parent ? before : unit.state).location),
            unit.isBlock}};
    }
    undoLog.resize(start);
  }
  attempts.pop_back();
  if (attempts.empty())
    undoLog.clear();
  return verdict;
}

void Shadow::audit() {
  if (isSmall())
    return;
  settle();
  for (Id id : llvm::seq<Id>(units.size()))
    if (units[id].address && units[id].state.parent && !isAsItWas(id))
      absorbDriversChanges(id);
}

} // namespace plumb
