// Finds the changes that a pattern made without the rewriter: it takes stock of
// the IR, strikes out what the rewriter was told of, and compares the rest.
#pragma once

#include "properties/patterns/Attempt.h"

namespace plumb {

struct UnannouncedChange {
  /// "created", "changed", "moved", "removed" or "erased".
  StringRef verb;
  /// The op, or the op whose block it is.
  OperationName op;
  Location location;
  bool isBlock;
  /// MLIR's own patterns do this as a matter of course, and the rewriter has no
  /// other way to do some of it. It still cannot be undone.
  bool isTolerated = false;
};

class Inventory {
public:
  /// Takes stock of all that is under `scope`, and forgets the earlier stock.
  void takeWhole(Operation *scope);
  /// Takes stock of only `op` and its users.
  void takeAround(Operation *op);
  size_t size() const { return items.size(); }

  void excuse(const Edit &edit);
  /// Gives a change if nothing excuses the end of this op or block.
  std::optional<UnannouncedChange> willDestroy(void *unit);
  /// Whether `op` has been changed already, with no excuse.
  std::optional<UnannouncedChange> compare(Operation *op) const;
  /// The first change, if possible one that is not tolerated.
  std::optional<UnannouncedChange> compare();

private:
  enum Excuse : uint8_t {
    MayMove = 1,
    MayVanish = 2,
    MayChange = 4,
    /// Its operands and successors.
    MayRewire = 8,
  };
  struct Item {
    void *unit, *parent;
    /// An op's operands and successors, and all else.
    uint64_t wiring, contents;
    OperationName name;
    Location location;
    bool isBlock;
    uint8_t excuses = 0;
    bool isSeen = false;

    UnannouncedChange change(StringRef verb) const {
      return {verb, name, location, isBlock};
    }
  };

  static Item describe(Operation *op);
  static Item describe(Block *block);
  void add(const Item &item);
  void addTree(Operation *op);
  void excuse(void *unit, uint8_t excuses);
  void excuseUsers(ValueRange values);
  void excuseErasure(Block *block);
  void excuseErasure(Operation *op);
  void excuseReplacement(Block *block);
  std::optional<UnannouncedChange> compareContents(const Item &now) const;
  /// Returns whether the item is in stock.
  bool compareItem(const Item &now, unsigned &lastIndex);
  void compareRegions(Operation *op, bool isNew);
  void report(const UnannouncedChange &change);

  /// Null if the stock is of single ops.
  Operation *scope = nullptr;
  std::vector<Item> items;
  DenseMap<void *, unsigned> indexOf;
  llvm::SmallPtrSet<void *, 16> created;
  std::optional<UnannouncedChange> found;
};

} // namespace plumb
