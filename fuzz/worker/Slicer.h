// Cuts a module down to what one symbol needs, so that the search for the
// origin of a wrong result does not run the pipeline on all the other functions
// too.
#pragma once

#include "mlir/IR/OwningOpRef.h"
#include "properties/ir/Checker.h"
#include "llvm/ADT/StringMap.h"

namespace plumb {

class Slicer {
public:
  explicit Slicer(Operation *root);

  /// A copy of the root without the symbols that this one does not use. It
  /// takes time in proportion to its own size.
  OwningOpRef<Operation *> slice(StringRef name);

  /// An op that has regions and is no symbol is a test of its own. It is part
  /// of each slice until it is dropped.
  bool hasLooseRegions() const;
  void dropLooseRegions();

  /// The names of the symbols that have a body, in their order.
  std::vector<std::string> definitions;

private:
  Operation *root;
  llvm::StringMap<SmallVector<Operation *, 1>> symbols;
  /// Scripts, and the ops outside of any symbol, are in each slice.
  SmallVector<Operation *> shared;
};

} // namespace plumb
