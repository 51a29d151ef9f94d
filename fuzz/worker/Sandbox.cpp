#include "fuzz/worker/Sandbox.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace plumb {

void detachFromCommand(llvm::ArrayRef<int> kept) {
  setsid();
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

bool ignoreWritesToFiles() {
  std::vector<sock_filter> program;
  // The call then returns 0. From `open`, that is the descriptor of /dev/null.
  constexpr sock_filter ignore = BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO),
                        allow = BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
  auto load = [](size_t offset) -> sock_filter {
    return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<uint32_t>(offset));
  };
  auto ignoreIf = [&](uint32_t call, size_t argument, uint16_t test,
                      uint32_t value) {
    llvm::append_values(
        program, sock_filter BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 4),
        load(offsetof(seccomp_data, args) + (argument * sizeof(uint64_t))),
        sock_filter BPF_JUMP(BPF_JMP | test, value, 0, 1), ignore, allow);
  };
  program.push_back(load(offsetof(seccomp_data, nr)));
  constexpr uint32_t writing = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
  ignoreIf(SYS_openat, 2, BPF_JSET, writing);
  ignoreIf(SYS_close, 0, BPF_JEQ, STDIN_FILENO);
#ifdef SYS_open
  ignoreIf(SYS_open, 1, BPF_JSET, writing);
#endif
  for (uint32_t call : {
#ifdef SYS_open
           SYS_chmod,    SYS_creat,     SYS_link,      SYS_mkdir,
           SYS_rename,   SYS_rmdir,     SYS_symlink,   SYS_unlink,
#endif
           SYS_connect,  SYS_fchmod,    SYS_fchmodat,  SYS_fchown,
           SYS_fchownat, SYS_linkat,    SYS_mkdirat,   SYS_mknodat,
           SYS_renameat, SYS_renameat2, SYS_symlinkat, SYS_truncate,
           SYS_unlinkat, SYS_utimensat})
    llvm::append_values(
        program, sock_filter BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1), ignore);
  program.push_back(allow);

  sock_fprog filter{static_cast<uint16_t>(program.size()), program.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                 SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

} // namespace plumb
