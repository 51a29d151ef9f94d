// Marks the work that a benchmark is about.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

/// Gives the nanoseconds that `work` takes. Callgrind finds it by this name.
extern "C" [[gnu::noinline]] inline uint64_t
plumbMeasured(llvm::function_ref<void()> work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start)
      .count();
}
