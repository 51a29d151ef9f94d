#pragma once

namespace plumb::gen {

/// Those that a program may use beside func and arith.
struct Dialects {
  bool cf = true, scf = true, memref = true, vector = true;
};

} // namespace plumb::gen
