// A scenario's plan, read from the attributes of its IR.
#pragma once

#include "generators/scenario/Dialect.h"
#include "generators/scenario/Step.h"
#include "mlir/Transforms/DialectConversion.h"

#include <map>

namespace plumb::scn {

inline constexpr StringLiteral planAttrName = "scn.plan";
inline constexpr StringLiteral stepsAttrName = "steps";
inline constexpr int64_t planVersion = 1;

ArrayRef<Attribute> stepsOf(Operation *op);
std::optional<Step> parseStep(Attribute step);
std::optional<Step> firstStep(Operation *op);

struct Plan {
  bool full = false;
  bool rollback = true;
  std::map<StringRef, TypeConverter> converters;

  /// Checks the plan and every step. Emits an error if either is malformed.
  static std::optional<Plan> read(Operation *root);
  /// Whether the scenario asks for more than the stock driver's header offers.
  static bool isBeyondStock(Operation *root);
};

} // namespace plumb::scn
