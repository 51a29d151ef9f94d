// What a tool does with a case when nothing of ours is inside it. That is all
// that the reader of a bug report can see.
#pragma once

#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

inline constexpr llvm::StringLiteral plainInputName = "input.mlir";

struct PlainRun {
  /// The line of --version that gives it, if there is one.
  std::string version;
  /// For a shell in the folder of `plainInputName`, and what that file held.
  std::string command, input;
  /// `exit.lastOutput` has standard error, and then standard output.
  Exit exit;
  /// Whether a fault of the property shows in that.
  bool showsFault = false;
  /// What the passes do to the input, in the custom syntax. Empty if they do
  /// not get through, or if their output cannot be printed in it.
  std::string diff = {};
};

/// Gives nothing if the run must stop first.
Expected<std::optional<PlainRun>> runPlainTool(const Tool &tool, Case testCase,
                                               Property property,
                                               double cpuSeconds);

} // namespace plumb
