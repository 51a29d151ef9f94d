// All that a module defines, each with what has become of it. Nothing in the
// input is left out, so that `same-result` can count what it does not compare.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace plumb {

struct Subject {
  /// The names that lead to it, which are the same before and after.
  std::string path;
  /// `after` is null if it is gone. For the ops that stand outside of any
  /// symbol, these two are the modules that hold them.
  mlir::Operation *before, *after;
  bool isSymbol = true;
  /// The subject differs, or something that it uses does.
  bool isChanged = false;
  /// Nothing outside of the module can use it, and some subject that can be
  /// used from outside calls it, perhaps by way of others.
  bool isOnlyCalled = false;
  /// The subjects that it uses, by their numbers.
  llvm::SmallVector<size_t> uses = {};
};

struct Subjects {
  Subjects(mlir::ModuleOp before, mlir::ModuleOp after);

  std::vector<Subject> all;
  llvm::StringMap<size_t> byPath;
  /// The output has a symbol that the input lacks and that nothing uses. It may
  /// be one that has been renamed.
  bool hasNewUnusedSymbol = false;
};

/// The op around it that says how data is laid out, or null.
mlir::Operation *findDataLayout(mlir::Operation *op);

/// Whether the input has a data layout, and the output not the same.
bool hasOtherDataLayout(const Subject &subject);

} // namespace plumb
