// Cases to and from files.
#pragma once

#include "fuzz/supervisor/cases/Case.h"
#include "fuzz/supervisor/cases/FileSearch.h"

namespace plumb {

struct LoadedCases {
  std::vector<Case> cases;
  /// Files and RUN lines that are no case, each with the reason.
  std::vector<Remark> skipped;
  std::vector<Remark> errors;
};

/// Reads files, and the .mlir files under folders. Without `flags`, each run of
/// an opt tool in a RUN line gives a case; with --split-input-file, each part
/// of the file does. `tool` is the one that will run them.
LoadedCases loadCases(llvm::ArrayRef<std::string> paths,
                      const std::optional<std::vector<std::string>> &flags,
                      llvm::StringRef tool, const OwnOutput &output = {});

/// The same for what a file of this name would hold.
LoadedCases loadText(const std::string &name, const std::string &text,
                     llvm::StringRef tool);

bool isBytecode(const Case &testCase);
/// A file that loads as `testCase` again. Bytecode cannot hold its flags.
std::string printCase(const Case &testCase, bool isUnreduced = false);

} // namespace plumb
