// Cases to and from files.
#pragma once

#include "fuzz/supervisor/cases/Case.h"
#include "fuzz/supervisor/cases/Features.h"
#include "fuzz/supervisor/cases/FileSearch.h"

#include <set>

namespace plumb {

struct LoadedCases {
  std::vector<Case> cases = {};
  /// Files and RUN lines that are no case, each with the reason.
  std::vector<Remark> skipped = {};
  std::vector<Remark> errors = {};
  /// The flags that the cases have, and that will have no effect.
  std::set<std::string> ignoredFlags = {};
  /// The entries of `skipped` that lit would run on this tool.
  std::vector<Remark> dropped = {};
};

/// Reads files, and the tests under folders. Without `flags`, each run of
/// an opt tool in a RUN line gives a case; with --split-input-file, each part
/// of the file does.
LoadedCases loadCases(ArrayRef<std::string> paths, std::optional<Flags> flags,
                      const LitConfig &config, const OwnOutput &output = {});

/// Reads a file of IR whole, and gives an error if it cannot be one.
std::optional<Remark> readInput(const std::string &path, std::string &text);

/// As `loadCases`, for what a file of this name would hold.
LoadedCases loadText(const std::string &name, const std::string &text,
                     const LitConfig &config);

/// A file that loads as `testCase` again. Bytecode cannot hold its flags.
std::string printCase(const Case &testCase, bool isUnreduced = false);

/// The text without lit's lines and ours.
std::string withoutDirectives(StringRef text);

std::string printRunLine(const Case &testCase);
/// One line, which lit takes for no command.
std::string asComment(StringRef text);

} // namespace plumb
