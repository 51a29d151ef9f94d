// What the commands that compare two texts share.
#pragma once

#include "fuzz/supervisor/commands/Supervise.h"

namespace plumb {

/// With a tool of the user's, the text is what that prints in the generic form.
std::optional<Remark> readVersion(const Tool &tool, double timeout,
                                  const Case &file, Input &version);

/// Adds an error, unless some function was compared or none has changed.
void requireComparison(const std::string &file, Summary &summary);

} // namespace plumb
