// An op's steps, and what can be told from them at a glance.
#pragma once

#include "scenario/Plan.h"

namespace plumb::oracle {
using namespace mlir;
using scn::Action;
using scn::PlanStep;

struct Script {
  explicit Script(Operation *op);

  bool has(Action action) const;
  /// Whether ops in the regions may be legalized before their turn, if only in
  /// a pattern that fails.
  bool mayLegalizeNested() const;
  bool forwards() const {
    return has(Action::Forward) || has(Action::Alias) || has(Action::Fold);
  }

  /// The steps that take effect, and those that only try.
  SmallVector<scn::PlanStep, 4> steps, tries;
  /// No pattern can take the last step.
  bool isStuck = false;
};

inline bool isFunction(Operation *op) {
  return op->getName().getStringRef() == "func.func";
}
/// Whether the op stands in a graph region, or is inlined into one.
bool endsUpInGraphRegion(Operation *op);

} // namespace plumb::oracle
