#include "fuzz/worker/Limits.h"

#include "probe/memory/PoisonedHeap.h"

#include <cmath>
#include <csignal>
#include <dlfcn.h>
#include <fstream>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <thread>
#include <unistd.h>

namespace plumb {

static Activity *lastWords = nullptr;

static void recordStackAndDie(int signal, siginfo_t *cause, void *) {
  lastWords->stackSize = 0;
  if (signal == SIGSEGV)
    lastWords->heapFault = classifyAccess(cause->si_addr);
  // The heap may be damaged, so nothing is allocated.
  std::array<uintptr_t, mostCalls> addresses{};
  size_t count = captureStack(addresses);
  // `captureStack`, this handler, and the system's return from it.
  constexpr size_t ownCalls = 3;
  llvm::ArrayRef calls = llvm::ArrayRef(addresses).take_front(count).drop_front(
      std::min(count, ownCalls));
  locateCalls(calls, [](llvm::StringRef file, uint64_t offset) {
    Activity::Call &call = lastWords->stack[lastWords->stackSize++];
    call.file.assign(file);
    call.offset = offset;
  });
  // The innermost address lies in no file if a wild pointer was called.
  size_t lost = calls.size() - lastWords->stackSize;
  lastWords->callsInStep =
      std::max(countCallsIn(Extent::Step, calls), lost) - lost;
  lastWords->callsInDriver =
      std::max(countCallsIn(Extent::Driver, calls), lost) - lost;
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

/// The system counts the whole stack of each thread as data, and also all that
/// a replica has inherited.
static rlim_t bytesNotOfTheCase() {
  size_t stack = 0;
  pthread_attr_t defaults;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &stack);
  pthread_attr_destroy(&defaults);
  constexpr rlim_t threadsOfPasses = 256;
  // The sixth number is that of the pages of data.
  rlim_t pages = 0;
  std::ifstream sizes("/proc/self/statm");
  for (int column = 0; column < 6; ++column)
    sizes >> pages;
  return (stack * (threadsOfPasses + std::thread::hardware_concurrency())) +
         (pages * getpagesize());
}

std::optional<Skip> guardMemory() {
  // A sanitizer reserves terabytes, and has a heap of its own.
  if (dlsym(RTLD_DEFAULT, "__asan_init"))
    return std::nullopt;
  for (const char *other : {"__tsan_init", "__msan_init", "__hwasan_init"})
    if (dlsym(RTLD_DEFAULT, other))
      return Skip::SanitizersHeap;
  poisonHeap();
  rlim_t bytes = (rlim_t{4} << 30) + bytesNotOfTheCase();
  rlimit memory{bytes, bytes};
  setrlimit(RLIMIT_DATA, &memory);
  return isHeapPoisoned() ? std::nullopt : std::optional(Skip::SilentHeapHook);
}

void limitCpuTime(double seconds) {
  auto micros = static_cast<int64_t>(std::ceil(seconds * 1e6));
  itimerval timer{{0, 0}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace plumb
