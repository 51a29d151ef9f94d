// What the shrinker cannot learn from MLIR's interfaces, and a dialect may tell
// it.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectInterface.h"

namespace plumb::shrink {
using namespace mlir;

class DialectEdits : public DialectInterface::Base<DialectEdits> {
public:
  explicit DialectEdits(Dialect *dialect) : Base(dialect) {}

  /// Null if the dialect has none.
  static const DialectEdits *of(Dialect *dialect) {
    return dialect ? dialect->getRegisteredInterface<DialectEdits>() : nullptr;
  }
  static const DialectEdits *of(Operation *op) { return of(op->getDialect()); }

  /// A value from nothing, for a use at `place`.
  virtual Value createValue(OpBuilder &builder, Operation *place,
                            Type type) const = 0;
  /// A branch like `model` that passes these values to these blocks.
  virtual void createBranch(
      OpBuilder &builder, Operation *model,
      ArrayRef<std::pair<Block *, SmallVector<Value>>> edges) const = 0;
  /// A terminator that leaves the region.
  virtual void createExit(OpBuilder &builder, Location loc) const = 0;
  /// What may stand in for one of the dialect's attributes, or a part of one.
  virtual SmallVector<Attribute> simplify(Attribute attribute) const = 0;
  /// Whether this field of a dictionary must stay.
  virtual bool mustKeep(StringRef field) const = 0;
};

} // namespace plumb::shrink
