#include "fuzz/tool/Toolbox.h"

#include "BuildFacts.h"
#include "fuzz/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

namespace plumb {
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr llvm::StringLiteral probeLibrary = "libplumb-probe.so",
                                     engineLibrary = "libplumb-engine.so",
                                     seededLibrary =
                                         "libplumb-engine-seeded.so",
                                     sanitizedLibrary =
                                         "libplumb-engine-sanitized.so";

llvm::Expected<Toolbox> Toolbox::locate(const char *argv0, StringRef opt) {
  Toolbox toolbox;
  toolbox.probe = probeLibrary;
  toolbox.engine = engineLibrary;
  toolbox.programPath = fs::getMainExecutable(argv0, nullptr);
  toolbox.prefix = path::parent_path(path::parent_path(toolbox.programPath));
  toolbox.drivers = {Driver::Stock};
  if (PLUMB_HAS_ENGINE)
    toolbox.drivers.insert(toolbox.drivers.begin(), Driver::Plumb);
  for (StringRef library : {probeLibrary, engineLibrary})
    if (std::string file = toolbox.prefix + "/lib/" + library.str();
        !fs::exists(file) && (library == probeLibrary || PLUMB_HAS_ENGINE))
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

Toolbox Toolbox::withDefaultOpt() const {
  Toolbox other = *this;
  other.optPath = PLUMB_MLIR_OPT;
  other.way = Way::Preloaded;
  return other;
}

std::string Toolbox::bundledCorpus() const {
  std::string link = prefix + "/share/mlir-plumb/corpus";
  llvm::SmallString<128> real;
  return fs::real_path(link, real) ? link : real.str().str();
}

std::string Toolbox::bundledKnownList() const {
  return bundledCorpus() + "/known.json";
}

llvm::Expected<std::string> Toolbox::build(StringRef target,
                                           StringRef file) const {
  if (!PLUMB_HAS_ENGINE)
    return llvm::createStringError("the engine needs MLIR 22");
  if (fs::exists(prefix + "/CMakeCache.txt")) {
    // Standard output may be for JSON alone. scripts/setup.sh takes this lock
    // too.
    llvm::ErrorOr<std::string> flock = llvm::sys::findProgramByName("flock");
    std::string log = prefix + "/" + target.str() + ".log",
                lock = prefix + "/.lock";
    if (!fs::exists(prefix + "/" + file))
      llvm::errs() << "building " << target << '\n';
    if (!flock ||
        llvm::sys::ExecuteAndWait(
            *flock,
            {*flock, lock, PLUMB_CMAKE, "--build", prefix, "--target", target},
            std::nullopt, {"", log, log}) != 0)
      return llvm::createStringError("cannot build " + target + "; see " + log);
  }
  std::string built = prefix + "/" + file.str();
  if (!fs::exists(built))
    return llvm::createStringError(built + ": no such file");
  return built;
}

llvm::Error Toolbox::useSanitizedEngine() {
  engine = sanitizedLibrary;
  flag = "--sanitized";
  return build("plumb-engine-sanitized", "lib/" + engine).takeError();
}

llvm::Expected<std::vector<std::string>> Toolbox::listSeededFaults() const {
  llvm::Expected<std::string> listing =
      build("plumb-engine-seeded", "lib/plumb-seeded-faults.txt");
  if (!listing)
    return listing.takeError();
  llvm::ErrorOr<std::string> text = readFile(*listing);
  if (!text)
    return llvm::createFileError(*listing, text.getError());
  auto lines = llvm::split(StringRef(*text).trim(), '\n');
  return std::vector<std::string>(lines.begin(), lines.end());
}

void Toolbox::useSeededFault(StringRef name) {
  engine = seededLibrary;
  seededFault = name;
  flag = "--seeded-fault=" + seededFault;
}

Command Toolbox::command(Driver driver,
                         llvm::ArrayRef<std::string> flags) const {
  std::vector<std::string> arguments{optPath};
  llvm::append_range(arguments, flags);
  if (way != Way::Preloaded)
    return {arguments, environmentWith("")};
  bool sanitized = driver == Driver::Plumb && engine == sanitizedLibrary;
  std::string preload =
      sanitized ? PLUMB_ASAN_RUNTIME : PLUMB_SANITIZER_RUNTIME;
  preload += " " + probe;
  if (driver == Driver::Plumb)
    preload += " " + engine;
  return {arguments, environmentWith(preload)};
}

std::vector<std::string> Toolbox::environmentForGuided() const {
  return environmentWith(seededFault.empty() ? ""
                                             : PLUMB_ASAN_RUNTIME " " + engine);
}

std::vector<std::string> Toolbox::environmentWith(StringRef preload) const {
  // LD_PRELOAD is split at spaces, so the folder goes into the search path.
  std::string searchPath = "LD_LIBRARY_PATH=" + prefix + "/lib";
  std::vector<std::string> variables;
  for (char **entry = environ; *entry; ++entry) {
    auto [name, value] = StringRef(*entry).split('=');
    if (name == "LD_LIBRARY_PATH" && !value.empty())
      searchPath += ":" + value.str();
    else if (name != "LD_LIBRARY_PATH" && name != "LD_PRELOAD")
      variables.emplace_back(*entry);
  }
  variables.push_back(searchPath);
  variables.push_back("LD_PRELOAD=" + preload.str());
  if (!seededFault.empty())
    variables.insert(variables.begin(), "PLUMB_SEEDED_FAULT=" + seededFault);
  // MLIR itself is not instrumented, and keeps much until the process ends.
  if (!getenv("ASAN_OPTIONS"))
    variables.emplace_back(
        "ASAN_OPTIONS=allow_user_poisoning=0:detect_leaks=0");
  return variables;
}

} // namespace plumb
