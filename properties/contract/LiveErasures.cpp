#include "properties/contract/LiveErasures.h"

#include "properties/ir/ThroughCasts.h"

namespace plumb {

void LiveErasures::add(const Attempt &attempt, const Edit &edit,
                       ValueRange lost) {
  SmallVector<User, 2> users;
  for (Value value : lost)
    for (Operation *user : value.getUsers())
      if (!edit.op->isAncestor(user))
        users.push_back({user, user->getLoc()});
  if (!users.empty())
    erasures.push_back({attempt.step, edit.op->getName(), edit.op->getLoc(),
                        edit.kind == Edit::Kind::ReplaceOp, std::move(users),
                        captureStack()});
}

void LiveErasures::doom(const void *opOrValue) {
  if (doomed.insert(opOrValue).second)
    doomedInOrder.push_back(opOrValue);
}

static SmallVector<Value> valuesReplacedBy(const Edit &edit) {
  if (edit.kind == Edit::Kind::ReplaceOp)
    return edit.op->getResults();
  if (edit.kind == Edit::Kind::ReplaceUses && edit.from)
    return {edit.from};
  return {};
}

Value LiveErasures::findReplacedBefore(const Edit &edit) const {
  for (Value value : valuesReplacedBy(edit))
    if (doomed.contains(value.getAsOpaquePointer()))
      return value;
  return {};
}

void LiveErasures::edited(const Attempt &attempt, const Edit &edit) {
  if (attempt.rollback && edit.endsOp())
    doom(edit.op);
  if (attempt.rollback)
    for (Value value : valuesReplacedBy(edit))
      doom(value.getAsOpaquePointer());
  if (edit.kind == Edit::Kind::FinishModification)
    touched.insert(edit.op);
  else if (edit.kind == Edit::Kind::EraseOp)
    add(attempt, edit, edit.op->getResults());
  else if (edit.kind == Edit::Kind::ReplaceOp)
    for (auto [result, values] :
         llvm::zip(edit.op->getResults(), edit.replacements))
      if (llvm::is_contained(values, Value()))
        add(attempt, edit, result);
  // With rollback on, the uses of a replaced value stay until the end.
  if (edit.replacesUses() && edit.from)
    touched.insert(edit.from.user_begin(), edit.from.user_end());
}

void LiveErasures::attemptEnds(bool undone) {
  auto [keptErasures, keptDoomed] = marks.pop_back_val();
  if (!undone)
    return;
  erasures.erase(erasures.begin() + keptErasures, erasures.end());
  for (; doomedInOrder.size() > keptDoomed; doomedInOrder.pop_back())
    doomed.erase(doomedInOrder.back());
}

void LiveErasures::castBuilt(Operation *cast) {
  if (cast->getNumOperands() == 0)
    castsFromNothing.insert(cast);
}

bool LiveErasures::Erasure::concerns(Location place) const {
  return place == location || llvm::any_of(users, [&](const User &user) {
           return user.location == place;
         });
}

SpottedBreach LiveErasures::Erasure::describe(Operation *user) const {
  return {{step.ref(),
           ErasedInUse{refTo(op, location), refTo(user), isNullReplacement}},
          stack};
}

/// The first user of `cast` that is no cast itself.
static Operation *findRealUser(Operation *cast) {
  llvm::SmallSetVector<Operation *, 4> reached;
  reached.insert(cast);
  for (size_t index = 0; index < reached.size(); ++index) {
    if (!isCast(reached[index]))
      return reached[index];
    reached.insert_range(reached[index]->getUsers());
  }
  return nullptr;
}

std::optional<SpottedBreach> LiveErasures::check(Operation *scope) const {
  if (erasures.empty())
    return std::nullopt;
  DenseMap<Operation *, const Erasure *> untouchedUsers;
  for (const Erasure &erasure : erasures)
    for (const User &user : erasure.users)
      if (!touched.contains(user.op))
        untouchedUsers[user.op] = &erasure;

  std::optional<SpottedBreach> found;
  scope->walk([&](Operation *op) {
    bool hasNull = llvm::is_contained(op->getOperands(), Value());
    const Erasure *cause = isCast(op) ? nullptr : untouchedUsers.lookup(op);
    if (hasNull || (castsFromNothing.contains(op) && isCast(op) &&
                    op->getNumOperands() == 0))
      for (const Erasure &erasure : erasures)
        if (erasure.concerns(op->getLoc()))
          cause = &erasure;
    // A fold may have forwarded the erased value to another user.
    if (hasNull && !cause)
      cause = &erasures.back();
    Operation *user = cause ? findRealUser(op) : nullptr;
    if (user)
      found = cause->describe(user);
    return user ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

} // namespace plumb
