#include "probe/ChangeLog.h"

#include "mlir/IR/SymbolTable.h"
#include "properties/ir/Legality.h"
#include "properties/ir/ThroughCasts.h"

namespace plumb {

void ChangeLog::passBegins(StringRef name, Operation *) {
  // One pass may run on each function, and its fault show only in the module.
  if (runningPasses == 0 && name != pass) {
    *this = {};
    pass = name;
  }
  ++runningPasses;
}

void ChangeLog::driverEnds(const DriverCall &call, Operation *scope) {
  if (!call.isConversion())
    return;
  if (scope)
    afterConversions.emplace_back(scope);
  lostScope |= !scope;
}

void ChangeLog::willVerify(Operation *root) {
  beforeVerifier.reset();
  if (!afterConversions.empty())
    beforeVerifier.emplace(root);
}

void ChangeLog::patternBegins(const Attempt &attempt) {
  open.emplace_back(steps.size(), log.size());
  steps.push_back(attempt.step);
  note(Change::Made, attempt.root);
  if (auto symbol = dyn_cast<SymbolOpInterface>(attempt.root))
    note(Change::Made, symbol.getNameAttr().getAsOpaquePointer());
}

void ChangeLog::edited(const Attempt &attempt, const Edit &edit) {
  using Kind = Edit::Kind;
  auto noteUsers = [&](ValueRange values) {
    for (Value value : values)
      if (value)
        for (Operation *user : value.getUsers())
          note(Change::Fed, user);
  };
  if (edit.kind == Kind::CreateOp)
    edit.op->walk([&](Operation *op) {
      note(op == edit.op ? Change::Made : Change::Carried, op);
    });
  if (edit.kind == Kind::FinishModification)
    note(Change::Made, edit.op);
  if (edit.kind == Kind::CreateOp && edit.op->getNextNode() != attempt.root)
    note(Change::Displaced, edit.op);
  if (edit.kind == Kind::MoveOp && !attempt.step.comesWithDriver)
    note(Change::Moved, edit.op);
  if (edit.endsOp())
    noteUsers(edit.op->getResults());
  if (edit.replacesUses())
    noteUsers(edit.from);
  if (edit.op)
    note(Change::Filled, edit.op->getParentOp());
  if (edit.block)
    note(Change::Reshaped, edit.block->getParentOp());
  if (edit.kind == Kind::MoveBlock)
    note(Change::Reshaped, edit.region->getParentOp());
}

void ChangeLog::attemptEnds(const Attempt &attempt) {
  auto [step, start] = open.pop_back_val();
  if (attempt.applied || (!attempt.rollback && attempt.changedIR()))
    return;
  steps.erase(steps.begin() + step, steps.end());
  log.resize(start);
  if (indexed > start) {
    index.clear();
    indexed = 0;
  }
}

void ChangeLog::willDestroy(OpOrBlock doomed) {
  if (auto *op = dyn_cast<Operation *>(doomed); op && !log.empty())
    log.push_back({op, std::nullopt, 0});
}

ChangeLog::LastSteps ChangeLog::lastStepsOn(Subject subject) {
  for (const Entry &entry :
       ArrayRef(log).drop_front(std::exchange(indexed, log.size()))) {
    if (!entry.change)
      index.erase(entry.subject);
    else if (entry.subject)
      index[entry.subject][static_cast<unsigned>(*entry.change)] = entry.step;
  }
  return index.lookup(subject);
}

void ChangeLog::forEachMade(
    Operation *root, function_ref<void(Operation *, const Step &)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    LastSteps last = lastStepsOn(op);
    if (auto maker = last.find(static_cast<unsigned>(Change::Made));
        maker != last.end())
      visit(op, steps[maker->second]);
  });
}

bool ChangeLog::isAsConversionLeftIt(Operation *op) const {
  if (lostScope || !beforeVerifier)
    return lostScope;
  auto now = std::ranges::find(beforeVerifier->units, OpOrBlock(op),
                               &Snapshot::Unit::address);
  return now != beforeVerifier->units.end() &&
         llvm::any_of(afterConversions, [&](const Snapshot &snapshot) {
           return llvm::is_contained(snapshot.units, *now);
         });
}

static bool isUnreachable(Operation *op) {
  for (; op && op->getParentRegion(); op = op->getParentOp())
    if (!op->getBlock()->isEntryBlock() &&
        !findReachableBlocks(*op->getParentRegion()).contains(op->getBlock()))
      return true;
  return false;
}

Provenance ChangeLog::provenanceOf(Operation *op, Operation *definition,
                                   bool isAfterPass) {
  Provenance provenance{
      .isCast = isCast(op),
      .isTerminator = op->mightHaveTrait<OpTrait::IsTerminator>(),
      .isUnreachable = isUnreachable(op),
      .definitionIsCast = isCast(definition),
      .isAfterPass = isAfterPass,
      .isAsConversionLeftIt = isAfterPass && isAsConversionLeftIt(op)};
  auto add = [&](Relative relative, Subject subject) {
    for (auto [change, step] : lastStepsOn(subject))
      provenance.clues.push_back(
          {relative, static_cast<Change>(change), steps[step].ref()});
  };
  add(Relative::Itself, op);
  add(Relative::Parent, op->getParentOp());
  add(Relative::Definition, definition);
  if (provenance.definitionIsCast)
    for (Value input : definition->getOperands())
      add(Relative::CastInput, input.getDefiningOp());
  op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
    add(Relative::Symbol, reference.getLeafReference().getAsOpaquePointer());
  });
  return provenance;
}

} // namespace plumb
