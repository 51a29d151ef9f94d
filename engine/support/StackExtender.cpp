#include "engine/support/StackExtender.h"

#include "llvm/Support/SaveAndRestore.h"

#include <ucontext.h>

namespace plumb::engine {

static constexpr size_t segmentBytes = 16 << 20;
/// Left free for the pattern that runs last on a segment.
static constexpr size_t reserveBytes = 4 << 20;

void StackExtender::runOnFreshStack(function_ref<void()> body) {
  // `makecontext` cannot pass a pointer.
  static thread_local function_ref<void()> *pending;
  pending = &body;

  auto segment = std::make_unique_for_overwrite<char[]>(segmentBytes);
  llvm::SaveAndRestore onSegment(
      limit, reinterpret_cast<uintptr_t>(segment.get()) + reserveBytes);
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = segment.get();
  callee.uc_stack.ss_size = segmentBytes;
  callee.uc_link = &caller;
  makecontext(&callee, [] { (*pending)(); }, 0);
  swapcontext(&caller, &callee);
  pending = nullptr;
}

} // namespace plumb::engine
