// Where the pieces of an installation are, and how to start an opt tool on
// them.
#pragma once

#include "fuzz/tool/Process.h"
#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace plumb {

enum class Driver : uint8_t { Plumb, Stock };
inline llvm::StringRef nameOf(Driver driver) {
  return driver == Driver::Plumb ? "plumb" : "stock";
}

/// How the harness gets at a tool's conversions.
enum class Way : uint8_t { Preloaded, Linked, BlackBox };
inline llvm::StringRef nameOf(Way way) {
  return std::array{"preloaded", "linked", "black-box"}[static_cast<int>(way)];
}

class Toolbox {
public:
  /// `opt` is a path or a name on the PATH; if empty, MLIR's own mlir-opt.
  static llvm::Expected<Toolbox> locate(const char *argv0, llvm::StringRef opt);

  const std::string &program() const { return programPath; }
  const std::string &opt() const { return optPath; }
  bool hasDefaultOpt() const;
  /// The same, but for MLIR's own mlir-opt, with the probe preloaded.
  Toolbox withDefaultOpt() const;
  std::string bundledCorpus() const;
  std::string bundledKnownList() const;

  /// From now on `Driver::Plumb` is the engine with sanitizers and assertions.
  llvm::Error useSanitizedEngine();
  /// Each is a name, a space and a description.
  llvm::Expected<std::vector<std::string>> listSeededFaults() const;
  /// From now on `Driver::Plumb` is the engine with one of those faults.
  void useSeededFault(llvm::StringRef name);
  /// From now on a worker loads this library of ours in place of the probe.
  void useProbe(llvm::StringRef library) { probe = library; }
  /// The option of mlir-plumb that picks this engine, if it is not the usual
  /// one.
  const std::string &engineFlag() const { return flag; }

  /// Brings a target of the build up to date, if this is a build folder, and
  /// gives the path of `file` under that folder.
  llvm::Expected<std::string> build(llvm::StringRef target,
                                    llvm::StringRef file) const;

  /// This process's environment, changed for a program that has the probe and
  /// the sanitized engine linked in.
  std::vector<std::string> environmentForGuided() const;
  /// The tool with these flags, and with what `way` and `driver` have it load.
  Command command(Driver driver, llvm::ArrayRef<std::string> flags) const;

  Way way = Way::Preloaded;
  /// Those that the tool can run, with the engine first.
  std::vector<Driver> drivers;

private:
  std::vector<std::string> environmentWith(llvm::StringRef preload) const;

  std::string programPath, prefix, optPath;
  std::string probe, engine, flag, seededFault;
};

} // namespace plumb
