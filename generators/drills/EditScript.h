// Edits to ops and blocks that any rewriter can make. They name their subjects
// by number, so that one script fits two copies of the IR.
#pragma once

#include "generators/drills/Drill.h"
#include "mlir/IR/PatternMatch.h"

#include <map>

namespace plumb::drill {

struct Edit {
  enum Verb : uint8_t {
    // Of ops.
    Append,
    InsertBefore,
    MoveBefore,
    MoveAfter,
    MoveToEnd,
    Mark,
    Retype,
    Cancel,
    Replace,
    Erase,
    // Of blocks.
    AddBlock,
    AddBlockBefore,
    Split,
    MoveBlock,
    InlineRegion,
    InlineBlock,
    EraseBlock,
    // The bounds of a nested pattern.
    Begin,
    Succeed,
    Fail,
  };
  Verb verb;
  /// A new op or block gets `subject` as its number.
  unsigned subject = 0, place = 0;

  std::string describe() const;
};

/// IR to edit, and a record of what a listener hears about it.
class Stage : public RewriterBase::Listener {
public:
  /// The numbers of the one op that a stage starts with, and of its one block.
  static constexpr unsigned firstOp = 1, firstBlock = 2;
  explicit Stage(const Drill &drill);

  void apply(const Edit &edit, RewriterBase &rewriter);
  Operation *root() { return *owner; }
  Operation *op(unsigned number) const { return ops.lookup(number); }
  Block *block(unsigned number) const { return blocks.lookup(number); }
  unsigned numberOf(const void *part) const { return numbers.lookup(part); }
  /// For a new op, whose address a numbered one may have had.
  Operation *withoutNumber(Operation *op);
  std::string describe(Operation *op) const;

  /// By the number of the op or block that it was about.
  std::map<unsigned, std::vector<std::string>> heard;

private:
  using Listener::notifyOperationReplaced;
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;

  Operation *makeOp(unsigned number);
  void editOp(const Edit &edit, RewriterBase &rewriter);
  void editBlock(const Edit &edit, RewriterBase &rewriter);

  const Drill &drill;
  OwningOpRef<Operation *> owner;
  DenseMap<unsigned, Operation *> ops;
  DenseMap<unsigned, Block *> blocks;
  /// By address, since a listener must not look into an op. A region has the
  /// number of its op.
  DenseMap<const void *, unsigned> numbers;
  /// A block may be announced before the call that makes it returns.
  unsigned newBlock = 0;
};

} // namespace plumb::drill
