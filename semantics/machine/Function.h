// A function in the wider sense. Of an op that MLIR does not have, only the
// shape shows: it has a symbol, and takes and yields values in one region.
#pragma once

#include "mlir/IR/SymbolTable.h"

namespace plumb::semantics {
using namespace mlir;

struct Function {
  static std::optional<Function> of(Operation *op);

  /// Null if the argument does not have it.
  Attribute attributeOfArgument(unsigned index, StringRef name) const;

  Operation *op;
  /// Both are empty for a declaration that MLIR does not have.
  SmallVector<Type> arguments = {}, results = {};
  bool isDeclaration = false;
};

/// With the properties of an op that MLIR does not have, which its own list of
/// attributes leaves out.
Attribute attributesOf(Operation *op);

/// Whether it is a symbol table, or an op that MLIR does not have and that
/// holds functions.
bool holdsSymbols(Operation *op);
/// Looks in each op around `user` that holds symbols. Null if there is none.
Operation *lookUpSymbol(Operation *user, SymbolRefAttr symbol,
                        SymbolTableCollection &tables);

} // namespace plumb::semantics
