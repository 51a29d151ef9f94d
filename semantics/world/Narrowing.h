// A *narrowing* is anything that makes a comparison cover less than every call
// and every choice. With any of them, a function is at best tested.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <bitset>

namespace plumb::semantics {

enum class Narrowing : uint8_t {
  // A run stands for only some of its kind.
  Sizes,
  Elements,
  Vscale,
  Undef,
  Addresses,
  Extents,
  Alignment,
  Order,
  Rounding,
  Picks,
  Overlap,
  Threads,
  Writable,
  FirstCall,
  FewCalls,
  Cycles,
  // What we assume for our own ease.
  HugeObject,
  AffineOverflow,
  VectorIndices,
  VectorSizes,
  Lowering,
  Folders,
  Interpreter,
  TrustedAttribute,
  CopyForBuffer,
  PartOfBuffer,
  OwnedResult,
  Tolerance,
  // Some calls were not judged.
  Unspecified,
  SeveralResults,
  UnknownFunction,
  Steps,
  Depth,
  // The solver did not finish a proof.
  NoSolver,
  SolverSteps,
  Paths,
  VariableAddress,
  NotConfirmed,
};
inline constexpr size_t narrowingCount =
    static_cast<size_t>(Narrowing::NotConfirmed) + 1;

/// Reports show this, and JSON counts under it.
llvm::StringRef nameOf(Narrowing narrowing);

class Narrowings {
public:
  void add(Narrowing one) { set.set(static_cast<size_t>(one)); }
  void add(Narrowings others) { set |= others.set; }
  bool has(Narrowing one) const { return set[static_cast<size_t>(one)]; }
  bool empty() const { return set.none(); }
  void forEach(auto visit) const {
    for (size_t index = 0; index < narrowingCount; ++index)
      if (set[index])
        visit(static_cast<Narrowing>(index));
  }

private:
  std::bitset<narrowingCount> set;
};

} // namespace plumb::semantics
