// Shows a wrong result in compiled code, with MLIR's own tools alone.
#pragma once

#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

inline constexpr llvm::StringLiteral exampleName = "example.mlir";

struct RunnerExample {
  /// The file `exampleName`, and the shell commands that run it without the
  /// passes and with them.
  std::string text, commands;
  /// What those print. Unset if mlir-runner is not installed.
  std::optional<std::array<std::string, 2>> outputs = {};
};

/// `input` is the text of the case. Gives nothing if the witness has no caller,
/// or if MLIR cannot compile the example.
std::optional<RunnerExample>
makeRunnerExample(const Tool &tool, const Case &testCase, StringRef input,
                  const semantics::Witness &witness);

} // namespace plumb
