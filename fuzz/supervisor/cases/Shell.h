// As much of a shell's grammar as RUN lines use. Nothing is ever run by one.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <string>
#include <vector>

namespace plumb {

struct ShellCommand {
  std::vector<std::string> words;
  /// Where standard input and output are redirected, if they are.
  std::string input, output;
  /// The command reads the output of the command before it.
  bool isPiped = false;
  bool appends = false;
};

Expected<std::vector<ShellCommand>> parseShell(StringRef line);

/// Joins words so that a shell, and `parseShell`, split them the same again.
std::string joinQuoted(ArrayRef<std::string> words);

} // namespace plumb
