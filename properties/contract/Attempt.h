// What patterns and folders do under a driver, as the probe shows it.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/ir/Checker.h"
#include "llvm/ADT/SetVector.h"

namespace plumb {

/// What a pass asks of the driver.
struct DriverCall {
  enum class Kind : uint8_t {
    Partial,
    Full,
    Analysis,
    Greedy,
    GreedyOnOps,
    Walk
  };
  Kind kind;
  /// For `Greedy`, the op whose region is rewritten.
  ArrayRef<Operation *> ops;
  /// Null unless it is a conversion.
  const ConversionTarget *target;
  const FrozenRewritePatternSet &patterns;
  bool rollback = false;
  /// The greedy driver gives up after so many. 0 if the pass means it to stop
  /// early.
  int64_t rounds = 0;
  /// The innermost pass that is running.
  StringRef pass = {};

  bool isConversion() const { return target != nullptr; }
};

/// A pattern, a folder or a transform op, and the op that it was applied to. It
/// outlives the driver.
struct Step {
  StringRef pattern;
  OperationName op;
  Location location;
  /// The driver's own calls to its rewriter may be inlined, and go unseen.
  bool comesWithDriver;
  bool isFold = false;
  uint64_t number = 0;
  /// Null for a folder and for PDL. Unlike the rest, it may go with the driver.
  const RewritePattern *code = nullptr;
  bool isInMlir = false;
  Promise promise = Promise::None;

  StepRef ref() const {
    return {pattern.str(),   refTo(op, location),
            comesWithDriver, isFold,
            number,          {},
            isInMlir,        promise};
  }
};

/// A change that is made through the rewriter.
struct Edit {
  enum class Kind : uint8_t {
    // The edits from here on are shown after they are made.
    CreateOp,
    MoveOp,
    CreateBlock,
    MoveBlock,
    // The edits from here on are shown before they are made.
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

  static Edit replacement(Operation *op, ArrayRef<ValueRange> values) {
    return {.kind = Kind::ReplaceOp, .op = op, .replacements = values};
  }
  bool endsOp() const {
    return kind == Kind::ReplaceOp || kind == Kind::EraseOp;
  }
  bool replacesUses() const {
    return kind == Kind::ReplaceUses || kind == Kind::ReplaceSomeUses;
  }
};

/// For `Edit::replacements`, where each value stands alone.
inline SmallVector<ValueRange> oneByOne(ValueRange values) {
  SmallVector<ValueRange> ranges;
  for (size_t index = 0; index < values.size(); ++index)
    ranges.push_back(values.slice(index, 1));
  return ranges;
}

/// One try of one step. It lasts until the ops that the pattern
/// made are legalized, or it is undone.
struct Attempt {
  /// An op that the driver has yet to legalize. It may have been destroyed.
  struct Illegal {
    Operation *op;
    OperationName name;
  };

  const DriverCall &call;
  bool rollback;
  Step step;
  /// The root may have been destroyed, once the pattern has begun.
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

  // The fields below are filled in only if an observer wants reasons.
  /// Why the pattern declined, if it said.
  std::string reason = {};
  /// In the driver's order. If the attempt fails, the first is why.
  SmallVector<Illegal, 2> illegal = {};

  void add(const Edit &edit) {
    using Kind = Edit::Kind;
    switch (edit.kind) {
    case Kind::CreateOp:
      created.insert(edit.op);
      break;
    case Kind::FinishModification:
      if (!created.contains(edit.op))
        modified.insert(edit.op);
      break;
    case Kind::ReplaceOp:
    case Kind::EraseOp:
      modified.remove(edit.op);
      otherChanges += !created.remove(edit.op);
      break;
    // Converting a signature changes something only if the driver then creates
    // a block.
    case Kind::ConvertBlock:
    case Kind::ConvertRegion:
    case Kind::StartModification:
    case Kind::CancelModification:
    case Kind::Legalize:
      break;
    default:
      ++otherChanges;
    }
  }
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
  /// The IR that the last pass left is damaged, and no further pass will run.
  virtual void pipelineStops() {}
  /// An op of a transform script. It may run others, and drivers.
  virtual void transformBegins(const Step &) {}
  virtual void transformEnds() {}
  virtual void driverBegins(const DriverCall &) {}
  /// `scope` holds what was converted. It is null if that IR is unsafe to read.
  virtual void driverEnds(const DriverCall &, Operation * /*scope*/) {}
  virtual void patternBegins(const Attempt &) {}
  virtual void edited(const Attempt &, const Edit &) {}
  /// The driver has returned from an `Edit::Kind::Legalize`.
  virtual void patternResumes(const Attempt &) {}
  virtual void patternEnds(const Attempt &) {}
  virtual void attemptEnds(const Attempt &) {}
  /// An unrealized cast, whoever built it.
  virtual void castBuilt(Operation *) {}
  /// An op or a block has been put into a block or a region, with or without a
  /// rewriter.
  virtual void joined(OpOrBlock) {}
  virtual void willDestroy(OpOrBlock) {}
};

} // namespace plumb
