#include "fuzz/Toolbox.h"

#include "BuildFacts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

namespace plumb {
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr llvm::StringLiteral probeLibrary = "libplumb-probe.so",
                                     engineLibrary = "libplumb-engine.so";

llvm::Expected<Toolbox> Toolbox::locate(const char *argv0, StringRef opt) {
  Toolbox toolbox;
  toolbox.programPath = fs::getMainExecutable(argv0, nullptr);
  toolbox.prefix = path::parent_path(path::parent_path(toolbox.programPath));
  for (StringRef library : {probeLibrary, engineLibrary})
    if (std::string file = toolbox.prefix + "/lib/" + library.str();
        !fs::exists(file))
      return llvm::createStringError(file + ": no such file");

  if (opt.empty())
    opt = PLUMB_MLIR_OPT;
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(opt);
  if (!found || !fs::can_execute(*found))
    return llvm::createStringError(opt + ": no such program");
  toolbox.optPath = *found;
  return toolbox;
}

bool Toolbox::hasDefaultOpt() const { return optPath == PLUMB_MLIR_OPT; }

std::string Toolbox::bundledCorpus() const {
  std::string link = prefix + "/share/mlir-plumb/corpus";
  llvm::SmallString<128> real;
  return fs::real_path(link, real) ? link : real.str().str();
}

std::string Toolbox::bundledKnownList() const {
  return bundledCorpus() + "/known.json";
}

std::vector<std::string> Toolbox::environment(Driver driver) const {
  // LD_PRELOAD is split at spaces, so the folder goes into the search path.
  std::string searchPath = "LD_LIBRARY_PATH=" + prefix + "/lib";
  std::string preload = "LD_PRELOAD=" PLUMB_SANITIZER_RUNTIME " ";
  preload += probeLibrary;
  if (driver == Driver::Plumb)
    preload += " " + engineLibrary.str();

  std::vector<std::string> variables;
  for (char **entry = environ; *entry; ++entry) {
    auto [name, value] = StringRef(*entry).split('=');
    if (name == "LD_LIBRARY_PATH" && !value.empty())
      searchPath += ":" + value.str();
    else if (name != "LD_LIBRARY_PATH" && name != "LD_PRELOAD")
      variables.emplace_back(*entry);
  }
  variables.push_back(searchPath);
  variables.push_back(preload);
  // MLIR itself is not instrumented, and keeps much until the process ends.
  if (!StringRef(PLUMB_SANITIZER_RUNTIME).empty() && !getenv("ASAN_OPTIONS"))
    variables.emplace_back(
        "ASAN_OPTIONS=allow_user_poisoning=0:detect_leaks=0");
  return variables;
}

std::vector<char *> asArgv(std::vector<std::string> &strings) {
  std::vector<char *> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string &string : strings)
    pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

} // namespace plumb
