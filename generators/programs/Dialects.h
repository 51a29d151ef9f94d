#pragma once

namespace plumb::gen {

/// The dialects that a program may use beside func and arith.
struct Dialects {
  bool cf = true, scf = true, memref = true, vector = true;
  bool index = true, math = true, affine = true, ub = true;
  /// `linalg` stands for `tensor` and `scf` too.
  bool linalg = true, tosa = true, transform = true;
  /// `exact`, unsigned loops and TOSA's enums, which came with MLIR 22.
  bool recentFlags = true;
};

} // namespace plumb::gen
