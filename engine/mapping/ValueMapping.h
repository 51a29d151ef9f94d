// What patterns replaced each value by.
//
// One replacement is a link, and links form chains: %a by %b, then %b by %c.
// The casts that the engine builds are not links (see Materializer), so a chain
// cannot close into a cycle through one.
#pragma once

#include "engine/support/AddressTable.h"

#include "engine/support/LargeArrays.h"
#include <vector>

namespace plumb::engine {

using LinkId = uint32_t;
inline constexpr LinkId noLink = AddressTable<Value>::absent;

enum class LinkKind : uint8_t {
  /// A result of a replaced op.
  Result,
  /// A result of an op that was erased with no replacement.
  Erased,
  /// An argument of a block that was inlined or given a new signature.
  Argument,
  /// Only the uses were replaced; the value itself may stay.
  Uses,
};

/// There is one for each replaced value, so it is small.
struct Link {
  // The union keeps the compiler from writing this.
  Link() {} // NOLINT(modernize-use-equals-default)

  Value from;
  /// How many values replace `from`. With none it is *dropped*.
  uint32_t count = 0;
  LinkKind kind : 2 = LinkKind::Result;
  /// `from` was replaced before. Lookups follow that first link, and this one
  /// gets only the uses that the first leaves behind.
  bool shadowed : 1 = false;
  /// A shadowed link has values for the uses that this one leaves behind.
  bool replacedAgain : 1 = false;
  /// Set when a user that stays was redirected; it starts an explanation.
  bool hadSurvivingUse : 1 = false;

  /// False for a 1:1 replacement by the same type, and only for that.
  bool changesType() const { return runEnd == noLink; }

private:
  friend class ValueMapping;

  /// An index into the mapping's origins.
  uint32_t origin : 27 = 0;
  /// The replacement if there is one value, else where they start in the pool.
  union {
    Value single;
    size_t poolStart = 0;
  };
  /// Shortcuts to the last link that is known to follow: along 1:1 links that
  /// keep the type, and along any 1:1 links.
  LinkId runEnd = noLink, pathEnd = noLink;
};

class ValueMapping {
public:
  LinkId add(Value from, ValueRange to, LinkKind kind, Origin origin);
  /// Takes back every link but the first `count`.
  void truncate(LinkId count);

  void reserve(size_t count) { links.reserve(count); }
  /// For a walk over all links, which is at `id`.
  void prefetchAhead(LinkId id, bool wantsReplacements = false) const {
    if (id + (2 * lookAhead) >= links.size())
      return;
    const Link &later = links[id + (2 * lookAhead)];
    // The uses of earlier values are mostly the operands of these ops.
    prefetch(later.from, /*bytes=*/256);
    if (later.count == 1)
      linkOf.prefetch(later.single);
    if (later.count == 1 && wantsReplacements)
      prefetch(later.single);
    Value soon = links[id + lookAhead].from;
    if (!soon.use_empty())
      __builtin_prefetch(soon.use_begin().getOperand());
  }

  /// For a new op, which may soon replace another or be replaced.
  void prefetchLink(Value value) const { linkOf.prefetch(value); }

  LinkId size() const { return links.size(); }
  bool anyTypeChanged() const { return typeChanges != 0; }
  Link &operator[](LinkId id) { return links[id]; }
  const Link &operator[](LinkId id) const { return links[id]; }
  Origin originOf(LinkId id) const { return origins[links[id].origin]; }
  /// Valid until the next `add`.
  ArrayRef<Value> replacements(LinkId id) const;
  /// The link that lookups follow from `value`, or `noLink`.
  LinkId find(Value value) const { return linkOf.lookup(value); }
  /// The link that lookups follow from the one replacement of this link.
  LinkId after(LinkId id) const {
    // A new op is replaced at once if at all, so its link mostly comes next.
    Value value = links[id++].single;
    return id != size() && links[id].from == value && !links[id].shadowed
               ? id
               : find(value);
  }
  /// Where the chain from this link, which keeps the type, stops doing so.
  std::pair<Value, LinkId> endOfRun(LinkId id) {
    return follow(links[id].single, after(id), &Link::runEnd);
  }

  /// Appends the values at the end of the chain. A dropped value ends its own.
  void appendLeaves(Value value, SmallVectorImpl<Value> &leaves);
  void appendLeaves(ValueRange values, SmallVectorImpl<Value> &leaves);
  /// Follows the chain for as long as it is 1:1 and keeps the type.
  Value endOfRun(Value value) {
    return follow(value, find(value), &Link::runEnd).first;
  }
  /// Appends the last stage of the chain from `values` that has these types.
  bool appendLastStageWithTypes(ValueRange values, TypeRange types,
                                SmallVectorImpl<Value> &stage);
  /// Appends the last stage of the chain from `value` that `accept`s.
  void appendLastStageIf(Value value, function_ref<bool(ValueRange)> accept,
                         SmallVectorImpl<Value> &stage) const;
  /// Whether replacing `from` by `to` would make a chain return to `from`.
  bool wouldCloseCycle(Value from, ValueRange to);

private:
  /// `first` is the link of `value`. Gives the last value and its link.
  std::pair<Value, LinkId> follow(Value value, LinkId first,
                                  LinkId Link::*shortcut);
  /// Moves each value one link on. Returns false at the end of the chain.
  bool advance(SmallVectorImpl<Value> &stage) const;
  void resetShortcuts(LinkId id);
  uint32_t intern(Origin origin);

  LargeVector<Link> links;
  LargeVector<Value> pool;
  AddressTable<Value> linkOf;
  SmallVector<Origin, 8> origins;
  llvm::SmallDenseMap<std::pair<const void *, const void *>, uint32_t, 16>
      indexOfOrigin;
  /// The links whose shortcuts moved, each with the number of links at that
  /// time, so that `truncate` can reset them.
  std::vector<std::pair<LinkId, LinkId>> shortcuts;
  unsigned typeChanges = 0;
};

} // namespace plumb::engine
