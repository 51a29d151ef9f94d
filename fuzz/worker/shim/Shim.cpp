// Preloaded into each process of a watched command.
//
// Most of those have no MLIR, so this uses the C library alone. A process that
// has loaded MLIR starts over, before any of its code has run, with the probe
// in front of that.
#include "fuzz/protocol/Session.h"

#include <array>
#include <climits>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <string_view>
#include <sys/auxv.h>
#include <unistd.h>

namespace session = plumb::session;
using Text = std::array<char, PATH_MAX>;

[[gnu::visibility("default")]] session::Membership plumbSession;

/// The path of the loaded library whose name starts like this, or null.
static const char *findLibrary(std::string_view start) {
  for (const link_map *file = _r_debug.r_map; file; file = file->l_next)
    if (const char *slash = std::strrchr(file->l_name, '/');
        slash && std::string_view(slash + 1).starts_with(start))
      return file->l_name;
  return nullptr;
}

static Text inSession(const char *name) {
  Text path;
  std::snprintf(path.data(), path.size(), "%s%s", plumbSession.folder, name);
  return path;
}

/// Empty if the program was started as an argument of the loader.
static Text findProgram() {
  Text path{};
  if (getauxval(AT_BASE) == 0 ||
      readlink("/proc/self/exe", path.data(), path.size() - 1) < 0)
    return {};
  return path;
}

/// What is added to LD_PRELOAD lies between the variable's name and a ": ".
static void startOver(char **arguments, char **environment, char *&preload) {
  static std::array<char, 16 * PATH_MAX> longer;
  // GCC's runtime for a sanitizer is a library, and insists on coming first.
  const char *sanitizer = "";
  for (const char *name : {"libasan.so", "libtsan.so", "libclang_rt.asan"})
    if (const char *found = findLibrary(name))
      sanitizer = found;
  Text engine = inSession(session::engine);
  std::snprintf(longer.data(), longer.size(), "LD_PRELOAD=%s %s %s: %s",
                sanitizer, inSession(session::probe).data(),
                access(engine.data(), F_OK) == 0 ? engine.data() : "",
                std::strchr(preload, '=') + 1);
  char *original = preload;
  preload = longer.data();
  execve(findProgram().data(), arguments, environment);
  preload = original;
}

/// The programs that this one starts are to get what it got.
static void restore(char *preload, const char *added) {
  if (const char *rest = std::strstr(added, ": "))
    std::memmove(std::strchr(preload, '=') + 1, rest + 2,
                 std::strlen(rest + 2) + 1);
}

/// The linker makes this run ahead of the C library's own start.
[[gnu::constructor]] static void join(int, char **arguments,
                                      char **environment) {
  const char *self = findLibrary(session::shim);
  std::snprintf(plumbSession.folder, sizeof plumbSession.folder, "%.*s",
                static_cast<int>(std::strrchr(self, '/') + 1 - self), self);
  if (!findLibrary(PLUMB_MLIR_LIBRARY))
    return;
  char **preload = environment;
  while (*preload && !std::string_view(*preload).starts_with("LD_PRELOAD="))
    ++preload;
  if (!*preload)
    return;
  const char *added = std::strstr(*preload, inSession(session::probe).data());
  plumbSession.hasPreloadedProbe = added != nullptr;
  if (added)
    restore(*preload, added);
  else
    startOver(arguments, environment, *preload);
}

/// Its MLIR may be another release, or may have been loaded late.
[[gnu::destructor]] static void reportIfMissed() {
  const char *library = findLibrary("libMLIR.so");
  if (!library)
    library = findLibrary("libMLIRPass.so");
  if (!library || plumbSession.hasPreloadedProbe)
    return;
  int file =
      open(inSession(session::missed).data(), O_WRONLY | O_APPEND | O_CLOEXEC);
  dprintf(file, "%s\t%s\n", findProgram().data(), library);
  close(file);
}
