#include "fuzz/worker/Limits.h"

#include "probe/memory/PoisonedHeap.h"

#include <cmath>
#include <csignal>
#include <dlfcn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>

namespace plumb {

static Activity *lastWords = nullptr;

static void recordStackAndDie(int signal, siginfo_t *cause, void *) {
  lastWords->stackSize = 0;
  if (signal == SIGSEGV)
    lastWords->heapFault = classifyAccess(cause->si_addr);
  // The heap may be damaged, so nothing is allocated.
  std::array<uintptr_t, mostCalls> addresses{};
  size_t count = captureStack(addresses);
  // That function, this one, and the system's return from it.
  constexpr size_t ownCalls = 3;
  locateCalls(llvm::ArrayRef(addresses).take_front(count).drop_front(
                  std::min(count, ownCalls)),
              [](llvm::StringRef file, uint64_t offset) {
                Activity::Call &call = lastWords->stack[lastWords->stackSize++];
                call.file.assign(file);
                call.offset = offset;
              });
  raise(signal);
}

void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void prepareToDie(Activity &activity) {
  dieWithParent();
  rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);

  // The first backtrace loads a library, which a signal handler must not do.
  std::array<uintptr_t, mostCalls> addresses{};
  captureStack(addresses);
  // The crash may be a stack overflow.
  static std::array<char, 256 << 10> spareStack;
  stack_t stack{spareStack.data(), 0, spareStack.size()};
  sigaltstack(&stack, nullptr);
  lastWords = &activity;
  struct sigaction handler{};
  handler.sa_sigaction = recordStackAndDie;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal :
       {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGPROF})
    sigaction(signal, &handler, nullptr);
}

bool guardMemory() {
  // AddressSanitizer reserves terabytes, and watches the heap itself.
  if (dlsym(RTLD_DEFAULT, "__asan_init"))
    return true;
  poisonHeap();
  rlimit memory{rlim_t{4} << 30, rlim_t{4} << 30};
  setrlimit(RLIMIT_DATA, &memory);
  return isHeapPoisoned();
}

void limitCpuTime(double seconds) {
  auto micros = static_cast<int64_t>(std::ceil(seconds * 1e6));
  itimerval timer{{0, 0}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace plumb
