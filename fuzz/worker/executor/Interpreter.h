// Hands each function with ops that have no meaning here to a team's own
// interpreter. Its body becomes one op, which the interpreter "folds".
#pragma once

#include "fuzz/worker/executor/OutsideFolders.h"
#include "mlir/IR/BuiltinOps.h"
#include "semantics/foreign/Plugins.h"

namespace plumb {

class Interpreter {
public:
  void takeOver(mlir::ModuleOp module, const semantics::Plugins &plugins);

  /// Whether this text of an op is for the interpreter.
  static bool isAskedBy(llvm::StringRef ops);
  void answer(llvm::StringRef ops, Questions::mapped_type &replies) const;

private:
  struct Program {
    std::string module, function;
  };
  /// By the hash that the op holds.
  llvm::StringMap<Program> programs;
};

} // namespace plumb
