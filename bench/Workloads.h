// The IR that the benchmarks convert. Each has about the number of ops that it
// is asked for.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <cstdint>
#include <string>

namespace plumb::bench {

/// Integer and float arithmetic in one block.
std::string makeArith(int64_t ops);
/// Loads and stores, on memrefs whose descriptors a function gets in pieces.
std::string makeMemref(int64_t ops);
/// A long row of diamonds, whose block arguments change type.
std::string makeDiamonds(int64_t ops);
/// Ops of MLIR's test dialect that are replaced twice, the second time by
/// another type, while a legal user stays. `ops` counts the chains.
std::string makeTestChains(int64_t ops);
/// A row of scf.if. `ops` counts those.
std::string makeIfs(int64_t ops);
/// Functions of three ops. `ops` counts the functions.
std::string makeTinyFunctions(int64_t ops);

/// Fortran subroutines with loops, array expressions, a derived type, strings
/// and output.
std::string makeFortran(int64_t subroutines);

struct ChainShape {
  /// How often a value is replaced.
  int64_t length = 2;
  /// How many values with a legal user are replaced by the chain's first.
  int64_t fanIn = 1;
  /// The share of the chains whose last link changes the type.
  int64_t percentChanging = 100;
};
/// A scenario with this many chains.
std::string makeChains(int64_t chains, ChainShape shape);

struct UseShape {
  /// How many values each one is replaced by.
  int64_t pieces;
  int64_t users;
  /// The users stand in the two arms of a diamond.
  bool inDiamond;
};
/// A scenario in which replaced values keep legal users, and legal values get
/// converted users. So it needs casts both ways.
std::string makeUses(int64_t ops, UseShape shape);

} // namespace plumb::bench
