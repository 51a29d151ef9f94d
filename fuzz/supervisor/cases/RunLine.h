// Finds the runs of an opt tool in a file's RUN lines.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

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
};

/// If `line` is a RUN, DEFINE or REDEFINE line, leaves only what follows that
/// keyword, and returns the keyword.
llvm::StringRef consumeKeyword(llvm::StringRef &line);

/// `path` is the file's, and `tool` the name of the opt tool that will run.
std::vector<OptRun> parseRunLines(llvm::StringRef text, llvm::StringRef path,
                                  llvm::StringRef tool);

} // namespace plumb
