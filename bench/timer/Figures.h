// Reads the figures that the engine and the stopwatch print.

#pragma once

#include "fuzz/protocol/Messages.h"

#include "llvm/ADT/StringExtras.h"

namespace plumb {

/// Adds up fields such as "casts_built=2 casts_kept=1".
inline void addMeasures(llvm::StringRef fields, TimeReply &reply) {
  for (llvm::StringRef field : llvm::split(fields, ' '))
    if (uint64_t number = 0; llvm::to_integer(field.split('=').second, number))
      reply.measures[field.split('=').first.str()] += number;
}

} // namespace plumb
