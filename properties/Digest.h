// Boils IR down to what two correct drivers must agree on.
//
// Drivers may differ in which casts they build, how often, and where. So casts
// are looked through, and an op that is free of effects counts only as a part
// of its users: its place, its copies and dead ones do not matter. Unreachable
// blocks are left out, since a driver may convert them or not.
#pragma once

#include "properties/Agreement.h"
#include "properties/Evidence.h"

namespace plumb {

/// Tells which ops' operands two drivers may choose differently.
using OperandFilter = function_ref<bool(Operation *)>;

/// `root` must have no dangling use. The result does not depend on the process.
Digest digestOf(Operation *root, OperandFilter hasLooseOperands = nullptr);

} // namespace plumb
