// Where the pieces of an installation are, and how to start an opt tool on
// them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace plumb {

enum class Driver : uint8_t { Plumb, Stock };
inline llvm::StringRef nameOf(Driver driver) {
  return driver == Driver::Plumb ? "plumb" : "stock";
}

class Toolbox {
public:
  /// `opt` is a path or a name on the PATH; if empty, MLIR's own mlir-opt.
  static llvm::Expected<Toolbox> locate(const char *argv0, llvm::StringRef opt);

  const std::string &program() const { return programPath; }
  const std::string &opt() const { return optPath; }
  bool hasDefaultOpt() const;
  std::string bundledCorpus() const;
  std::string bundledKnownList() const;

  /// This process's environment, changed to load the probe and the driver.
  std::vector<std::string> environment(Driver driver) const;

private:
  std::string programPath, prefix, optPath;
};

/// The null-terminated array that exec wants. It points into `strings`.
std::vector<char *> asArgv(std::vector<std::string> &strings);

} // namespace plumb
