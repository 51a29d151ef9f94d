// The ways to change IR. Each returns false if it found nothing to work on, and
// then leaves valid IR. Otherwise the verifier has the last word.
#pragma once

#include "generators/Choices.h"
#include "generators/shrink/Edits.h"

namespace plumb::mutate {
using namespace mlir;

struct Subject {
  Subject(Operation *root, Operation *donor, gen::Choices &choices);

  /// One of `from` that `fits`, or null.
  template <typename T, typename Predicate>
  T pickIf(const std::vector<T> &from, Predicate fits) const {
    auto fitting = llvm::to_vector(llvm::make_filter_range(from, fits));
    return fitting.empty() ? T() : choices.pick(fitting);
  }
  /// Any op that others may be put in front of.
  Operation *pickPlace() const;
  /// Any operand, or null.
  OpOperand *pickUse() const;
  /// A type of the IR or of the donor, or else a builtin one.
  Type pickType() const;
  /// Whether a mutation may bring it in.
  bool allows(Type type) const;
  /// The values that `place` may use. In a graph region, later ones too.
  static SmallVector<Value> valuesAt(Operation *place, bool withLater = true);
  /// One of those with this type, which is made if there is none.
  Value valueAt(Operation *place, Type type) const;

  Operation *root;
  gen::Choices &choices;
  /// Without the roots, and without transform scripts.
  std::vector<Operation *> ops, donorOps;
  /// The ops of the scripts.
  std::vector<Operation *> scriptOps;
  std::vector<Block *> blocks;
  std::optional<ArrayRef<std::string>> builtinTypes;
};

/// Whether the op has no region or successor, ends no block, and has no tie to
/// a symbol. Such an op can be verified alone.
bool isSimple(Operation *op);
bool endsBlock(Operation *op);
/// Whether the op may stand anywhere in a block, and twice.
bool isMovable(Operation *op);
/// An op of no dialect, which no pass can know.
Operation *createUnknown(OpBuilder &builder, Location loc, ValueRange operands,
                         TypeRange types, unsigned regions = 0);

/// A neighbour of the attribute. Null drops it.
Attribute vary(Attribute attribute, gen::Choices &choices);
/// The text of an attribute, with one of its numbers changed.
std::string withOtherNumber(StringRef text, gen::Choices &choices);
/// A value on which folders go wrong. Null if the type is no number.
Attribute pickBoundary(Type type, gen::Choices &choices);

bool retypeOps(Subject &subject);
bool retypeEverything(Subject &subject);

bool addUnreachableBlock(Subject &subject);
bool splitBlock(Subject &subject);
bool reorderBlocks(Subject &subject);
bool addArgument(Subject &subject);
bool addResult(Subject &subject);
bool wrapInUnknownRegion(Subject &subject);
bool wrapInKnownRegion(Subject &subject);
bool emptyRegion(Subject &subject);

bool addUnknownProducer(Subject &subject);
bool addUnknownUser(Subject &subject);
bool rewireOperand(Subject &subject);
bool duplicateOp(Subject &subject);
bool dropOp(Subject &subject);
bool spliceOp(Subject &subject);
bool renameOp(Subject &subject);
bool varyAttribute(Subject &subject);

bool varyScript(Subject &subject);
bool varyIndexing(Subject &subject);
bool insertUnaryOp(Subject &subject);

bool feedPoison(Subject &subject);
bool feedBoundary(Subject &subject);

/// Puts a copy of `op` before `place`, with operands that are in scope there.
Operation *copyTo(Operation *op, Operation *place, const Subject &subject);

} // namespace plumb::mutate
