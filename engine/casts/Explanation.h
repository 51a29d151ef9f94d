// With explain=1: the chain of replacements behind a cast that failed.
#pragma once

#include "engine/casts/Materializer.h"

namespace plumb::engine {

/// Attaches a note for each replacement, from the live user's value onwards.
void explainCast(InFlightDiagnostic &error, const CastReason &reason,
                 ValueMapping &mapping);

} // namespace plumb::engine
