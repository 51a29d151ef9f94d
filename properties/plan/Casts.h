// casts: no cast is unused, is half of a round trip, or is repeated where the
// placement promises reuse. Each is built by a converter that the plan gives a
// reason to, and none keeps a marker of the driver's.
#pragma once

#include "properties/ir/Checker.h"
#include "properties/plan/Model.h"

namespace plumb::oracle {

/// Which casts a driver promises to share between users.
enum class Reuse : uint8_t {
  None,
  /// All, unless two values each get a cast and only later prove to be one.
  AsBuilt,
  All,
  SameBlock,
  OneToOne
};

/// For the output of a conversion that succeeded.
Verdict checkCasts(Operation *output, const scn::Plan &plan,
                   const Forecast &forecast, Reuse reuse);
/// This holds after a failure too.
Verdict checkCastsAreUnmarked(Operation *output);

/// Whether each value is converted before its users, and none gives way to a
/// cast. Then no two values can prove to be one after they were cast.
bool convertsInOrder(Operation *input);

} // namespace plumb::oracle
