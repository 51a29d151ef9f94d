// What patterns do in a conversion, as their proxies show it.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/ir/Checker.h"
#include "llvm/ADT/SetVector.h"

namespace plumb {

/// What a pass asks of the driver.
struct ConversionCall {
  enum class Kind : uint8_t { Partial, Full, Analysis };
  Kind kind;
  ArrayRef<Operation *> ops;
  const ConversionTarget &target;
  const FrozenRewritePatternSet &patterns;
};

/// A pattern and the op that it was applied to. It outlives the conversion.
struct Step {
  StringRef pattern;
  OperationName op;
  Location location;
  /// The driver's own calls to its rewriter may be inlined, and go unseen.
  bool comesWithDriver;

  StepRef ref() const {
    return {pattern.str(), refTo(op, location), comesWithDriver};
  }
};

/// A change that is made through the rewriter.
struct Edit {
  enum class Kind : uint8_t {
    // These are shown after they are made.
    CreateOp,
    MoveOp,
    CreateBlock,
    MoveBlock,
    // These are shown before.
    ReplaceOp,
    EraseOp,
    ReplaceUses,
    ReplaceSomeUses,
    EraseBlock,
    InlineBlock,
    ConvertBlock,
    ConvertRegion,
    StartModification,
    FinishModification,
    CancelModification,
    /// The pattern has the driver legalize other ops.
    Legalize,
  };

  Kind kind;
  Operation *op = nullptr;
  Block *block = nullptr;
  Region *region = nullptr;
  /// The value whose uses are replaced.
  Value from = {};
  /// For each result, block argument or `from`, what replaces it.
  ArrayRef<ValueRange> replacements = {};

  bool endsOp() const {
    return kind == Kind::ReplaceOp || kind == Kind::EraseOp;
  }
  bool replacesUses() const {
    return kind == Kind::ReplaceUses || kind == Kind::ReplaceSomeUses;
  }
};

/// One try of one pattern on one op. It lasts until the ops that the pattern
/// made are legalized, or it is undone.
struct Attempt {
  /// An op that the driver has yet to legalize. It may have been destroyed.
  struct Illegal {
    Operation *op;
    OperationName name;
  };

  const ConversionCall &conversion;
  bool rollback;
  Step step;
  /// It may have been destroyed, once the pattern has begun.
  Operation *root;
  const TypeConverter *converter = nullptr;

  llvm::SmallSetVector<Operation *, 8> created = {}, modified = {};
  /// Changes other than those two.
  unsigned otherChanges = 0;
  bool hasReturned = false;
  /// The pattern returned success.
  bool matched = false;
  /// And the driver kept what it did.
  bool applied = false;

  // These are filled in only if an observer wants reasons.
  /// Why the pattern declined, if it said.
  std::string reason = {};
  /// In the driver's order. If the attempt fails, the first is why.
  SmallVector<Illegal, 2> illegal = {};

  bool changedIR() const {
    return (step.comesWithDriver && matched) || otherChanges != 0 ||
           !created.empty() || !modified.empty();
  }
};

/// Attempts nest: those on a pattern's new ops lie between its end and the end
/// of its attempt.
class PatternObserver {
public:
  virtual ~PatternObserver() = default;

  virtual bool wantsReasons() const { return false; }
  virtual void passBegins(StringRef /*name*/, Operation *) {}
  virtual void passEnds() {}
  virtual void conversionBegins(const ConversionCall &) {}
  /// `scope` holds what was converted. It is null if that IR is unsafe to read.
  virtual void conversionEnds(const ConversionCall &, Operation * /*scope*/) {}
  virtual void patternBegins(const Attempt &) {}
  virtual void edited(const Attempt &, const Edit &) {}
  /// The driver has returned from an `Edit::Kind::Legalize`.
  virtual void patternResumes(const Attempt &) {}
  virtual void patternEnds(const Attempt &) {}
  virtual void attemptEnds(const Attempt &) {}
  /// An unrealized cast, whoever built it.
  virtual void castBuilt(Operation *) {}
  virtual void willDestroy(OpOrBlock) {}
};

} // namespace plumb
