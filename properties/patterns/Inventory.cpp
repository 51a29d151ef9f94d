#include "properties/patterns/Inventory.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "properties/Snapshot.h"

namespace plumb {

Inventory::Item Inventory::describe(Operation *op) {
  uint64_t wiring = 1;
  for (OpOperand &operand : op->getOpOperands())
    mix(wiring, operand.get().getAsOpaquePointer());
  for (BlockOperand &edge : op->getBlockOperands())
    mix(wiring, edge.get());
  uint64_t contents =
      op->getPropertiesStorageSize() ? size_t{op->hashProperties()} : 1;
  mix(contents, op->getRawDictionaryAttrs().getAsOpaquePointer());
  for (unsigned index : llvm::seq(op->getNumResults()))
    mix(contents, op->getResult(index).getType().getAsOpaquePointer());
  return {op,           op->getBlock(),   wiring, contents, op->getName(),
          op->getLoc(), /*isBlock=*/false};
}

Inventory::Item Inventory::describe(Block *block) {
  uint64_t contents = 1;
  for (Value argument : block->getArguments()) {
    mix(contents, argument.getAsOpaquePointer());
    mix(contents, argument.getType().getAsOpaquePointer());
  }
  Operation *op = block->getParentOp();
  return {block,        block->getParent(), 0, contents, op->getName(),
          op->getLoc(), /*isBlock=*/true};
}

void Inventory::add(const Item &item) {
  if (indexOf.try_emplace(item.unit, items.size()).second)
    items.push_back(item);
}

void Inventory::addTree(Operation *op) {
  add(describe(op));
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      add(describe(&block));
      for (Operation &nested : block)
        addTree(&nested);
    }
  }
}

void Inventory::takeWhole(Operation *given) {
  scope = given;
  items.clear();
  indexOf.clear();
  created.clear();
  if (scope)
    addTree(scope);
}

void Inventory::takeAround(Operation *op) {
  takeWhole(nullptr);
  add(describe(op));
  // A value may have any number of users.
  constexpr size_t mostItems = 32;
  for (Operation *user : op->getUsers()) {
    if (items.size() == mostItems)
      break;
    add(describe(user));
  }
}

void Inventory::excuse(void *unit, uint8_t excuses) {
  if (auto index = indexOf.find(unit); index != indexOf.end())
    items[index->second].excuses |= excuses;
}

void Inventory::excuseUsers(ValueRange values) {
  for (Value value : values)
    if (value)
      for (Operation *user : value.getUsers())
        excuse(user, MayRewire);
}

void Inventory::excuseErasure(Operation *op) {
  excuse(op, MayVanish | MayRewire);
  excuseUsers(op->getResults());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      excuseErasure(&block);
}

void Inventory::excuseErasure(Block *block) {
  excuseReplacement(block);
  for (Operation &op : *block)
    excuseErasure(&op);
}

void Inventory::excuseReplacement(Block *block) {
  excuse(block, MayVanish);
  excuseUsers(block->getArguments());
  for (Operation *branch : block->getUsers())
    excuse(branch, MayRewire);
  for (Operation &op : *block)
    excuse(&op, MayMove);
}

void Inventory::excuse(const Edit &edit) {
  using Kind = Edit::Kind;
  switch (edit.kind) {
  case Kind::CreateOp:
  case Kind::MoveOp:
    created.insert(edit.op);
    if (scope && !scope->isAncestor(edit.op))
      excuseErasure(edit.op);
    return excuse(edit.op, MayMove);
  case Kind::CreateBlock:
  case Kind::MoveBlock:
    created.insert(edit.block);
    // A pattern for the root of a conversion moves its body out of sight.
    if (Operation *owner = edit.block->getParentOp();
        scope && !(owner && scope->isAncestor(owner)))
      excuseErasure(edit.block);
    return excuse(edit.block, MayMove);
  case Kind::ReplaceOp:
  case Kind::EraseOp:
    return excuseErasure(edit.op);
  case Kind::ReplaceUses:
    return excuseUsers(edit.from);
  case Kind::EraseBlock:
    return excuseErasure(edit.block);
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

/// The driver builds, rewires and removes its casts without a word.
static bool isCastName(OperationName name) {
  return name.getTypeID() == TypeID::get<UnrealizedConversionCastOp>();
}

std::optional<UnannouncedChange> Inventory::willDestroy(void *unit) {
  created.erase(unit);
  if (unit == scope)
    scope = nullptr;
  auto index = indexOf.find(unit);
  if (index == indexOf.end())
    return std::nullopt;
  Item &item = items[index->second];
  indexOf.erase(index);
  item.unit = nullptr;
  if ((item.excuses & MayVanish) || isCastName(item.name))
    return std::nullopt;
  return item.change("erased");
}

std::optional<UnannouncedChange>
Inventory::compareContents(const Item &now) const {
  auto index = indexOf.find(now.unit);
  if (index == indexOf.end() || isCastName(now.name))
    return std::nullopt;
  const Item &old = items[index->second];
  if ((now.wiring == old.wiring || (old.excuses & MayRewire)) &&
      (now.contents == old.contents || (old.excuses & MayChange)))
    return std::nullopt;
  UnannouncedChange change = old.change("changed");
  if (now.isBlock) {
    // The usual way to add an argument to a function is to modify that.
    auto parent = indexOf.find(static_cast<Block *>(now.unit)->getParentOp());
    change.isTolerated =
        parent != indexOf.end() && (items[parent->second].excuses & MayChange);
  }
  return change;
}

std::optional<UnannouncedChange> Inventory::compare(Operation *op) const {
  return compareContents(describe(op));
}

void Inventory::report(const UnannouncedChange &change) {
  if (!found || (found->isTolerated && !change.isTolerated))
    found = change;
}

bool Inventory::compareItem(const Item &now, unsigned &lastIndex) {
  auto index = indexOf.find(now.unit);
  if (index == indexOf.end())
    return false;
  Item &old = items[index->second];
  old.isSeen = true;
  if (!(old.excuses & MayMove) && !isCastName(now.name)) {
    if (old.parent != now.parent || index->second < lastIndex)
      report(old.change("moved"));
    lastIndex = index->second;
  }
  if (std::optional<UnannouncedChange> change = compareContents(now))
    report(*change);
  return true;
}

/// What comes inside a new op or block needs no word of its own.
void Inventory::compareRegions(Operation *op, bool isNew) {
  for (Region &region : op->getRegions()) {
    unsigned lastBlock = 0;
    for (Block &block : region) {
      Item blockItem = describe(&block);
      bool isNewBlock = !compareItem(blockItem, lastBlock);
      if (isNewBlock && !isNew && !created.contains(&block))
        report(blockItem.change("created"));
      unsigned lastOp = 0;
      for (Operation &nested : block) {
        Item item = describe(&nested);
        bool isNewOp = !compareItem(item, lastOp);
        if (isNewOp && !isNewBlock && !created.contains(&nested) &&
            !isCastName(item.name)) {
          UnannouncedChange change = item.change("created");
          change.isTolerated = isa<SymbolOpInterface>(nested);
          report(change);
        }
        compareRegions(&nested, isNewOp);
      }
    }
  }
}

std::optional<UnannouncedChange> Inventory::compare() {
  found.reset();
  if (!scope) {
    for (const Item &item : items)
      if (item.unit && !item.isBlock && !(item.excuses & MayVanish))
        if (auto change = compare(static_cast<Operation *>(item.unit)))
          report(*change);
    return found;
  }
  unsigned first = 0;
  compareItem(describe(scope), first);
  compareRegions(scope, /*isNew=*/false);
  for (const Item &item : items)
    if (item.unit && !item.isSeen && !(item.excuses & MayVanish) &&
        !isCastName(item.name))
      report(item.change("removed"));
  return found;
}

} // namespace plumb
