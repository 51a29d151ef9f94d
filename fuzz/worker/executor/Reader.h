// Reads an input or an output for `same-result`, and loses nothing that could
// change what it means.
#pragma once

#include "fuzz/worker/executor/ForeignText.h"

namespace plumb {

struct Reading {
  /// Of the file, for locations. It may be empty.
  llvm::StringRef name;
  bool verifies;
  /// As in `CompareRequest`.
  std::optional<unsigned> foreignRelease;
};

ForeignModule readModule(llvm::StringRef text, const Reading &reading,
                         mlir::MLIRContext &context);

} // namespace plumb
