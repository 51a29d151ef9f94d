// listener: each op and block that appeared, vanished or changed was announced,
// and none after its erasure.
//
// A driver's own unrealized casts are its private business. What comes inside a
// new op needs no announcement of its own, and neither does a branch whose
// successor gave way to a block with a new signature.
#pragma once

#include "properties/listener/Trace.h"

namespace plumb {

Verdict checkNothingFollowsErasure(const Trace &trace);
/// This judges a driver only if the patterns made their changes through it.
Verdict checkChangesAreAnnounced(const Trace &trace);

} // namespace plumb
