// Shapes of IR that many passes cannot bear, and that a team's front end may
// never make.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>

namespace plumb {

struct Trigger {
  /// As --avoid takes it.
  llvm::StringLiteral name;
  llvm::StringLiteral description;
};

namespace trigger {
inline constexpr Trigger cycles{"cycles", "a cycle in a graph region"},
    zeroWidth{"i0", "an integer of no bits"}, poison{"poison", "poison"},
    unreachable{"unreachable", "an unreachable block"},
    unknown{"unregistered", "an unregistered op"},
    casts{"casts", "an unrealized cast"};
inline constexpr std::array all{cycles,      zeroWidth, poison,
                                unreachable, unknown,   casts};
} // namespace trigger

} // namespace plumb
