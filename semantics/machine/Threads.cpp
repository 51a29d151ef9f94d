#include "semantics/machine/Threads.h"

#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {

void Threads::resume(size_t number) {
  Thread &thread = threads[current = number];
  thread.barrier = nullptr;
  machine.memory.aliasing.resumeIteration(number + 1);
  machine.swapState(thread.state);
  swapcontext(&scheduler, &thread.context);
  machine.swapState(thread.state);
  if (!thread.barrier)
    spareStack = std::move(thread.stack);
}

void Threads::start(size_t number) {
  constexpr size_t stackBytes = 1 << 20;
  Thread &thread = threads.emplace_back();
  std::error_code error;
  thread.stack =
      spareStack.base()
          ? std::move(spareStack)
          : llvm::sys::OwningMemoryBlock(
                llvm::sys::Memory::allocateMappedMemory(
                    stackBytes, nullptr,
                    llvm::sys::Memory::MF_READ | llvm::sys::Memory::MF_WRITE,
                    error));
  machine.assume(!error, Narrowing::Depth);
  if (!machine.isRunning())
    return;
  getcontext(&thread.context);
  thread.context.uc_stack = {thread.stack.base(), 0, stackBytes};
  thread.context.uc_link = &scheduler;
  // `makecontext` can pass no pointer.
  static thread_local Threads *starting;
  starting = this;
  makecontext(
      &thread.context,
      [] {
        Threads &all = *starting;
        all.machine.runInCopyOfFrame([&] { all.body(all.current); });
      },
      0);
  thread.state = machine.stateForThread();
  resume(number);
}

void Threads::run(Machine &machine, size_t count,
                  function_ref<void(size_t)> body) {
  Aliasing &aliasing = machine.memory.aliasing;
  Threads all(machine, body);
  llvm::SaveAndRestore inner(machine.threads, &all);
  aliasing.beginLoop(Aliasing::Race::Undefined);
  all.parallelDepth = machine.parallelDepth;
  for (size_t number = 0; number < count && machine.spend(8); ++number)
    all.start(number);
  // After the run has ended, each thread still has to leave its stack.
  while (llvm::any_of(all.threads, std::mem_fn(&Thread::barrier))) {
    machine.require(llvm::all_equal(llvm::map_range(
                        all.threads, std::mem_fn(&Thread::barrier))),
                    "has a barrier that only some threads of a block come to");
    aliasing.synchronize();
    for (auto [number, thread] : llvm::enumerate(all.threads))
      if (thread.barrier)
        all.resume(number);
  }
  aliasing.endLoop();
}

void Threads::wait(Operation *barrier) {
  machine.specifiedIf(machine.parallelDepth == parallelDepth);
  if (!machine.isRunning())
    return;
  threads[current].barrier = barrier;
  swapcontext(&threads[current].context, &scheduler);
}

} // namespace plumb::semantics
