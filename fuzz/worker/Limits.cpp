#include "fuzz/worker/Limits.h"

#include "llvm/ADT/ArrayRef.h"

#include <cmath>
#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>

namespace plumb {

static Activity *lastWords = nullptr;

static void recordFrameAndDie(int signal, siginfo_t *cause, void *) {
  if (signal == SIGSEGV)
    lastWords->heapFault = classifyAccess(cause->si_addr);
  std::array<void *, 64> frames{};
  int count = backtrace(frames.data(), frames.size());
  for (void *frame : llvm::ArrayRef(frames).take_front(count)) {
    Dl_info symbol;
    if (dladdr(frame, &symbol) == 0)
      continue;
    llvm::StringRef name(symbol.dli_sname);
    if (name.starts_with("_ZN4mlir") || name.starts_with("_ZNK4mlir")) {
      lastWords->frame.assign(name);
      break;
    }
  }
  raise(signal);
}

void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void prepareToDie(Activity &activity) {
  dieWithParent();
  rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);

  // The first backtrace loads a library, which a signal handler must not do.
  std::array<void *, 1> frame{};
  backtrace(frame.data(), frame.size());
  // The crash may be a stack overflow.
  static std::array<char, 256 << 10> spareStack;
  stack_t stack{spareStack.data(), 0, spareStack.size()};
  sigaltstack(&stack, nullptr);
  lastWords = &activity;
  struct sigaction handler{};
  handler.sa_sigaction = recordFrameAndDie;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP})
    sigaction(signal, &handler, nullptr);
}

void guardMemory() {
  // AddressSanitizer reserves terabytes, and watches the heap itself.
  if (!dlsym(RTLD_DEFAULT, "__asan_init")) {
    poisonHeap();
    rlimit memory{rlim_t{4} << 30, rlim_t{4} << 30};
    setrlimit(RLIMIT_DATA, &memory);
  }
}

void limitCpuTime(double seconds) {
  auto micros = static_cast<int64_t>(std::ceil(seconds * 1e6));
  itimerval timer{{0, 0}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace plumb
