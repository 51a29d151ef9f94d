// The casts that the engine puts between values and users whose types differ.
//
// During a conversion each is an unrealized cast. CastResolution.h removes them
// or has the type converter build the real thing.
#pragma once

#include "engine/erase/DoomedSet.h"
#include "engine/mapping/ValueMapping.h"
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
};

struct Cast {
  /// Null once the op is gone.
  Operation *op;
  CastReason reason;
  /// The listener was given one of its results, and so must hear when it goes.
  bool exposed = false;
  /// While it is shared: its first and last input, and the cast before it with
  /// the same two.
  std::pair<Value, Value> key = {};
  uint32_t older = none;

  static constexpr uint32_t none = AddressTable<Value>::absent;
};

class Materializer {
public:
  Materializer(MLIRContext *context, const ConversionConfig &config,
               Placement placement, const DoomedSet &doomed, Statistics &stats);

  /// A shared cast of `inputs` to `types`, or null.
  Operation *findShared(ValueRange inputs, TypeRange types) const;
  /// The same, for a caller that will use it.
  Operation *reuse(ValueRange inputs, TypeRange types) {
    Operation *cast = findShared(inputs, types);
    stats.castsReused += cast != nullptr;
    return cast;
  }
  /// The newest shared target cast of `inputs` under `converter`, or null.
  Operation *findTargetCast(ValueRange inputs,
                            const TypeConverter *converter) const;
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
    uint32_t index = indexOf.lookup(op);
    return index == Cast::none ? nullptr : &casts[index];
  }
  /// Call before `op` is freed.
  void forget(Operation *op);
  /// Buries the casts after the first `count`.
  void truncate(size_t count, Graveyard &graveyard);

  void reserve(size_t count) { casts.reserve(count); }
  size_t size() const { return casts.size(); }
  Cast &operator[](size_t index) { return casts[index]; }

private:
  using InputKey = std::pair<Value, Value>;
  struct InputHash : llvm::DenseMapInfo<InputKey> {
    static unsigned getHashValue(const InputKey &key) {
      return AddressHash<Value>::getHashValue(key.first) +
             AddressHash<Value>::getHashValue(key.second);
    }
  };
  static InputKey keyOf(ValueRange inputs) {
    return {inputs.front(), inputs.back()};
  }
  /// Returns the cast that was the newest until now.
  uint32_t makeNewest(InputKey key, uint32_t index) {
    if (key.first == key.second)
      return newestOfOne.exchange(key.first, index);
    return std::exchange(
        newestOfSeveral.try_emplace(key, Cast::none).first->second, index);
  }
  Operation *findSharedIf(ValueRange inputs,
                          function_ref<bool(const Cast &)> accept) const;

  const ConversionConfig &config;
  const DoomedSet &doomed;
  Statistics &stats;
  Placement placement;
  OperationName castName;
  std::vector<Cast> casts;
  AddressTable<Operation *> indexOf;
  /// By key, apart for the many keys that are one value twice.
  AddressTable<Value> newestOfOne;
  llvm::DenseMap<InputKey, uint32_t, InputHash> newestOfSeveral;
};

} // namespace plumb::engine
