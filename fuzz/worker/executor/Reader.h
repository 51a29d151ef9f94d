// Reads an input or an output for `same-result`, and loses nothing that could
// change what it means.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace plumb {

struct Reading {
  /// Of the file, for locations. It may be empty.
  llvm::StringRef name;
  bool verifies;
  /// Another release of MLIR may have written it.
  bool mayBeForeign;
};

/// Null after an error, which goes to the context's handler.
mlir::OwningOpRef<mlir::ModuleOp> readModule(llvm::StringRef text,
                                             const Reading &reading,
                                             mlir::MLIRContext &context);

} // namespace plumb
