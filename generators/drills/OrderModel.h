// Legalization, played on a tree of plain data: which pattern is tried on which
// op, in which order, and what is left in the end.
#pragma once

#include "generators/drills/Trial.h"

namespace plumb::drill {

/// Patterns make the first four kinds of op, and only a fold makes the last.
inline constexpr std::array<StringLiteral, 5> opKinds = {
    "scn.op", "scn.isolated", "scn.graph", "scn.isolated_graph",
    "scn.constant"};
inline constexpr unsigned constantKind = 4, markCount = 3;
/// After this many attempts every pattern declines, so that all come to an end.
inline constexpr unsigned attemptLimit = 40;

struct Node {
  enum class Fold : uint8_t { None, InPlace, Constant };

  unsigned kind;
  /// What patterns modify in place, and what legality depends on.
  unsigned mark = 0;
  Fold fold = Fold::None;
  unsigned parent = 0;
  SmallVector<unsigned, 2> children = {};
  bool isErased = false, isSealed = false;
  /// 0 for a constant, which the folder makes.
  unsigned name = 0;
};

/// What the target says of one kind of op.
struct Legality {
  std::optional<ConversionTarget::LegalizationAction> action;
  /// By mark, and then by whether a fold is yet to come.
  std::array<std::array<std::optional<bool>, 2>, markCount> dynamic = {};
  std::array<bool, markCount> recursive = {};
};

struct Effect {
  enum Verb : uint8_t { Create, Mark, Descend, Replace, Erase, Fail };
  Verb verb;
  unsigned kind = 0, mark = 0;
};

struct Recipe {
  enum class Root : uint8_t { Kind, Isolated, Any };
  Root root;
  unsigned kind;
  /// Unset if it is impossible to match.
  std::optional<int> benefit;
  bool recurses;
  SmallVector<unsigned, 2> generated = {};
  SmallVector<Effect, 3> effects = {};
};

struct Setup {
  Mode mode;
  DialectConversionFoldingMode folding;
  bool rollback;
  std::array<Legality, opKinds.size()> legality = {};
  std::vector<Recipe> recipes = {};
  /// The first stands for the module.
  std::vector<Node> nodes = {};
  SmallVector<unsigned> roots = {};
  /// How many registered ops are isolated from above.
  unsigned isolatedOps = 0;
};

struct Course {
  bool succeeds = true, needsRollback = false;
  std::vector<std::string> attempts, errors;
  /// Names, in order: those left unlegalized, or those found legalizable.
  std::vector<unsigned> reported;
  std::string tree;
  /// The name of the op that could not be legalized, or 0.
  unsigned illegalOp = 0;
};

Course predict(const Setup &setup);

} // namespace plumb::drill
