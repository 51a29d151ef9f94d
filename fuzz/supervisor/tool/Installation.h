// Where the pieces of this installation, or of this build folder, are.
#pragma once

#include "fuzz/protocol/Session.h"
#include "fuzz/supervisor/system/LLVM.h"

#include <vector>

namespace plumb {

class Installation {
public:
  static Expected<Installation> locate(const char *argv0);

  const std::string &program() const { return programPath; }
  std::string libraryFolder() const { return prefix + "/lib"; }
  std::string programFolder() const { return prefix + "/bin"; }
  /// MLIR's own mlir-opt, or else ours where that cannot be entered.
  std::string defaultOpt() const;
  std::string bundledCorpus() const;
  std::string pythonFolder() const {
    return prefix + "/share/mlir-plumb/python";
  }

  /// Brings a target up to date, if this is a build folder, and gives the path
  /// of `file` under that folder.
  Expected<std::string> build(StringRef target, StringRef file) const;

  /// Each is a name, a space and a description. The `mechanical` ones are made
  /// by rule, and have a slash in their names.
  Expected<std::vector<std::string>>
  listSeededFaults(bool mechanical = false) const;

  static constexpr StringRef probe = session::probe, engine = session::engine;

private:
  std::string programPath, prefix;
};

} // namespace plumb
