// What a pipeline's options say about the machine that it compiles for, as
// plain data.
#pragma once

namespace plumb::semantics {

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
  /// A float may come out otherwise, and so may what is computed from one.
  bool approximatesFloats = false;
};

} // namespace plumb::semantics
