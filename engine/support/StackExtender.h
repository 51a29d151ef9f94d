// Lets legalization recurse to any depth.
//
// A pattern's new op is legalized inside that pattern's action, as MLIR's
// debugger expects. So a chain of rewrites nests as deep as it is long.
#pragma once

#include "engine/support/Support.h"

namespace plumb::engine {

class StackExtender {
public:
  StackExtender() : limit(stackPointer() - borrowedBytes) {}

  /// Calls `body`, on a fresh stack of the same thread if this one is low.
  template <typename Body>
  void run(Body body) {
    if (LLVM_LIKELY(stackPointer() > limit))
      body();
    else
      runOnFreshStack(body);
  }

private:
  /// How much of the caller's stack to use.
  static constexpr uintptr_t borrowedBytes = 128 << 10;

  static uintptr_t stackPointer() {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  }
  void runOnFreshStack(function_ref<void()> body);

  uintptr_t limit;
};

} // namespace plumb::engine
