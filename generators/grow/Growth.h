// Grows a program in any dialect from templates. It is rich in what patterns
// look for: constants, repeated operands, and one op that feeds another.
#pragma once

#include "generators/Choices.h"
#include "mlir/IR/Operation.h"

namespace plumb::grow {

enum class Grown : uint8_t {
  Valid,
  Invalid,
  /// There is no function to grow in, and nothing has changed.
  Nowhere
};

/// Adds to one function of `root`, or gives that a new body. `builtinTypes` is
/// as for `mutate`.
Grown grow(mlir::Operation *root, llvm::ArrayRef<std::string> templates,
           gen::Choices &choices,
           std::optional<llvm::ArrayRef<std::string>> builtinTypes = {});

} // namespace plumb::grow
