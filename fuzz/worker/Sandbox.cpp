#include "fuzz/worker/Sandbox.h"

#include "fuzz/worker/PrivateFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <fstream>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

namespace plumb {

namespace {
struct Mapping {
  uintptr_t start = 0, end = 0;
  bool isSharedForWriting = false;
};
} // namespace

static std::vector<Mapping> readMappings() {
  std::vector<Mapping> mappings;
  std::ifstream table("/proc/self/maps");
  for (std::string line; std::getline(table, line);) {
    Mapping &mapping = mappings.emplace_back();
    auto [range, rights] = llvm::StringRef(line).split(' ');
    llvm::to_integer(range.split('-').first, mapping.start, 16);
    llvm::to_integer(range.split('-').second, mapping.end, 16);
    mapping.isSharedForWriting = rights[1] == 'w' && rights[3] == 's';
  }
  return mappings;
}

/// A store needs no system call, so no filter would see it.
static void makePrivate(const Mapping &mapping) {
  size_t size = mapping.end - mapping.start;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  void *shared = reinterpret_cast<void *>(mapping.start);
  void *copy = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  // Unlike a load, this stops short where the mapping is longer than its file.
  iovec from{shared, size}, to{copy, size};
  process_vm_readv(getpid(), &to, 1, &from, 1, 0);
  if (mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, shared) != shared)
    munmap(shared, size);
}

void detachFromCommand(llvm::ArrayRef<int> kept) {
  setsid();
  for (const Mapping &mapping : readMappings())
    if (mapping.isSharedForWriting)
      makePrivate(mapping);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  std::vector<int> open{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry("/proc/self/fd", error), end;
       entry != end && !error; entry.increment(error))
    llvm::to_integer(llvm::sys::path::filename(entry->path()),
                     open.emplace_back());
  // A stream still has its number, which must not come to mean another file.
  int nothing = ::open("/dev/null", O_RDWR);
  for (int fd : open)
    if (!llvm::is_contained(kept, fd))
      dup2(nothing, fd);
}

/// The system calls that touch nothing but the process, its children and the
/// descriptors that it has opened since it was detached.
static constexpr std::initializer_list<uint32_t> harmlessCalls{
#ifdef SYS_open
    SYS_access,
    SYS_alarm,
    SYS_arch_prctl,
    SYS_dup2,
    SYS_fork,
    SYS_getpgrp,
    SYS_lstat,
    SYS_pause,
    SYS_pipe,
    SYS_poll,
    SYS_readlink,
    SYS_select,
    SYS_stat,
    SYS_time,
    SYS_vfork,
#endif
    SYS_brk,
    SYS_chdir,
    SYS_clock_getres,
    SYS_clock_gettime,
    SYS_clock_nanosleep,
    SYS_clone,
    SYS_clone3,
    SYS_close,
    SYS_close_range,
    SYS_copy_file_range,
    SYS_dup,
    SYS_dup3,
    SYS_eventfd2,
    SYS_execve,
    SYS_exit,
    SYS_exit_group,
    SYS_faccessat,
    SYS_faccessat2,
    SYS_fadvise64,
    SYS_fallocate,
    SYS_fchdir,
    SYS_fcntl,
    SYS_fdatasync,
    SYS_fstat,
    SYS_fstatfs,
    SYS_fsync,
    SYS_ftruncate,
    SYS_futex,
    SYS_getcpu,
    SYS_getcwd,
    SYS_getdents64,
    SYS_getegid,
    SYS_geteuid,
    SYS_getgid,
    SYS_getgroups,
    SYS_getitimer,
    SYS_getpid,
    SYS_getppid,
    SYS_getrandom,
    SYS_getrlimit,
    SYS_getrusage,
    SYS_gettid,
    SYS_gettimeofday,
    SYS_getuid,
    SYS_lseek,
    SYS_madvise,
    SYS_membarrier,
    SYS_memfd_create,
    SYS_mincore,
    SYS_mmap,
    SYS_mprotect,
    SYS_mremap,
    SYS_msync,
    SYS_munmap,
    SYS_nanosleep,
    SYS_newfstatat,
    SYS_pipe2,
    SYS_ppoll,
    SYS_prctl,
    SYS_pread64,
    SYS_preadv,
    SYS_prlimit64,
    SYS_pselect6,
    SYS_pwrite64,
    SYS_pwritev,
    SYS_read,
    SYS_readlinkat,
    SYS_readv,
    SYS_recvfrom,
    SYS_restart_syscall,
    SYS_rseq,
    SYS_rt_sigaction,
    SYS_rt_sigprocmask,
    SYS_rt_sigreturn,
    SYS_rt_sigsuspend,
    SYS_sched_getaffinity,
    SYS_sched_yield,
    SYS_sendfile,
    SYS_sendto,
    SYS_set_robust_list,
    SYS_set_tid_address,
    SYS_setitimer,
    SYS_setrlimit,
    SYS_sigaltstack,
    SYS_statfs,
    SYS_statx,
    SYS_sysinfo,
    SYS_tgkill,
    SYS_times,
    SYS_umask,
    SYS_uname,
    SYS_wait4,
    SYS_waitid,
    SYS_write,
    SYS_writev};

/// In this program, `callOnPrivateFiles` makes these.
static constexpr std::initializer_list<uint32_t> callsOnPaths{
#ifdef SYS_open
    SYS_access,    SYS_creat,      SYS_open,       SYS_rename,  SYS_stat,
    SYS_unlink,
#endif
    SYS_faccessat, SYS_faccessat2, SYS_newfstatat, SYS_openat,  SYS_openat2,
    SYS_renameat,  SYS_renameat2,  SYS_statx,      SYS_unlinkat};

/// A pass goes on as it would if these seem to succeed. Any other call fails.
static constexpr std::initializer_list<uint32_t> ignoredCalls{
#ifdef SYS_open
    SYS_chmod,     SYS_mkdir,    SYS_rename,   SYS_rmdir,   SYS_unlink,
#endif
    SYS_fchmod,    SYS_fchmodat, SYS_flock,    SYS_mkdirat, SYS_renameat,
    SYS_renameat2, SYS_unlinkat, SYS_utimensat};

static void makeTrappedCall(int, siginfo_t *cause, void *context) {
  mcontext_t &machine = static_cast<ucontext_t *>(context)->uc_mcontext;
#ifdef __x86_64__
  auto &result = machine.gregs[REG_RAX];
  std::array registers{machine.gregs[REG_RDI], machine.gregs[REG_RSI],
                       machine.gregs[REG_RDX], machine.gregs[REG_R10],
                       machine.gregs[REG_R8]};
#else
  auto &result = machine.regs[0];
  auto &registers = machine.regs;
#endif
  std::array<long, 5> arguments{};
  std::copy_n(std::begin(registers), arguments.size(), arguments.begin());
  int error = errno;
  result = callOnPrivateFiles(cause->si_syscall, arguments);
  errno = error;
}

namespace {
/// A seccomp filter, as a list of rules of which the first that applies counts.
struct Filter {
  struct Condition {
    /// In `seccomp_data`.
    size_t offset;
    uint16_t test;
    uint32_t value;
    bool mustFail = false;
  };

  static Condition isCall(uint32_t call) {
    return {offsetof(seccomp_data, nr), BPF_JEQ, call};
  }
  static Condition argument(size_t index, uint16_t test, uint32_t value) {
    return {offsetof(seccomp_data, args) + (index * sizeof(uint64_t)), test,
            value};
  }

  void add(llvm::ArrayRef<Condition> conditions, uint32_t action) {
    for (auto [index, condition] : llvm::enumerate(conditions)) {
      auto skip = static_cast<uint8_t>((2 * (conditions.size() - index)) - 1);
      program.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0,
                         static_cast<uint32_t>(condition.offset)});
      program.push_back({static_cast<uint16_t>(BPF_JMP | condition.test),
                         condition.mustFail ? skip : uint8_t{0},
                         condition.mustFail ? uint8_t{0} : skip,
                         condition.value});
    }
    program.push_back({BPF_RET, 0, 0, action});
  }

  std::vector<sock_filter> program;
};
} // namespace

bool confine() {
  // The call then returns 0. From `open`, that is the descriptor of /dev/null.
  constexpr uint32_t ignore = SECCOMP_RET_ERRNO, allow = SECCOMP_RET_ALLOW;
  auto isCall = Filter::isCall;
  Filter rules;
  struct sigaction handler{};
  handler.sa_sigaction = makeTrappedCall;
  handler.sa_flags = SA_SIGINFO;
  sigaction(SIGSYS, &handler, nullptr);
  rules.add({isCall(SYS_rt_sigaction), Filter::argument(0, BPF_JEQ, SIGSYS)},
            ignore);
  rules.add({isCall(SYS_close), Filter::argument(0, BPF_JEQ, STDIN_FILENO)},
            ignore);

  // A program that this one starts has no handler, and its C library elsewhere.
  auto inLibrary =
      reinterpret_cast<uintptr_t>(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"));
  constexpr size_t caller = offsetof(seccomp_data, instruction_pointer);
  for (const Mapping &code : readMappings())
    if (code.start <= inLibrary && inLibrary < code.end)
      for (uint32_t call : callsOnPaths) {
        rules.add(
            {isCall(call), Filter::argument(5, BPF_JEQ, fromPrivateFiles)},
            allow);
        rules.add(
            {isCall(call),
             {caller + 4, BPF_JEQ, static_cast<uint32_t>(code.start >> 32)},
             {caller, BPF_JGE, static_cast<uint32_t>(code.start)},
             {caller, BPF_JGE, static_cast<uint32_t>(code.end),
              /*mustFail=*/true}},
            SECCOMP_RET_TRAP);
      }
  constexpr uint32_t writing = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
  rules.add({isCall(SYS_openat), Filter::argument(2, BPF_JSET, writing)},
            ignore);
  rules.add({isCall(SYS_openat)}, allow);
  for (uint32_t call : harmlessCalls)
    rules.add({isCall(call)}, allow);
  for (uint32_t call : ignoredCalls)
    rules.add({isCall(call)}, ignore);
  rules.add({}, SECCOMP_RET_ERRNO | ENOSYS);

  std::vector<sock_filter> &program = rules.program;
  sock_fprog filter{static_cast<uint16_t>(program.size()), program.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                 SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

} // namespace plumb
