#include "fuzz/worker/Limits.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Compiler.h"

#include <cmath>
#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>

namespace plumb {

static Activity *lastWords = nullptr;

static void recordFrameAndDie(int signal) {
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

void prepareToDie(Activity &activity) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  // AddressSanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD) {
    rlimit memory{rlim_t{4} << 30, rlim_t{4} << 30};
    setrlimit(RLIMIT_DATA, &memory);
  }

  // The first backtrace loads a library, which a signal handler must not do.
  std::array<void *, 1> frame{};
  backtrace(frame.data(), frame.size());
  // The crash may be a stack overflow.
  static std::array<char, 256 << 10> spareStack;
  stack_t stack{spareStack.data(), 0, spareStack.size()};
  sigaltstack(&stack, nullptr);
  lastWords = &activity;
  struct sigaction handler{};
  handler.sa_handler = recordFrameAndDie;
  handler.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP})
    sigaction(signal, &handler, nullptr);
}

void limitCpuTime(double seconds) {
  auto micros = static_cast<int64_t>(std::ceil(seconds * 1e6));
  itimerval timer{{0, 0}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace plumb
