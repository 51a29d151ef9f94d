// Included ahead of every file of the engine with the seeded faults.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdlib>

/// Whether this is the fault that is switched on.
#define PLUMB_SEEDED(name)                                                     \
  ([] {                                                                        \
    static const bool isOn =                                                   \
        llvm::StringRef(std::getenv("PLUMB_SEEDED_FAULT")) == (name);          \
    return isOn;                                                               \
  }())
