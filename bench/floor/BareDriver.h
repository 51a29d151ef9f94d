// The least that a driver can do and still run conversion patterns. No engine
// that keeps replaced ops until the end can be much faster.
//
// It keeps only what the patterns ask for: the replacement of each value. It
// cannot roll back, tells no listener and checks nothing, so it is fit only for
// conversions that are known to succeed.

#pragma once

#include "engine/legalize/PatternTable.h"
#include "engine/support/AddressTable.h"

namespace mlir::detail {

/// MLIR's header leaves a type of this name to the driver.
struct ConversionPatternRewriterImpl : RewriterBase::Listener {
  ConversionPatternRewriterImpl(const ConversionTarget &target,
                                const FrozenRewritePatternSet &patterns,
                                const ConversionConfig &config)
      : config(config), target(target), table(target, patterns, {}) {}

  void run(ArrayRef<Operation *> roots, PatternRewriter &rewriter);
  void legalize(Operation *op, PatternRewriter &rewriter);

  /// Appends what the running pattern sees in place of `value`.
  void remap(Value value, SmallVectorImpl<Value> &seen);
  void replace(Value from, ValueRange to);
  void erase(Operation *op);
  void erase(Block *block);
  /// The op is legalized when the running pattern has returned.
  void touch(Operation *op) { touched.push_back(op); }

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    if (!previous.isSet())
      touch(op);
  }

  const ConversionConfig &config;
  /// The converter of the running pattern.
  const TypeConverter *converter = nullptr;

private:
  using Table = plumb::engine::AddressTable<Value>;

  /// The values for `from` are those of the pool from `start` to `end`.
  struct Replacement {
    Value from;
    const TypeConverter *converter;
    uint32_t start, end;
  };

  bool rewrite(Operation *op, plumb::engine::PatternTable::Entry &entry,
               PatternRewriter &rewriter);
  void appendLatest(Value value, SmallVectorImpl<Value> &values) const;
  void redirectSurvivors();

  const ConversionTarget &target;
  plumb::engine::PatternTable table;
  SmallVector<Operation *> touched;
  SmallVector<const Pattern *> underWay;
  plumb::engine::LargeVector<Replacement> replacements;
  plumb::engine::LargeVector<Value> pool;
  Table replacementOf;
  /// By the value that it was built for.
  DenseMap<std::pair<Value, Type>, SmallVector<Value, 1>> targetCasts;
  plumb::engine::LargeVector<Operation *> erasedOps;
  plumb::engine::AddressSet<Operation *> isErased;
  Region erasedBlocks;
};

} // namespace mlir::detail
