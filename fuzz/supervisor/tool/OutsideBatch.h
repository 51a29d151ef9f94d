// Runs many cases in one process of a black box, as the parts of a split file.
#pragma once

#include "fuzz/supervisor/tool/Backend.h"

namespace plumb {

struct Chunk {
  /// Empty if the tool has refused it, and unset if it has died.
  std::optional<std::string> printed = {};
  std::vector<std::string> errors = {};
};

/// `model` has the flags. The tool prints in the generic form.
std::vector<Chunk> runChunks(const Tool &tool, const Case &model,
                             ArrayRef<std::string> texts, double cpuSeconds);

/// The cases have the same flags. One that has a finding is left unset, since
/// only a run of its own tells where that is.
std::vector<std::optional<Outcome>>
checkTogether(const Tool &tool, ArrayRef<Case> cases, double cpuSeconds);

} // namespace plumb
