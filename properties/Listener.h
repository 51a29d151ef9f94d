// listener: each op and block that appeared, vanished or changed was announced,
// and none after its erasure.
//
// A driver's own unrealized casts are its private business. What comes inside a
// new op needs no announcement of its own, and neither does a branch whose
// successor gave way to a block with a new signature.
#pragma once

#include "properties/Trace.h"

namespace plumb {

void checkNothingFollowsErasure(const Trace &trace, Findings &findings);
/// This judges a driver only if the patterns made their changes through it.
void checkChangesAreAnnounced(const Trace &trace, Findings &findings);

} // namespace plumb
