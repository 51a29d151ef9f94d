// What takes the place of each replaced value for the users that stay: the last
// value of its chain that has its type, or else a source cast.
#pragma once

#include "engine/mapping/InverseMapping.h"
#include "engine/rewrite/Workspace.h"
#include "engine/support/LargeArrays.h"

namespace plumb::engine {

class FinalValues {
public:
  /// Builds every source cast that is needed. Nothing may be erased yet.
  FinalValues(Workspace &space, InverseMapping &inverse);

  /// Null if that takes a cast and no user that stays needs it.
  Value of(LinkId id);
  /// Whether the link applies to this use of its value.
  bool takes(LinkId id, OpOperand &use);

private:
  bool hasSurvivingUse(LinkId id);
  /// The first link from `id` on that changes the type, or `noLink`.
  LinkId firstChange(LinkId id);
  /// Marks the links that change a type and that a surviving use leads to.
  BitVector findLiveChangesForward();
  BitVector findLiveChangesBackward(const InverseMapping &inverse);
  Value build(LinkId id);
  Value buildCast(LinkId id, ValueRange leaves);

  Workspace &space;
  ValueMapping &mapping;
  /// By link. Empty if no type changed.
  LargeVector<Value> built;
};

} // namespace plumb::engine
