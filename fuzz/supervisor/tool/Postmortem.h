// Makes an outcome of what a dead worker has left behind.
#pragma once

#include "fuzz/supervisor/tool/Outcome.h"

namespace plumb {

/// The death is its last finding, unless it followed an injected failure.
CheckReply examineDeath(const Exit &exit, const Activity &activity,
                        StringRef program);

} // namespace plumb
