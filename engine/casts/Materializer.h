// The casts that the engine puts between values and users whose types differ.
//
// During a conversion each is an unrealized cast. CastResolution.h removes them
// or has the type converter build the real thing.
#pragma once

#include "engine/erase/DoomedSet.h"
#include "engine/mapping/ValueMapping.h"
#include "engine/support/LargeArrays.h"
#include "engine/support/Options.h"
#include "engine/support/Statistics.h"

namespace plumb::engine {

enum class CastKind : uint8_t {
  /// From a replacement back to the type that the old value's users expect.
  Source,
  /// From a value to the types that a pattern's converter asks for.
  Target,
};

/// Why a cast exists.
struct CastReason {
  CastKind kind;
  Origin origin;
  /// For a target cast, the type of the operand that it stands for.
  Type originalType = {};
  /// The replacement that called for it, if that is on record.
  LinkId link = noLink;
  /// The op that was erased while in use, if that is the reason.
  std::optional<OperationName> erasedOp = {};

  bool operator==(const CastReason &) const = default;
};

/// There may be one for each op, so it is small.
struct Cast {
  /// Null once the op is gone.
  Operation *op;
  /// The link of the cast's reason, and the index of the rest of that reason,
  /// which many casts share.
  LinkId link;
  uint32_t reason : 30;
  /// The listener was given one of its results, and so must hear when it goes.
  bool exposed : 1 = false;
  /// Other users of the same inputs may have it.
  bool shared : 1 = false;
};

class Materializer {
public:
  Materializer(MLIRContext *context, const ConversionConfig &config,
               Placement placement, const DoomedSet &doomed, Statistics &stats);

  /// A shared cast of `inputs` to `types`, or null.
  Operation *findShared(ValueRange inputs, TypeRange types);
  /// As `findShared`, for a caller that will use it.
  Operation *reuse(ValueRange inputs, TypeRange types) {
    Operation *cast = findShared(inputs, types);
    stats.castsReused += cast != nullptr;
    return cast;
  }
  /// The newest shared target cast of `inputs` under `converter`, or null.
  Operation *findTargetCast(ValueRange inputs, const TypeConverter *converter);
  /// Builds a cast for `user`, or for any number of users if that is null. It
  /// goes to `fallback` if its inputs give it no place.
  Operation *build(const CastReason &reason, ValueRange inputs, TypeRange types,
                   Location loc, Operation *user,
                   OpBuilder::InsertPoint fallback);
  /// Builds a cast at the given point, and does not share it.
  Operation *buildAt(OpBuilder::InsertPoint point, const CastReason &reason,
                     ValueRange inputs, TypeRange types, Location loc);
  /// `inputs` as one value of the type of `old`, through a cast if need be.
  Value valueOfType(ValueRange inputs, Value old, const CastReason &reason,
                    OpBuilder::InsertPoint fallback);
  /// Treats an unrealized cast as one of these from now on.
  void adopt(Operation *op, CastReason reason);
  /// Whether each user of a cast of `inputs` gets a cast of its own.
  bool standsAtUser(ValueRange inputs, size_t resultCount) const;

  /// The record of `op`, if it is one of these casts. Valid until the next one
  /// is built.
  Cast *find(Operation *op) {
    if (!op || casts.empty())
      return nullptr;
    if (indexedCasts != casts.size() && op->getName() == castName)
      indexCasts();
    uint32_t index = indexOf.lookup(op);
    return index == none ? nullptr : &casts[index];
  }
  CastReason reasonFor(const Cast &cast) const {
    CastReason reason = reasons[cast.reason];
    reason.link = cast.link;
    return reason;
  }
  /// Call before its op is freed.
  void forget(Cast &cast);
  /// Buries the casts after the first `count`.
  void truncate(size_t count, Graveyard &graveyard);

  void reserve(size_t count) {
    casts.reserve(count);
    offers.reserve(count);
  }
  size_t size() const { return casts.size(); }
  Cast &operator[](size_t index) { return casts[index]; }
  uint32_t numberOf(const Cast &cast) const { return &cast - casts.data(); }

private:
  static constexpr uint32_t none = AddressTable<Value>::absent;

  using InputKey = std::pair<Value, Value>;
  struct InputHash : llvm::DenseMapInfo<InputKey> {
    static unsigned getHashValue(const InputKey &key) {
      return AddressHash<Value>::getHashValue(key.first) +
             AddressHash<Value>::getHashValue(key.second);
    }
  };
  /// A cast that was shared, with its first and last input at that time.
  struct Offer {
    InputKey key;
    uint32_t cast;
    /// The offer before it with the same key.
    uint32_t older;
  };

  static InputKey keyOf(ValueRange inputs) {
    return {inputs.front(), inputs.back()};
  }
  /// Returns the offer that was the newest until now.
  uint32_t makeNewest(InputKey key, uint32_t index) {
    if (key.first == key.second)
      return newestOfOne.exchange(key.first, index);
    return std::exchange(newestOfSeveral.try_emplace(key, none).first->second,
                         index);
  }
  template <typename Predicate>
  Operation *findSharedIf(ValueRange inputs, Predicate accept);
  void add(Operation *op, CastReason reason);
  void indexCasts();
  uint32_t intern(const CastReason &reason);

  const ConversionConfig &config;
  const DoomedSet &doomed;
  Statistics &stats;
  Placement placement;
  OperationName castName;
  LargeVector<Cast> casts;
  LargeVector<Offer> offers;
  SmallVector<CastReason, 4> reasons;
  /// The tables have only so many of the casts and of the offers. They catch up
  /// when they are asked, and for the casts of a commit they seldom are.
  size_t indexedCasts = 0, indexedOffers = 0;
  AddressTable<Operation *> indexOf;
  /// By key, apart for the many keys that are one value twice.
  AddressTable<Value> newestOfOne;
  llvm::DenseMap<InputKey, uint32_t, InputHash> newestOfSeveral;
};

} // namespace plumb::engine
