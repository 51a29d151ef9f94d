// What a pipeline's options say about the machine that it compiles for, as
// plain data.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace plumb::semantics {

inline constexpr llvm::StringLiteral heldToTolerance =
    "an approximation was held to the tolerance";

struct Target {
  /// 0 for what the module's data layout says.
  unsigned indexWidth = 0;
  /// Indices into vectors, and the bounds of masks, fit in 32 bits.
  bool hasNarrowVectorIndices = false;
  /// A script has promised that its vectors are as long as the loops that they
  /// replace.
  bool hasLongVectors = false;
  /// Each access to a vector in memory is aligned as the whole vector is.
  bool hasAlignedVectors = false;
  /// If this is set, each float op may be off by this part of its result, or of
  /// 1 if that is more.
  std::optional<double> tolerance = {};
  /// The passes are to free all that is allocated, or else all that the input
  /// frees.
  bool freesAll = false, keepsFreeing = false;
};

} // namespace plumb::semantics
