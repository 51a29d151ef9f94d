// Makes a neighbour of some IR. It knows no dialect by name: it goes by the IR,
// by traits and interfaces, and by what the verifier says.
#pragma once

#include "generators/Choices.h"
#include "mlir/IR/Operation.h"

namespace plumb::mutate {

/// Mutants have this op, which no tool knows.
inline constexpr llvm::StringLiteral unknownOpName = "unknown.op";

/// Changes `root` in a few ways, with parts from `donor`, which may be null.
/// Returns whether the result verifies. Its context must allow unknown ops.
/// With `builtinTypes`, such as "i32" and "vector", it tries to bring in no
/// other, and no unknown op.
bool mutate(mlir::Operation *root, mlir::Operation *donor,
            gen::Choices &choices,
            std::optional<llvm::ArrayRef<std::string>> builtinTypes = {});

} // namespace plumb::mutate
