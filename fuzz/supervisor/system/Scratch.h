// Folders for what a tool writes on the side. They go with the run.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <string>

namespace plumb {

/// A new, empty folder, which is removed with this object.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder();

  const std::string &path() const { return folder; }
  void clear() const;

private:
  std::string folder;
};

/// The one that holds all others. It is removed when the process ends, or after
/// a kill by the next run.
const std::string &scratchRoot();

} // namespace plumb
