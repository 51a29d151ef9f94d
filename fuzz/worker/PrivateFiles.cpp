#include "fuzz/worker/PrivateFiles.h"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace plumb {
namespace {
/// The entry is free while its path is empty.
struct PrivateFile {
  std::array<char, PATH_MAX> path;
  int fd;
};
} // namespace

static std::array<PrivateFile, 256> files;

// NOLINTBEGIN(performance-no-int-to-ptr)
template <typename T>
static const T *pointerIn(long argument) {
  return reinterpret_cast<const T *>(argument);
}
// NOLINTEND(performance-no-int-to-ptr)

static PrivateFile *find(const char *path) {
  for (PrivateFile &file : files)
    if (std::strcmp(file.path.data(), path) == 0)
      return &file;
  return nullptr;
}

static PrivateFile *findWritten(long path) {
  return path != 0 && *pointerIn<char>(path) ? find(pointerIn<char>(path))
                                             : nullptr;
}

static void rename(PrivateFile &file, long path) {
  std::snprintf(file.path.data(), PATH_MAX, "%s", pointerIn<char>(path));
}

/// The argument with the index `path` is one.
static long forward(long call, std::array<long, 5> arguments, size_t path) {
  std::array<char, 32> standIn{};
  if (const PrivateFile *file = findWritten(arguments[path])) {
    std::snprintf(standIn.data(), standIn.size(), "/proc/self/fd/%d", file->fd);
    arguments[path] = reinterpret_cast<long>(standIn.data());
  }
  auto [a, b, c, d, e] = arguments;
  long result = syscall(call, a, b, c, d, e, long{fromPrivateFiles});
  return result < 0 ? -errno : result;
}

static long openFile(long folder, long path, long flags) {
  if ((flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) != 0 &&
      !findWritten(path)) {
    PrivateFile *file = find("");
    if (!file)
      return -ENOSPC;
    long real = forward(SYS_openat, {folder, path, O_RDONLY | O_NONBLOCK}, 1);
    if (real < 0 && (flags & O_CREAT) == 0)
      return real;
    file->fd = memfd_create("private", MFD_CLOEXEC);
    // Only a regular file has an end to copy up to.
    if (off_t size = lseek(static_cast<int>(real), 0, SEEK_END), start = 0;
        size > 0 && (flags & (O_TRUNC | O_EXCL)) == 0)
      sendfile(file->fd, static_cast<int>(real), &start, size);
    close(static_cast<int>(real));
    rename(*file, path);
  }
  if (findWritten(path))
    flags &= ~(O_CREAT | O_EXCL | O_NOFOLLOW | O_TMPFILE);
  return forward(SYS_openat, {folder, path, flags}, 1);
}

static long removeFile(long path) {
  if (PrivateFile *file = findWritten(path)) {
    close(file->fd);
    file->path.front() = '\0';
  }
  return 0;
}

static long moveFile(long from, long to) {
  if (PrivateFile *file = findWritten(from); file && file != findWritten(to)) {
    removeFile(to);
    rename(*file, to);
  }
  return 0;
}

long callOnPrivateFiles(long call, std::array<long, 5> arguments) {
  auto [a, b, c, d, e] = arguments;
  switch (call) {
#ifdef SYS_open
  case SYS_open:
    return openFile(AT_FDCWD, a, b);
  case SYS_creat:
    return openFile(AT_FDCWD, a, O_WRONLY | O_CREAT | O_TRUNC);
  case SYS_unlink:
    return removeFile(a);
  case SYS_rename:
    return moveFile(a, b);
  case SYS_access:
  case SYS_stat:
    return forward(call, arguments, 0);
#endif
  case SYS_openat:
    return openFile(a, b, c);
  case SYS_openat2:
    return openFile(a, b, static_cast<long>(pointerIn<open_how>(c)->flags));
  case SYS_unlinkat:
    return removeFile(b);
  case SYS_renameat:
  case SYS_renameat2:
    return moveFile(b, d);
  default:
    return forward(call, arguments, 1);
  }
}

} // namespace plumb
