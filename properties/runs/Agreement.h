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

/// The IR at the end of a stretch of a run.
struct Checkpoint {
  /// Unset if that was several.
  std::optional<Origin> stretch;
  std::string pass;
  std::optional<bool> rollback;
  uint64_t hash;
  /// The stretch ends a pass that no other has begun.
  bool endsPass;
};

/// In the first pass that two runs end differently, the stretch after which
/// they never agree again. It is unset if they ran different ones.
std::optional<Checkpoint> findFirstVariation(llvm::ArrayRef<Checkpoint> first,
                                             llvm::ArrayRef<Checkpoint> second);

Verdict checkDigestsAgree(const Digest &first, const Digest &second,
                          OutputsDiffer::Kind kind);

Verdict checkOutputsAreSame(const PrintedOutput &first,
                            const PrintedOutput &second);

} // namespace plumb
