// How the shadow follows the IR. ShadowChecks.cpp compares the two.
#include "properties/contract/Shadow.h"

#include "properties/ir/Snapshot.h"
#include "properties/ir/ThroughCasts.h"

namespace plumb {

static Operation *ownerOf(OpOrBlock unit) {
  auto *block = dyn_cast<Block *>(unit);
  return block ? block->getParentOp() : cast<Operation *>(unit);
}

Shadow::Shadow(Operation *scope, ArrayRef<Id> watched, bool isConversion,
               TrackRecords *records)
    : roots{scope}, watched(watched), isConversion(isConversion),
      records(records) {
  touch(idOf(scope));
  settle();
}

Shadow::Id Shadow::idOf(OpOrBlock unit) {
  auto [found, isNew] = ids.try_emplace(unit, units.size());
  if (isNew)
    units.push_back({.address = unit,
                     .isBlock = isa<Block *>(unit),
                     .isCast = isDriversCast(dyn_cast<Operation *>(unit))});
  return found->second;
}

Shadow::Unit &Shadow::touch(Id id) {
  if (!std::exchange(units[id].isTouched, true))
    touched.push_back(id);
  return units[id];
}

bool Shadow::isRoot(OpOrBlock unit) const {
  return roots.contains(dyn_cast<Operation *>(unit));
}

bool Shadow::isDriversCast(Operation *op) const {
  return isConversion && isUnrealizedCast(op);
}

bool Shadow::isInside(OpOrBlock unit) const {
  Operation *op = ownerOf(unit);
  while (op && !roots.contains(op))
    op = op->getParentOp();
  return op != nullptr;
}

Operation *Shadow::nextTo(Operation *op, bool forwards) const {
  Block::OpListType &ops =
      misfiled.lookup_or(op, op->getBlock())->getOperations();
  return forwards ? ops.getNextNode(*op) : ops.getPrevNode(*op);
}

Operation *Shadow::skipCasts(Operation *op, bool forwards) const {
  while (isDriversCast(op))
    op = nextTo(op, forwards);
  return op;
}

OpOrBlock Shadow::siblingOf(OpOrBlock unit, bool next) const {
  if (auto *block = dyn_cast<Block *>(unit))
    return next ? block->getNextNode() : block->getPrevNode();
  auto *op = cast<Operation *>(unit);
  if (isRoot(op) || isDriversCast(op) || !op->getBlock())
    return nullptr;
  return skipCasts(nextTo(op, next), next);
}

void Shadow::forEachFirstChild(OpOrBlock unit,
                               function_ref<void(OpOrBlock)> visit) const {
  if (auto *block = dyn_cast<Block *>(unit)) {
    if (Operation *first =
            block->empty() ? nullptr : skipCasts(&block->front(), true))
      visit(first);
  } else {
    for (Region &region : cast<Operation *>(unit)->getRegions())
      if (!region.empty())
        visit(&region.front());
  }
}

void Shadow::forEachAdjacent(OpOrBlock unit,
                             function_ref<void(OpOrBlock)> visit) const {
  forEachFirstChild(unit, visit);
  for (bool next : {false, true})
    if (OpOrBlock sibling = siblingOf(unit, next))
      visit(sibling);
}

/// All but the siblings. It follows no operand, so it is safe on damaged IR.
Shadow::State Shadow::describe(OpOrBlock unit) const {
  State state;
  if (auto *block = dyn_cast<Block *>(unit)) {
    state.parent = block->getParent();
    state.contents = hashSignature(block);
    if (Operation *owner = block->getParentOp())
      state.location = owner->getLoc();
    return state;
  }
  auto *op = cast<Operation *>(unit);
  state.parent = isRoot(op) ? static_cast<const void *>(op) : op->getBlock();
  for (OpOperand &operand : op->getOpOperands())
    state.references.push_back(operand.get().getAsOpaquePointer());
  for (BlockOperand &edge : op->getBlockOperands())
    state.references.push_back(edge.get());
  state.contents = hashWithoutOperands(op);
  state.location = op->getLoc();
  return state;
}

void Shadow::relink(Id id) {
  OpOrBlock address = units[id].address;
  if (!address || !units[id].state.parent)
    return;
  auto link = [&](bool next) {
    OpOrBlock sibling = siblingOf(address, next);
    return sibling ? ids.lookup_or(sibling, none) : none;
  };
  Id previous = link(false), next = link(true);
  State &state = units[id].state;
  if (!attempts.empty() && (state.previous != previous || state.next != next))
    undoLog.emplace_back(id, state);
  state.previous = previous;
  state.next = next;
}

bool Shadow::isAsItWas(Id id) const {
  OpOrBlock address = units[id].address;
  const State &old = units[id].state;
  auto hasSibling = [&](Id known, bool next) {
    OpOrBlock sibling = siblingOf(address, next);
    return sibling ? known != none && sibling == units[known].address
                   : known == none;
  };
  State now = describe(address);
  now.previous = old.previous;
  now.next = old.next;
  bool isSame = now == old && hasSibling(old.previous, false) &&
                hasSibling(old.next, true);
  if (isSame)
    forEachFirstChild(address, [&](OpOrBlock other) {
      Id known = ids.lookup_or(other, none);
      isSame &= known != none && units[known].state.parent;
    });
  return isSame;
}

SmallVector<Shadow::Id> Shadow::findChanged(ArrayRef<Id> candidates) const {
  SmallVector<Id> changed;
  llvm::SmallPtrSet<const void *, 16> parentsInside;
  for (Id id : candidates) {
    const Unit &unit = units[id];
    if (unit.address && isAsItWas(id) &&
        (parentsInside.contains(unit.state.parent) || isInside(unit.address)))
      parentsInside.insert(unit.state.parent);
    else
      changed.push_back(id);
  }
  return changed;
}

void Shadow::touchChangedFocus() {
  if (focus.empty())
    return;
  for (Id id : findChanged(focus))
    touch(id);
  for (Id id : focus)
    units[id].isWitnessed = units[id].isTouched;
  // The first difference is the one that is reported.
  std::ranges::stable_sort(touched, {}, [&](Id id) { return units[id].rank; });
  for (Id id : focus)
    units[id].rank = none;
  focus.clear();
}

/// Takes what was touched as it is now.
void Shadow::settle() {
  touchChangedFocus();
  SmallVector<Id> siblings;
  hasSeenChange = false;
  // The list grows as new ops and blocks come into view.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t index = 0; index < touched.size(); ++index) {
    Id id = touched[index];
    OpOrBlock address = units[id].address;
    State now;
    if (address && isInside(address)) {
      now = describe(address);
      units[id].name = ownerOf(address)->getName();
      auto meet = [&](OpOrBlock other) {
        Id known = other ? idOf(other) : none;
        if (other && !units[known].state.parent)
          touch(known);
        return known;
      };
      forEachFirstChild(address, meet);
      now.previous = meet(siblingOf(address, /*next=*/false));
      now.next = meet(siblingOf(address, /*next=*/true));
      if (units[id].isCast)
        for (Value result : cast<Operation *>(address)->getResults())
          replaced.insert(result.getAsOpaquePointer());
    }
    State &old = units[id].state;
    if (old == now)
      continue;
    hasSeenChange = true;
    if (old.previous != now.previous || old.next != now.next)
      siblings.append({old.previous, old.next, now.previous, now.next});
    if (!attempts.empty())
      undoLog.emplace_back(id, old);
    old = std::move(now);
  }
  for (Id id : siblings)
    if (id != none && !units[id].isTouched)
      relink(id);
  for (Id id : touched) {
    units[id].excuses = 0;
    units[id].isTouched = units[id].isWitnessed = false;
  }
  touched.clear();
}

void Shadow::beginAttempt() {
  settle();
  attempts.push_back(undoLog.size());
}

/// Whether the unit is near so many ops that comparing it for each would take
/// quadratic time.
static bool isWide(OpOrBlock unit) {
  constexpr unsigned mostValues = 64;
  if (auto *op = dyn_cast<Operation *>(unit))
    return op->getNumOperands() + op->getNumResults() > mostValues;
  return cast<Block *>(unit)->getNumArguments() > mostValues;
}

void Shadow::addToFocus(Id id) {
  if (Unit &unit = units[id];
      unit.address && unit.state.parent && unit.rank == none) {
    unit.rank = focus.size();
    focus.push_back(id);
  }
}

void Shadow::addToFocus(OpOrBlock unit) {
  if (auto known = ids.find(unit); known != ids.end() && !isWide(unit))
    addToFocus(known->second);
}

/// A value may have any number of users, and a region any number of ops.
static constexpr size_t nearby = 16;
static void addSome(auto &&range, auto add, size_t left = nearby) {
  for (auto it = range.begin(); it != range.end() && left-- > 0; ++it)
    add(*it);
}

/// What a pattern can reach from its op in a step or two.
void Shadow::addNeighbourhood(Operation *root) {
  auto addOp = [&](Operation *op) { addToFocus(op); };
  auto addBlock = [&](Block *block) {
    addToFocus(block);
    addSome(block->getArguments(),
            [&](Value argument) { addSome(argument.getUsers(), addOp); });
  };
  addToFocus(root);
  if (!root->getBlock())
    return;
  addToFocus(root->getBlock());
  addToFocus(root->getParentOp());
  for (bool next : {false, true})
    addToFocus(siblingOf(root, next));
  addSome(root->getUsers(), addOp);
  addSome(root->getOperands(), [&](Value value) {
    if (value)
      addToFocus(value.getDefiningOp());
  });
  addSome(root->getSuccessors(), [&](Block *block) {
    if (block)
      addBlock(block);
  });
  for (Region &region : root->getRegions())
    addSome(region, [&](Block &block) {
      addBlock(&block);
      addSome(llvm::make_pointer_range(block), addOp);
    });
}

void Shadow::focusOn(Operation *root, StringRef step) {
  settle();
  runningStep = step;
  if (isSmall()) {
    for (Id id : llvm::seq<Id>(units.size()))
      addToFocus(id);
  } else {
    for (Id id : watched)
      if (id < units.size())
        addToFocus(id);
    if (root && records && records->isTrusted(step))
      addToFocus(root);
    else if (root)
      addNeighbourhood(root);
  }
  if (SmallVector<Id> changed = findChanged(focus); !changed.empty()) {
    for (Id id : changed)
      absorbDriversChanges(id);
    for (Id id : changed)
      touch(id);
    std::vector<Id> chosen = std::exchange(focus, {});
    settle();
    focus = std::move(chosen);
  }
  for (Id id : focus)
    units[id].isWitnessed = true;
}

void Shadow::excuse(OpOrBlock unit, uint8_t excuses) {
  Id id = idOf(unit);
  units[id].excuses |= excuses & MayMove;
  // The excuse must not cover what happened before.
  if (units[id].rank == none && !units[id].isTouched &&
      units[id].state.parent && compareState(id, /*sinceDriver=*/true))
    untracedIds.insert(id);
  touch(id).excuses |= excuses;
}

void Shadow::excuseUsers(ValueRange values) {
  for (Value value : values) {
    if (!value)
      continue;
    for (Operation *user : value.getUsers())
      excuse(user, MayRewire);
    replaced.insert(value.getAsOpaquePointer());
  }
}

void Shadow::excuseReplacement(Block *block) {
  excuse(block, MayVanish);
  excuseUsers(block->getArguments());
  for (Operation *branch : block->getUsers())
    excuse(branch, MayRewire);
  for (Operation &op : *block)
    excuse(&op, MayMove);
}

void Shadow::excuseTree(OpOrBlock unit, uint8_t excuses) {
  excuse(unit, excuses);
  if (auto *block = dyn_cast<Block *>(unit)) {
    excuseReplacement(block);
    for (Operation &op : *block)
      excuseTree(&op, excuses);
    return;
  }
  auto *op = cast<Operation *>(unit);
  excuseUsers(op->getResults());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      excuseTree(&block, excuses);
}

void Shadow::excuseFolding(Operation *op) {
  excuse(op, MayChange | MayRewire);
  for (Region &region : op->getRegions())
    addSome(
        region, [&](Block &block) { excuse(&block, MayMove | MayChange); },
        isSmall() ? size() : nearby);
}

void Shadow::excuseAll(Operation *op) {
  op->walk([&](Operation *nested) { touch(idOf(nested)); });
  excuseTree(op, Anything);
}

void Shadow::excuse(const Edit &edit) {
  using Kind = Edit::Kind;
  OpOrBlock unit = edit.op ? OpOrBlock(edit.op) : edit.block;
  switch (edit.kind) {
  case Kind::CreateOp:
    if (Operation *next = edit.op->getNextNode();
        next && next->getBlock() != edit.op->getBlock())
      misfiled[edit.op] = next->getBlock();
    if (edit.op->getBlock() && !isInside(edit.op) &&
        llvm::any_of(roots, [&](Operation *root) {
          return root->getBlock() == edit.op->getBlock();
        }))
      roots.insert(edit.op);
    [[fallthrough]];
  case Kind::MoveOp:
  case Kind::CreateBlock:
  case Kind::MoveBlock:
    excuse(unit, MayMove);
    if (!isInside(unit))
      excuseTree(unit, MayVanish | MayRewire);
    return;
  case Kind::ReplaceOp:
  case Kind::EraseOp:
  case Kind::EraseBlock:
    return excuseTree(unit, MayVanish | MayRewire);
  case Kind::ReplaceUses:
  case Kind::ReplaceSomeUses:
    return excuseUsers(edit.from);
  case Kind::InlineBlock:
  case Kind::ConvertBlock:
    return excuseReplacement(edit.block);
  case Kind::ConvertRegion:
    for (Block &block : *edit.region)
      excuseReplacement(&block);
    return;
  case Kind::StartModification:
    return excuse(edit.op, MayChange | MayRewire);
  default:
    return;
  }
}

std::optional<Shadow::Difference> Shadow::willDestroy(OpOrBlock doomed) {
  roots.erase(dyn_cast<Operation *>(doomed));
  misfiled.erase(dyn_cast<Operation *>(doomed));
  auto known = ids.find(doomed);
  if (known == ids.end())
    return std::nullopt;
  Unit &unit = touch(known->second);
  ids.erase(known);
  unit.address = nullptr;
  if (!unit.state.parent || unit.isCast || (unit.excuses & MayVanish))
    return std::nullopt;
  return differenceIn(unit, UnannouncedChange::Erased);
}

} // namespace plumb
