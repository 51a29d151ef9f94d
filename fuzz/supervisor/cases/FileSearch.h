// Finds the test files under a folder.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "properties/findings/Place.h"

#include <vector>

namespace plumb {

/// The folder of --out. A search passes over the cases that runs have written
/// there, and in any other such folder, unless it starts from that folder.
struct OwnOutput {
  std::string folder = {};
  /// The folder was asked for, so it counts even as the start of a search.
  bool isExplicit = false;
};

/// What `dedupe` adds to the name of a case that it sets aside.
inline constexpr llvm::StringLiteral duplicateSuffix = ".duplicate";

struct FoundFiles {
  /// Sorted.
  std::vector<std::string> paths;
  std::vector<Remark> skipped, errors;
};

inline bool isNamedLikeIR(StringRef path) {
  return path.ends_with(".mlir") || path.ends_with(".mlirbc");
}

/// All that may be tests. It follows symbolic links, and enters no folder
/// twice.
FoundFiles findFiles(const std::string &root, const OwnOutput &output);

} // namespace plumb
