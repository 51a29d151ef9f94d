// Preloaded into each process of a watched command.
//
// Most of those have no MLIR, so this loads no library. A process that has
// loaded MLIR starts over, before any of its code has run, with the probe in
// front of that.
//
// So early, even `strlen` may lead into a sanitizer that is not yet set up. So
// this has its own loops, and calls the system directly.
#include "fuzz/protocol/Session.h"

#include <climits>
#include <cstdio>
#include <fcntl.h>
#include <initializer_list>
#include <link.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace session = plumb::session;

[[gnu::visibility("default")]] session::Membership plumbSession;

/// What follows `start` in `text`, or null if that does not begin with it.
static const char *after(const char *text, const char *start) {
  for (; *start; ++start, ++text)
    if (*text != *start)
      return nullptr;
  return text;
}

static const char *fileNameOf(const char *path) {
  const char *name = path;
  while (*path)
    if (*path++ == '/')
      name = path;
  return name;
}

/// What does not fit is left out.
template <size_t Size>
// NOLINTNEXTLINE(modernize-avoid-c-arrays)
static char *join(char (&buffer)[Size],
                  std::initializer_list<const char *> parts) {
  size_t length = 0;
  for (const char *part : parts)
    while (*part && length + 1 < Size)
      buffer[length++] = *part++;
  buffer[length] = '\0';
  return buffer;
}

/// The path of the loaded library whose name starts like this, or else "".
static const char *findLibrary(const char *start) {
  for (const link_map *file = _r_debug.r_map; file; file = file->l_next)
    if (after(fileNameOf(file->l_name), start))
      return file->l_name;
  return "";
}

// NOLINTBEGIN(modernize-avoid-c-arrays)
static const char *inSession(const char *name) {
  static char path[PATH_MAX];
  return join(path, {plumbSession.folder, name});
}

/// Empty if the program was started as an argument of the loader.
static const char *findProgram() {
  static char path[PATH_MAX];
  if (getauxval(AT_BASE) != 0)
    syscall(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", path, sizeof path - 1);
  return path;
}

static constexpr const char *variable = "LD_PRELOAD=";
/// This text separates libraries as a space does, and ends those that were
/// added.
static constexpr const char *endOfAdded = " : : ";

static void startOver(char **arguments, char **environment, char *&preload) {
  static char longer[16 * PATH_MAX];
  bool usesEngine =
      syscall(SYS_faccessat, AT_FDCWD, inSession(session::engine), F_OK) == 0;
  char *original = preload;
  // A sanitizer's runtime may be a library, and then has to come first.
  preload =
      join(longer,
           {variable, findLibrary("libasan.so"), findLibrary("libtsan.so"),
            findLibrary("libclang_rt."), " ", plumbSession.folder,
            session::probe, " ", usesEngine ? inSession(session::engine) : "",
            endOfAdded, after(original, variable)});
  syscall(SYS_execve, findProgram(), arguments, environment);
  preload = original;
}

/// The programs that this one starts are to get what it got. False if nothing
/// was added.
static bool restore(char *&preload) {
  static char shorter[16 * PATH_MAX];
  for (const char *rest = preload; *rest; ++rest)
    if (const char *original = after(rest, endOfAdded)) {
      preload = join(shorter, {variable, original});
      return true;
    }
  return false;
}
// NOLINTEND(modernize-avoid-c-arrays)

/// The linker makes this run ahead of every other library's start.
[[gnu::constructor]] static void enter(int, char **arguments,
                                       char **environment) {
  char *folder = join(plumbSession.folder, {findLibrary(session::shim)});
  folder[fileNameOf(folder) - folder] = '\0';
  if (!*findLibrary(PLUMB_MLIR_LIBRARY))
    return;
  char **preload = environment;
  while (*preload && !after(*preload, variable))
    ++preload;
  if (*preload && !restore(*preload))
    startOver(arguments, environment, *preload);
  plumbSession.hasPreloadedProbe = *findLibrary(session::probe);
}

/// A process's MLIR may be another release, or may have been loaded late.
[[gnu::destructor]] static void reportIfMissed() {
  const char *library = findLibrary("libMLIR.so");
  if (!*library)
    library = findLibrary("libMLIRPass.so");
  if (!*library || plumbSession.hasPreloadedProbe)
    return;
  int file = open(inSession(session::missed), O_WRONLY | O_APPEND | O_CLOEXEC);
  dprintf(file, "%s\t%s\n", findProgram(), library);
  close(file);
}
