// Finds the runs of an opt tool in a file's RUN lines.
#pragma once

#include "fuzz/supervisor/cases/Features.h"

namespace plumb {

struct OptRun {
  unsigned line = 0;
  /// Why the line or the command cannot be used. Empty if it can.
  std::string problem = {};
  /// The file that the first stage reads, if it is not the test itself.
  std::string file = {};
  /// The flags of each stage that the input goes through, and last its own.
  /// They name no input and no output.
  std::vector<std::vector<std::string>> stages = {};
  /// The command is prefixed by `not`.
  bool expectsFailure = false;
  /// Some stage names a program that is neither `tool` nor mlir-opt.
  bool isForeign = false;
  /// The problem is that lit would not run it either.
  bool isExcluded = false;
};

/// If `line` is a comment with one of lit's keywords, leaves only what follows
/// that keyword, and returns the keyword.
StringRef consumeKeyword(StringRef &line);

/// `path` is the file's.
std::vector<OptRun> parseRunLines(StringRef text, StringRef path,
                                  const LitConfig &config);

/// Puts the words of each `@FILE` in its place.
Expected<std::vector<std::string>>
expandResponseFiles(ArrayRef<std::string> words);

} // namespace plumb
