// A scenario while it is being generated: plain data, in which ops and blocks
// can be reordered and operands added. It becomes IR by way of its text, so a
// generated case and its reproducer are the very same input.
#pragma once

#include "scenario/steps/Step.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace plumb::gen {

/// The type iN. Converters take i1..i4 to i11..i14, and those to i21..i24.
using Width = unsigned;
/// The one type that a converter may drop.
inline constexpr Width droppable = 5;

struct Val {
  unsigned id;
  Width width;
  /// The value's op ends up erased, so only erased ops may use it.
  bool doomed = false;
};
using Vals = llvm::SmallVector<Val, 3>;
using Steps = llvm::SmallVector<scn::PlanStep, 2>;

struct SketchBlock;
using SketchRegion = std::vector<SketchBlock>;

struct SketchOp {
  struct Edge {
    unsigned block;
    Vals passed;
  };
  enum class Kind : uint8_t { Plain, Graph, Function, Branch, Yield };

  Kind kind = Kind::Plain;
  bool isolated = false;
  /// The op's results turn into its operands, which must therefore be older.
  bool forwards = false;
  bool erased = false;
  bool sealed = false;
  /// An attribute that no step looks at, unless it is 0. For a function, its
  /// bits say which arguments have one.
  unsigned tag = 0;
  Vals operands, results;
  Steps steps;
  std::vector<SketchRegion> regions;
  std::vector<Edge> edges;
};

struct SketchBlock {
  unsigned id = 0;
  Vals arguments;
  std::vector<SketchOp> ops;
};

struct SketchConverter {
  llvm::StringRef name;
  std::vector<std::pair<Width, llvm::SmallVector<Width, 3>>> rules;
  llvm::SmallVector<Width, 1> noSource, noTarget, refuses;
  bool byValue = false;
};

struct Sketch {
  llvm::StringRef mode = "partial";
  bool rollback = true;
  bool beyondStock = false;
  /// The plan's other fields, as text, where they differ from the default.
  llvm::SmallVector<llvm::StringRef> settings;
  std::vector<SketchConverter> converters;
  SketchBlock body;

  std::string print() const;
};

} // namespace plumb::gen
