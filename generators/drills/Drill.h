// A drill makes a random series of calls to DialectConversion.h, and compares
// each answer with that of a simple model.
//
// A scenario's plan leaves a driver much freedom. A drill is small enough for
// its model to know the one right answer.
#pragma once

#include "generators/drills/Settings.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OwningOpRef.h"

namespace plumb::drill {

template <typename T>
void show(raw_ostream &os, const T &thing) {
  if constexpr (std::is_same_v<T, bool>) {
    os << (thing ? "yes" : "no");
  } else if constexpr (std::is_enum_v<T>) {
    os << static_cast<int>(thing);
  } else if constexpr (requires { thing.has_value(); }) {
    if (thing)
      show(os, *thing);
    else
      os << "nothing";
  } else if constexpr (std::is_convertible_v<T, StringRef> ||
                       std::is_convertible_v<T, Attribute> ||
                       !requires { thing.begin(); }) {
    os << thing;
  } else {
    os << '[';
    llvm::interleaveComma(thing, os, [&](const auto &each) { show(os, each); });
    os << ']';
  }
}

/// An object, so that a call cannot find llvm::join instead.
inline constexpr auto join = [](const auto &...parts) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (show(os, parts), ...);
  return text;
};

class Drill {
public:
  /// `tells` asks for the story, which takes longer than the drill itself.
  Drill(MLIRContext *context, const Settings &settings, bool tells)
      : context(context), choices(settings.seed.value_or(0), 0),
        rollback(settings.rollback), beyondStock(settings.beyondStock),
        tells(tells) {}

  /// Adds a line to the story of what led to a mismatch.
  template <typename... Parts>
  void tell(const Parts &...parts) {
    if (tells && !mismatch)
      story.push_back(join(parts...));
  }
  /// Returns whether there has been no mismatch yet.
  template <typename T>
  bool expect(StringRef question, const T &given,
              const std::type_identity_t<T> &wanted) {
    if (!mismatch && !(given == wanted))
      mismatch = {question.str(), join(given), join(wanted)};
    return !mismatch;
  }
  bool expectThat(StringRef claim, bool holds) {
    return expect(claim, holds, true);
  }

  Type type(unsigned width) const { return IntegerType::get(context, width); }
  Location nowhere() const { return UnknownLoc::get(context); }
  Location line(unsigned number) const {
    return FileLineColLoc::get(context, "drill", number, 0);
  }
  /// An op in no block, with empty regions.
  Operation *makeOp(StringRef name, TypeRange results = {},
                    ValueRange operands = {}, unsigned regions = 0) const;
  /// As `makeOp`, but at the end of `block`.
  Operation *append(Block &block, StringRef name, TypeRange results = {},
                    ValueRange operands = {}, unsigned regions = 0) const;
  /// The result of a new op "drill.value" at the end of `block`.
  Value addValue(Block &block, unsigned width = 32) const;
  /// An isolated op with one block, which takes these arguments.
  OwningOpRef<Operation *> makeRoot(TypeRange arguments = {},
                                    StringRef name = "scn.isolated") const;
  Block *addBlock(Region &region, TypeRange arguments = {}) const;
  /// A block in an op "drill.holder" of its own, at the end of `block`.
  Block *nest(Block &block, TypeRange arguments = {}) const {
    return addBlock(append(block, "drill.holder", {}, {}, 1)->getRegion(0),
                    arguments);
  }
  /// Ends `block` with an op "drill.branch".
  Operation *addBranch(Block &block, BlockRange successors,
                       TypeRange results = {}) const;

  MLIRContext *context;
  gen::Choices choices;
  bool rollback, beyondStock;
  std::optional<Mismatch> mismatch;
  std::vector<std::string> story;

private:
  bool tells;
};

inline Block &bodyOf(Operation *op) { return op->getRegion(0).front(); }

/// A number in an attribute outlasts cloning, and a rollback restores it.
void setNumber(Operation *op, StringRef name, unsigned number);
unsigned numberOf(Operation *op, StringRef name);

size_t countOps(Operation *root, StringRef name);

void drillConverter(Drill &drill);
void drillTarget(Drill &drill);
void drillOrder(Drill &drill);
void drillEdits(Drill &drill);
void drillPlacement(Drill &drill);
void drillReconcile(Drill &drill);
void drillValues(Drill &drill);
void drillCursor(Drill &drill);
void drillHelpers(Drill &drill);
void drillMisuse(Drill &drill);
void drillReports(Drill &drill);
void drillErasure(Drill &drill);
void drillUndo(Drill &drill);
void drillReach(Drill &drill);
void drillPdl(Drill &drill);
void drillFold(Drill &drill);
void drillDominance(Drill &drill);
void drillFunction(Drill &drill);
void drillClone(Drill &drill);
void drillRedundant(Drill &drill);
void drillHandover(Drill &drill);
void drillAnalysis(Drill &drill);
void drillGreedy(Drill &drill);
void drillWalk(Drill &drill);

} // namespace plumb::drill
