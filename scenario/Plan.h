// A scenario's plan, read from the attributes of its IR. It is plain data, so
// that what reads it runs none of a driver's code.
#pragma once

#include "compat/Conversion.h"
#include "scenario/Dialect.h"
#include "scenario/steps/Step.h"

#include <map>

namespace plumb::scn {

inline constexpr StringLiteral stepsAttrName = "steps";
/// Makes an op without steps recursively legal, if legality goes by op.
inline constexpr StringLiteral sealedAttrName = "sealed";
/// What an analysis leaves on each op whose steps it could carry out.
inline constexpr StringLiteral legalizableAttrName = "legalizable";
inline constexpr int64_t planVersion = 1;

ArrayRef<Attribute> stepsOf(Operation *op);
void setSteps(Operation *op, ArrayRef<Attribute> steps);
std::optional<PlanStep> parseStep(Attribute step);
/// The op's next action, if its folder performs that.
std::optional<Action> actionOfFolder(Operation *op);
bool isSealed(Operation *op);

/// The blocks that `prune` erases: nothing outside them refers to them.
SmallVector<Block *> prunableBlocks(Operation *op);
/// The argument that `bind` replaces, or null.
BlockArgument bindableArgument(Operation *op);
/// The terminator of the block that `inline` inlines, or null.
YieldOp inlinableYield(Operation *op);

struct TypeRules {
  SmallVector<FunctionType> rules;
  SmallVector<Type> noSource, noTarget, refuses;
  /// The rules are also registered as ones that look at the value.
  bool byValue = false;

  SmallVector<Type, 3> convert(Type type) const;
};

struct Plan {
  enum class Mode : uint8_t { Partial, Full, Analysis };
  using Folding = compat::FoldingMode;
  /// What the target's callback is registered for.
  enum class Legality : uint8_t { Unknown, Dialect, Op };
  /// How a copy of the IR is erased, with no conversion driver.
  enum class CopyErasure : uint8_t { None, Op, Block, Greedy };

  Mode mode = Mode::Partial;
  bool rollback = true;
  bool buildCasts = true;
  /// There is a pattern for each kind of op, and none for any kind.
  bool rooted = false;
  /// One pattern takes every step that does not only try.
  bool onePattern = false;
  /// The first converter has PDL patterns too.
  bool pdl = false;
  /// The scenario asks for more than the stock driver's header offers.
  bool beyondStock = false;
  Folding folding = Folding::BeforePatterns;
  Legality legality = Legality::Unknown;
  CopyErasure eraseCopy = CopyErasure::None;
  std::map<StringRef, TypeRules> converters;

  /// Whether the driver of this release has all that the plan and the steps
  /// under `root` use.
  bool fitsThisMlir(Operation *root) const;

  /// Checks the plan and every step. Emits an error if either is malformed.
  static std::optional<Plan> read(Operation *root);
};

} // namespace plumb::scn
