// Reads pass flags from a file's RUN lines. Nothing is ever given to a shell.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace plumb {

struct RunLine {
  unsigned line = 0;
  /// Those of the first command, without its input and output.
  std::vector<std::string> flags;
  /// The command is prefixed by `not`.
  bool expectsFailure = false;
  /// Why the line cannot be used. Empty if it can.
  std::string problem;
};

/// If `line` is a RUN line, leaves only its command.
bool consumeRunPrefix(llvm::StringRef &line);

/// `path` is the file's, for %S and %p.
std::vector<RunLine> parseRunLines(llvm::StringRef text, llvm::StringRef path);

/// Joins words so that a shell, and `parseRunLines`, split them the same again.
std::string joinQuoted(llvm::ArrayRef<std::string> words);

} // namespace plumb
