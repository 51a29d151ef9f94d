// One application of a scenario's pattern, and the edits that it can make.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

/// Every action is defined for every op: where it does not fit, it replaces.
struct Rewrite {
  Operation *op;
  ArrayRef<ValueRange> operands;
  ArrayRef<Attribute> rest;
  const TypeConverter *converter;
  ConversionPatternRewriter &rewriter;

  using Groups = SmallVector<SmallVector<Value>>;

  // What all edits are made of.
  /// What an adaptor holds without a converter depends on the driver and on the
  /// order of its visits. Only the last step may let that change the types.
  SmallVector<Value> flatOperands() const;
  static bool keepsType(Value original, ValueRange values);
  SmallVector<Type> convert(TypeRange types) const;
  /// Deals `values` out to the op's results.
  Groups group(ValueRange values) const;
  void finishInPlace(ArrayRef<Attribute> steps) const;
  Operation *create(OperationName name, TypeRange types,
                    unsigned regions) const;
  /// Creates the op's successor, and moves the regions there.
  Operation *createHeir(TypeRange types) const;
  /// As `createHeir`, with an unused result on either side of the ones that
  /// count.
  ValueRange createPaddedHeir() const;
  void replaceBy(Groups groups) const;

  // Edits of the op and its uses.
  void replace() const;
  /// Asks the rewriter for the operands, in place of the adaptor.
  LogicalResult lookUp() const;
  void move() const;
  void cancel() const;
  void expand() const;
  void tap() const;
  void modify() const;
  void redirectUses(bool inTwoParts) const;
  /// Replaces each result by an operand: the adaptor's, or else the op's own.
  void forward(bool useAdaptor) const;
  void replaceByConstants() const;

  // Edits of blocks and regions.
  /// Converts the signature of each successor that still has its old one.
  void replaceBranch(BranchOp branch) const;
  /// The first new value stays in the first block and the others become
  /// arguments of the second, so that a cast of them has inputs in both.
  void split() const;
  LogicalResult convertSignatures() const;
  /// The first argument gives way to a new op, and one is added from nowhere.
  LogicalResult bind() const;
  /// Merges each entry block into a new one.
  void rebuild() const;
  void shuffle() const;
  void prune() const;
  /// Legalizes the regions, or only the first op in each that has steps.
  LogicalResult descend(bool firstOnly) const;
  void clone() const;
  void inlineBody() const;
};

} // namespace plumb::scn
