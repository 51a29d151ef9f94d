// The rules that a scenario's patterns must keep, as docs/scenarios.md lists
// them. What goes wrong in a scenario that breaks one is no fault of a driver.
#pragma once

#include "properties/ir/Checker.h"
#include "properties/plan/Script.h"

namespace plumb::oracle {

/// The first rule that the scenario breaks, if any.
std::optional<Remark> findBrokenRule(Operation *root, const scn::Plan &plan);

} // namespace plumb::oracle
