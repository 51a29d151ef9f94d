// drivers-agree: both drivers give equivalent IR, and so do both rollback modes
// for a scenario that is valid in both.
// deterministic: two runs print the very same IR.
//
// properties/ir/Digest.h says what counts as equivalent.
#pragma once

#include "properties/findings/Verdict.h"

namespace plumb {

struct DigestedOp {
  uint64_t hash;
  OpRef op;
};

/// The ops that count, in order.
using Digest = std::vector<DigestedOp>;

struct PrintedOutput {
  std::string text = {};
  /// Of all but the casts.
  uint64_t hash = 0;
};

Verdict checkDigestsAgree(const Digest &first, const Digest &second,
                          OutputsDiffer::Kind kind);

Verdict checkOutputsAreSame(const PrintedOutput &first,
                            const PrintedOutput &second);

} // namespace plumb
