#include "engine/rewrite/Commit.h"

#include "engine/rewrite/FinalValues.h"

namespace plumb::engine {
namespace {

struct Committer {
  const Journal &journal;
  Workspace &space;
  FinalValues finalValues;
  /// A pattern that erased a block while a branch to it stays.
  const Pattern *edgeBreaker = nullptr;
  /// Whether values went that have no link to tell of their end.
  bool erasedUnlinked = false;

  /// The pattern that erased the IR around `value`.
  const Pattern *findEraser(Value value) const {
    for (Block *block = value.getParentBlock(); block;) {
      Operation *parent = block->getParentOp();
      if (!parent)
        return journal.erasedBy.lookup(block);
      if (const Pattern *pattern = journal.erasedBy.lookup(parent))
        return pattern;
      block = parent->getBlock();
    }
    return nullptr;
  }

  bool shouldAnnounce(Block *block) const {
    return space.listener() && !space.graveyard().holds(block);
  }

  void redirectUses(LinkId id, Value finalValue) {
    if (!finalValue)
      return;
    Value from = space.mapping()[id].from;
    for (OpOperand &use : llvm::make_early_inc_range(from.getUses()))
      if (finalValues.takes(id, use))
        space.redirect(use, finalValue);
  }

  void operator()(Journal::OpCreated entry) {
    if (space.shouldAnnounce(entry.op))
      space.listener()->notifyOperationInserted(entry.op, {});
  }
  void operator()(Journal::OpsMoved entry) {
    for (Operation *op : journal.opsOf(entry))
      if (space.shouldAnnounce(op))
        space.listener()->notifyOperationInserted(
            op, {journal.sourceOf(entry), Block::iterator()});
  }
  void operator()(Journal::OpModified entry) {
    if (!entry.cancelled && space.shouldAnnounce(entry.op))
      space.listener()->notifyOperationModified(entry.op);
  }
  void operator()(Journal::OpErased entry) {
    if (space.graveyard().holds(entry.op))
      return;
    SmallVector<Value, 4> values;
    for (unsigned index : llvm::seq(entry.op->getNumResults()))
      values.push_back(finalValues.of(entry.firstLink + index));
    space.announceReplacement(entry.op, values);
    for (auto [index, value] : llvm::enumerate(values))
      redirectUses(entry.firstLink + index, value);
    erasedUnlinked |= holdsBlocks(entry.op);
    space.eraser().erase(entry.op);
  }
  void operator()(Journal::UsesReplaced entry) {
    redirectUses(entry.link, finalValues.of(entry.link));
  }
  void operator()(Journal::BlockCreated entry) {
    if (shouldAnnounce(entry.block))
      space.listener()->notifyBlockInserted(entry.block, nullptr, {});
  }
  void operator()(Journal::BlockMoved entry) {
    if (shouldAnnounce(entry.block))
      space.listener()->notifyBlockInserted(entry.block, entry.from, {});
  }
  void operator()(Journal::BlockErased entry) {
    // A block that handed its ops on goes at once, where listeners of MLIR's
    // driver expect it. The doomed ops that used its arguments let go of them.
    if (entry.block->empty())
      for (Value argument : entry.block->getArguments())
        for (OpOperand &use : llvm::make_early_inc_range(argument.getUses()))
          if (space.doomed().contains(use.getOwner()))
            space.graveyard().park(use);
    for (Operation *branch : entry.block->getUsers())
      if (!space.doomed().contains(branch))
        edgeBreaker = journal.erasedBy.lookup(entry.block);
    erasedUnlinked |=
        !entry.block->empty() ||
        llvm::any_of(entry.block->getArguments(), [&](Value argument) {
          return space.mapping().find(argument) == noLink;
        });
    space.eraser().erase(entry.block);
  }
  void operator()(Journal::BranchesRedirected) const {}
};

} // namespace

LogicalResult commitJournal(const Journal &journal, InverseMapping &inverse,
                            Workspace &space) {
  Committer committer{journal, space, FinalValues(space, inverse)};
  for (ArrayRef<Journal::Entry> rest = journal.entries(); !rest.empty();) {
    const Journal::Entry &soon = rest[std::min(2 * lookAhead, rest.size() - 1)];
    if (const auto *erased = std::get_if<Journal::OpErased>(&soon))
      prefetch(erased->op);
    else if (const auto *block = std::get_if<Journal::BlockErased>(&soon))
      __builtin_prefetch(block->block);
    else if (const auto *uses = std::get_if<Journal::UsesReplaced>(&soon))
      prefetch(space.mapping()[uses->link].from);
    std::visit(committer, rest.consume_front());
  }
  space.eraser().finish([&](OpOperand &use) {
    space.orphan(use, committer.findEraser(use.get()));
  });
  if (committer.erasedUnlinked)
    space.orphanUsersOfBuried();
  return space.checkBranches(committer.edgeBreaker);
}

} // namespace plumb::engine
