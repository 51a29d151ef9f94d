// The threads of one block of a GPU. Each runs on a stack of its own, until it
// ends or comes to a barrier.
#pragma once

#include "semantics/machine/Machine.h"
#include "llvm/Support/Memory.h"

#include <ucontext.h>

namespace plumb::semantics {

class Threads {
public:
  /// Returns once all have ended. Between two barriers, they must not race.
  static void run(Machine &machine, size_t count,
                  function_ref<void(size_t)> body);
  /// For the running thread: returns once all have come to this barrier.
  void wait(Operation *barrier);

private:
  struct Thread {
    ucontext_t context = {};
    llvm::sys::OwningMemoryBlock stack = {};
    Machine::ThreadState state = {};
    /// Where it waits. Null once it has ended.
    Operation *barrier = nullptr;
  };

  Threads(Machine &machine, function_ref<void(size_t)> body)
      : machine(machine), body(body) {}
  void start(size_t number);
  void resume(size_t number);

  Machine &machine;
  function_ref<void(size_t)> body;
  std::deque<Thread> threads;
  /// That of a thread that has ended.
  llvm::sys::OwningMemoryBlock spareStack;
  ucontext_t scheduler = {};
  size_t current = 0;
  unsigned parallelDepth = 0;
};

} // namespace plumb::semantics
