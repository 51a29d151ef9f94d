// Why another run with the same arguments may hold another value somewhere.
//
// A run makes one of the choices that a program allows. Each value carries the
// kinds of choice that went into it, so latitude belongs to that value and to
// what is computed from it, and never to the whole run.
#pragma once

#include <cstdint>

namespace plumb::semantics {

using Taint = uint16_t;

namespace taint {
/// The choices that leave some bits of the value *open*: LLVM's `undef`, a
/// memref that was never written, one pick among several such as `freeze`
/// makes, the sign and payload of a NaN, the address of an allocation, and the
/// order of parallel iterations.
inline constexpr Taint undef = 1 << 0, unwritten = 1 << 1, pick = 1 << 2,
                       payload = 1 << 3, address = 1 << 4, order = 1 << 5;
/// The open bits went through arithmetic, so not all their values can occur.
inline constexpr Taint computed = 1 << 6;

/// The choices of `fastmath`, of reductions and of the library behind `exp`,
/// which change only how floats are rounded.
inline constexpr Taint reassociation = 1 << 7, contraction = 1 << 8,
                       reciprocal = 1 << 9, approximation = 1 << 10,
                       library = 1 << 13,
                       rounding = reassociation | contraction | reciprocal |
                                  approximation | library;
/// Some float that went into the value was inexact or not finite.
inline constexpr Taint inexact = 1 << 11;

/// The value changes from one lap of a loop to the next.
inline constexpr Taint varying = 1 << 12;
/// The open bits are made up, in place of the result of an unknown function.
/// Unlike a choice, they prove nothing of the output either.
inline constexpr Taint unknown = 1 << 14;
} // namespace taint

} // namespace plumb::semantics
