// Ways to shorten a list of pass flags.
#pragma once

#include <string>
#include <vector>

namespace plumb {

using Flags = std::vector<std::string>;

/// Each result lacks one flag, a pass's options, or one part of a pipeline.
std::vector<Flags> shorterFlags(const Flags &flags);

} // namespace plumb
