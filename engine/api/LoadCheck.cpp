// Stops a program at once if it loads the engine beside an MLIR that the engine
// was not built for. Their classes would differ in layout, and the crash would
// come much later.
#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <link.h>
#include <unistd.h>

#define PLUMB_SPELL(number) #number
#define PLUMB_RELEASE(major, minor) PLUMB_SPELL(major) "." PLUMB_SPELL(minor)

static int checkLibrary(dl_phdr_info *library, size_t, void *) {
  llvm::StringRef name(library->dlpi_name);
  name = name.substr(name.rfind('/') + 1);
  if (!name.consume_front("libMLIR.so.") ||
      name.starts_with(PLUMB_RELEASE(LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR)))
    return 0;
  std::fprintf(
      stderr,
      "error: libplumb-engine.so was built for MLIR " LLVM_VERSION_STRING
      ", but this program uses %s\n",
      library->dlpi_name);
  _exit(2);
}

[[gnu::constructor]] static void checkLoadedMlir() {
  dl_iterate_phdr(checkLibrary, nullptr);
}
