// Runs the libFuzzer targets, and makes ordinary cases of what they leave.
#pragma once

#include "fuzz/supervisor/run/RunSettings.h"
#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

struct GuidedSearch {
  /// Whether to run the target with rollback on or off. Unset means both.
  std::optional<bool> rollback;
  uint64_t seed;
  std::optional<uint64_t> caseLimit;
};

struct GuidedResult {
  uint64_t cases = 0;
  /// On the inputs that passed.
  VerdictCounts verdicts;
  /// A case for each input on which a target died, in this run or an earlier
  /// one.
  std::vector<Case> artifacts;
};

/// Each target's corpus and artifacts are kept under `settings.outDir`.
Expected<GuidedResult> searchGuided(const Tool &tool,
                                    const RunSettings &settings,
                                    const GuidedSearch &search);
Error dropArtifacts(const std::string &outDir);

} // namespace plumb
