// A conversion in which one pattern runs once, on IR that the drill has set up.

#pragma once

#include "compat/Engine.h"
#include "generators/drills/Trial.h"

namespace plumb::drill {

inline constexpr StringLiteral castName =
    UnrealizedConversionCastOp::getOperationName();

/// Builds each cast that it is asked for, as an op "drill.cast".
void addMaterializations(TypeConverter &converter);
/// Turns `from` into `to`, and keeps all other types.
void addRule(TypeConverter &converter, Type from, ArrayRef<Type> to);
/// i1 becomes no type, i2 two, i3 fails, and wider ones become i8.
void addMixedRules(Drill &drill, TypeConverter &converter);
/// Notes what is announced. The ops may be gone by the time it is read.
struct Tally : RewriterBase::Listener {
  void notifyOperationModified(Operation *op) override {
    modified.push_back(op);
  }
  void notifyOperationErased(Operation *op) override { erased.push_back(op); }
  using Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange) override {
    replaced.push_back(op);
  }
  void notifyBlockErased(Block *) override { ++erasedBlocks; }

  SmallVector<Operation *> modified, replaced, erased;
  unsigned erasedBlocks = 0;
};

struct Fixture {
  static constexpr StringLiteral triggerName = "drill.trigger";

  /// Every op is legal but the triggers.
  explicit Fixture(Drill &drill, StringRef rootName = "scn.isolated");

  Value value(unsigned width = 32) { return drill.addValue(body, width); }
  Operation *use(ValueRange values) {
    return drill.append(body, "drill.use", {}, values);
  }
  Operation *addTrigger(ValueRange operands = {}) {
    return drill.append(body, triggerName, {}, operands);
  }
  Block *nest(TypeRange arguments = {}) { return drill.nest(body, arguments); }
  /// A new value at the start of the body.
  Value create(OpBuilder &builder, unsigned width = 32);

  void onTriggers(auto &&...pattern) { trial.on(triggerName, pattern...); }
  void consumeTriggers(auto &&...pattern) {
    trial.consume(triggerName, pattern...);
  }
  bool convert() { return trial.run(*root); }
  bool mustConvert() {
    return drill.expectThat("the conversion succeeds", convert());
  }
  /// Adds a trigger whose pattern does `work` and erases it. Returns whether
  /// the conversion succeeded.
  bool run(function_ref<void(Rewriter &)> work,
           const TypeConverter *converter = nullptr);
  bool mustRun(auto &&...work) {
    return drill.expectThat("the conversion succeeds", run(work...));
  }

  Drill &drill;
  OwningOpRef<Operation *> root;
  Block &body;
  Trial trial;
};

} // namespace plumb::drill
