// What a listener saw of one conversion. It holds no pointer into the IR.
#pragma once

#include "properties/ir/Checker.h"

namespace plumb {

/// An index into `Trace::entities`.
using EntityId = unsigned;

/// What a look at the IR shows to have happened, whatever was announced.
enum class Fate : uint8_t {
  /// The unit was destroyed, or came inside a new op, or nobody looked.
  Unknown,
  Stayed,
  Appeared,
  /// The unit has another parent.
  Moved,
  Changed,
  /// The unit left the IR, but was not destroyed.
  Vanished,
};

/// An op or a block.
struct Entity {
  /// Empty for a block.
  StringRef name;
  LocationAttr location;
  bool existedAtStart = false;
  bool inserted = false;
  bool modified = false;
  /// The entity is the outermost of what some erasure takes.
  bool replaced = false;
  /// The index of its first erasure.
  std::optional<size_t> erasure = {};
  bool announcedAfterErasure = false;
  bool destroyedByDriver = false;
  Fate fate = Fate::Unknown;

  bool isKnown() const { return existedAtStart || inserted; }
  OpRef ref() const { return {name.str(), positionOf(location)}; }
};

/// One announcement, and what had not yet been announced at that moment.
struct Erasure {
  EntityId entity;
  /// The entity goes only because an op around it does.
  bool withAncestor = false;
  std::optional<EntityId> remainingChild = {};
  SmallVector<EntityId, 2> remainingUsers = {};
  /// The next op of the block, if nothing kept that from going first.
  std::optional<EntityId> freeNextOp = {};
  /// For a reachable terminator: the terminator of a successor that does not
  /// lead back here, if nothing kept that from going first.
  std::optional<EntityId> freeSuccessor = {};
};

struct Use {
  EntityId definition, user;
};

struct Trace {
  std::vector<Entity> entities;
  std::vector<Erasure> erasures;
  /// The uses at the start. They show even if a driver drops them.
  std::vector<Use> initialUses;
  /// As each entity went: its operands, and its parent as a "definition".
  std::vector<Use> finalTies;
};

} // namespace plumb
