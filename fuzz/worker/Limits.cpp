#include "fuzz/worker/Limits.h"

#include "properties/Stack.h"

#include <cmath>
#include <csignal>
#include <dlfcn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>

namespace plumb {

static Activity *lastWords = nullptr;

namespace {
/// The heap may be damaged, so nothing is allocated.
struct FixedStream : llvm::raw_ostream {
  explicit FixedStream(decltype(Activity::stack) &text)
      : raw_ostream(/*unbuffered=*/true), text(text) {}
  void write_impl(const char *bytes, size_t size) override {
    text.append({bytes, size});
  }
  uint64_t current_pos() const override { return text.view().size(); }
  decltype(Activity::stack) &text;
};
} // namespace

static void recordStackAndDie(int signal, siginfo_t *cause, void *) {
  if (signal == SIGSEGV)
    lastWords->heapFault = classifyAccess(cause->si_addr);
  FixedStream stream(lastWords->stack);
  Stack::capture().print(stream);
  raise(signal);
}

void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void prepareToDie(Activity &activity) {
  dieWithParent();
  rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);

  // The first backtrace loads a library, which a signal handler must not do.
  Stack::capture();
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
