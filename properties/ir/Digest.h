// Boils IR down to what two correct drivers must agree on.
//
// Drivers may differ in which casts they build, how often, and where. So casts
// are looked through, and an op that is free of effects counts only as a part
// of its users: its place, its copies and dead ones do not matter. Unreachable
// blocks are left out, since a driver may convert them or not.
#pragma once

#include "properties/ir/Checker.h"
#include "properties/runs/Agreement.h"

namespace plumb {

using OpFilter = function_ref<bool(Operation *)>;

/// `root` must have no dangling use. The result does not depend on the process.
/// Two drivers may choose the operands of some ops differently, and may or may
/// not have built others.
Digest digestOf(Operation *root, OpFilter hasLooseOperands = nullptr,
                OpFilter isOptional = nullptr);

/// A stricter measure, in which all but the casts counts.
uint64_t hashWithoutCasts(Operation *root);

} // namespace plumb
