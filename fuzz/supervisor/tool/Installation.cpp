#include "fuzz/supervisor/tool/Installation.h"

#include "fuzz/supervisor/system/BuildFacts.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/Program.h"

namespace plumb {
namespace path = llvm::sys::path;

Expected<Installation> Installation::locate(const char *argv0) {
  Installation found;
  found.programPath = fs::getMainExecutable(argv0, nullptr);
  found.prefix = path::parent_path(path::parent_path(found.programPath));
  for (auto [library, isBuilt] :
       {std::pair(probe, buildFacts.preloads), {engine, buildFacts.hasEngine}})
    if (std::string file = found.libraryFolder() + "/" + library.str();
        isBuilt && !fs::exists(file))
      return createStringError(file + ": no such file");
  return found;
}

std::string Installation::defaultOpt() const {
  return buildFacts.preloads && !buildFacts.mlirOpt.empty()
             ? buildFacts.mlirOpt.str()
             : programFolder() + "/plumb-opt";
}

std::string Installation::bundledCorpus() const {
  std::string link = prefix + "/share/mlir-plumb/corpus";
  llvm::SmallString<128> real;
  return fs::real_path(link, real) ? link : real.str().str();
}

Expected<std::string> Installation::build(StringRef target,
                                          StringRef file) const {
  if (!buildFacts.hasEngine)
    return createStringError("the engine needs MLIR 22, as a shared library");
  if (fs::exists(prefix + "/CMakeCache.txt")) {
    // Standard output may be for JSON alone. scripts/setup.sh takes this lock
    // too.
    llvm::ErrorOr<std::string> flock = llvm::sys::findProgramByName("flock");
    std::string log = prefix + "/" + target.str() + ".log",
                lock = prefix + "/.lock";
    Progress progress("building " + target.str());
    Stopwatch clock;
    bool isBuilt = flock && llvm::sys::ExecuteAndWait(
                                *flock,
                                {*flock, lock, buildFacts.cmake, "--build",
                                 prefix, "--target", target},
                                std::nullopt, {"", log, log}) == 0;
    postponeDeadline(clock.seconds());
    if (!isBuilt)
      return createStringError("cannot build " + target + "; see " + log);
  }
  std::string built = prefix + "/" + file.str();
  if (!fs::exists(built))
    return createStringError(built + ": no such file");
  return built;
}

Expected<std::vector<std::string>>
Installation::listSeededFaults(bool mechanical) const {
  Expected<std::string> listing =
      mechanical ? build("plumb-engine-mutants", "lib/plumb-mutants.txt")
                 : build("plumb-engine-seeded", "lib/plumb-seeded-faults.txt");
  if (!listing)
    return listing.takeError();
  llvm::ErrorOr<std::string> text = readFile(*listing);
  if (!text)
    return createFileError(*listing, text.getError());
  auto lines = llvm::split(StringRef(*text).trim(), '\n');
  return std::vector<std::string>(lines.begin(), lines.end());
}

} // namespace plumb
