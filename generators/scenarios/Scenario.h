// A generated scenario, what it can contain, and which of that is asked for.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <bitset>
#include <optional>
#include <string>

namespace plumb::gen {

enum class Family : uint8_t {
  Cfg,
  Graph,
  Chain,
  Nested,
  Expansion,
  Drill,
  Rewrite
};
inline constexpr std::array<llvm::StringLiteral, 7> familyNames = {
    "cfg", "graph", "chain", "nested", "expansion", "drill", "rewrite"};

/// Something that a scenario can contain, counted to show what a run covered.
enum class Shape : uint8_t {
  Diamond,
  Loop,
  Irreducible,
  BlockArguments,
  UnreachableBlock,
  BlocksOutOfOrder,
  UseBeforeDefinition,
  UseCycle,
  SelfUse,
  Chain,
  LongChain,
  ChainChangesType,
  ChainHasLiveLink,
  NestedRegion,
  IsolatedRegion,
  OneToOneType,
  OneToManyType,
  DroppedType,
  SeveralConverters,
  NoConverter,
  UnbuildableCast,
  FailsHalfway,
  StuckOp,
  RollbackOff,
  FullConversion,
  Analysis,
  Function,
  SealedOp,
  CastsLeftUnbuilt,
  ErasedWithoutDriver,
  BeyondStock,
};
inline constexpr std::array<llvm::StringLiteral, 31> shapeNames = {
    "diamond",
    "loop",
    "irreducible",
    "block-arguments",
    "unreachable-block",
    "blocks-out-of-order",
    "use-before-definition",
    "use-cycle",
    "self-use",
    "chain",
    "long-chain",
    "chain-changes-type",
    "chain-has-live-link",
    "nested-region",
    "isolated-region",
    "1:1-type",
    "1:N-type",
    "1:0-type",
    "several-converters",
    "no-converter",
    "unbuildable-cast",
    "pattern-fails-halfway",
    "stuck-op",
    "rollback-off",
    "full-conversion",
    "analysis",
    "function",
    "recursively-legal",
    "casts-left-unbuilt",
    "erased-without-driver",
    "beyond-stock"};

class Shapes {
public:
  void add(Shape shape, bool present = true) {
    if (present)
      bits.set(static_cast<size_t>(shape));
  }
  bool contains(Shape shape) const { return bits[static_cast<size_t>(shape)]; }

private:
  std::bitset<shapeNames.size()> bits;
};

struct GeneratorOptions {
  /// To pick from.
  llvm::SmallVector<Family> families = {
      Family::Cfg, Family::Graph, Family::Chain, Family::Nested, Family::Drill};
  /// Unset means either.
  std::optional<bool> rollback = {};
};

struct Scenario {
  /// A whole .mlir file, with its RUN line.
  std::string text;
  Family family;
  Shapes shapes;
};

} // namespace plumb::gen
