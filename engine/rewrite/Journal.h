// The edits of a conversion, in order: undone by a rollback, and announced by
// the commit.
#pragma once

#include "engine/erase/DoomedSet.h"
#include "engine/mapping/ValueMapping.h"
#include "engine/rewrite/OpSnapshot.h"

#include "engine/support/LargeArrays.h"
#include <variant>

namespace plumb::engine {

class Journal {
public:
  struct OpCreated {
    Operation *op;
  };
  struct OpsMoved {
    uint32_t run;
  };
  struct OpModified {
    Operation *op;
    uint32_t snapshot;
    bool cancelled = false;
  };
  /// The op stays in place. Its results have the links from `firstLink` on.
  struct OpErased {
    Operation *op;
    LinkId firstLink;
  };
  struct UsesReplaced {
    LinkId link;
  };
  struct BlockCreated {
    Block *block;
  };
  struct BlockMoved {
    Block *block;
    Region *from;
    Block *wasBefore;
  };
  /// The block is unlinked, with its ops inside.
  struct BlockErased {
    Block *block;
    Region *from;
    Block *wasBefore;
  };
  struct BranchesRedirected {
    Block *from, *to;
  };
  using Entry =
      std::variant<OpCreated, OpsMoved, OpModified, OpErased, UsesReplaced,
                   BlockCreated, BlockMoved, BlockErased, BranchesRedirected>;

  /// Neighbours that moved together. Splitting a block reports each op, so
  /// without runs a series of splits would take quadratic memory.
  struct Run {
    Operation *first, *last;
    Block *from;
    Operation *wasBefore;
    /// Where its ops start in `movedOps`.
    size_t firstMoved;
  };

  /// Only a listener needs to know each op of a run.
  explicit Journal(bool listMovedOps) : listMovedOps(listMovedOps) {}

  void reserve(size_t count) { log.reserve(count); }
  template <typename Edit>
  void add(Edit edit) {
    // To copy a whole entry from the stack would wait for all earlier stores.
    log.emplace_back().emplace<Edit>(edit);
    growing = nullptr;
  }
  /// The quick way to record a move, for all but the first op of a split. That
  /// takes the last op of one block again and again, to the front of another.
  bool growRunBackwards(Operation *op, OpBuilder::InsertPoint previous) {
    if (!growing || previous.getBlock() != growing->from ||
        previous.getPoint() != growing->from->end() ||
        std::next(op->getIterator()) != growing->first->getIterator())
      return false;
    growing->first = op;
    return true;
  }
  /// Records that `first` to `last` stood at `previous` until now.
  void addMove(Operation *first, Operation *last,
               OpBuilder::InsertPoint previous);
  void startModification(Operation *op);
  /// Restores the op to its last `startModification`.
  void cancelModification(Operation *op);

  /// A point to roll back to. No run grows across it.
  size_t mark() {
    growing = nullptr;
    return lastMark = log.size();
  }
  void rollBack(size_t mark, DoomedSet &doomed, Graveyard &graveyard);

  /// Who erased an op with regions, or a block. Results have links to say so.
  llvm::SmallDenseMap<void *, const Pattern *> erasedBy;

  ArrayRef<Entry> entries() const { return log; }
  Block *sourceOf(OpsMoved move) const { return runs[move.run].from; }
  ArrayRef<Operation *> opsOf(OpsMoved move) const;

private:
  struct Undo;
  bool extendLastRun(Operation *first, Operation *last, Block *from,
                     Operation *wasBefore);

  LargeVector<Entry> log;
  LargeVector<Run> runs;
  std::vector<Operation *> movedOps;
  /// A stack of `snapshotCount`; those above are kept for reuse.
  std::vector<std::unique_ptr<OpSnapshot>> snapshots;
  uint32_t snapshotCount = 0;
  size_t lastMark = 0;
  /// The run of the last entry, if it came from the end of another block.
  Run *growing = nullptr;
  bool listMovedOps;
};

} // namespace plumb::engine
