#include "generators/drills/Fixture.h"

namespace plumb::drill {

void addMaterializations(TypeConverter &converter) {
  auto build = [](OpBuilder &builder, TypeRange types, ValueRange inputs,
                  Location loc) -> SmallVector<Value> {
    return builder.create(OperationState(loc, "drill.cast", inputs, types))
        ->getResults();
  };
  converter.addTargetMaterialization(build);
  converter.addSourceMaterialization(
      [build](OpBuilder &builder, Type type, ValueRange inputs, Location loc) {
        return build(builder, type, inputs, loc).front();
      });
}

void addRule(TypeConverter &converter, Type from, ArrayRef<Type> to) {
  converter.addConversion([from, to = llvm::to_vector(to)](
                              Type type, SmallVectorImpl<Type> &results) {
    llvm::append_range(results, type == from ? ArrayRef(to) : ArrayRef(type));
    return success();
  });
}

void addMixedRules(Drill &drill, TypeConverter &converter) {
  converter.addConversion([&](Type type, SmallVectorImpl<Type> &results) {
    unsigned width = type.getIntOrFloatBitWidth();
    if (width != 3)
      results.append(width < 3 ? 2 * (width - 1) : 1, drill.type(8));
    return success(width != 3);
  });
  addMaterializations(converter);
}

Fixture::Fixture(Drill &drill, StringRef rootName)
    : drill(drill), root(drill.makeRoot({}, rootName)), body(bodyOf(*root)),
      trial(drill) {
  trial.allowAllBut(triggerName);
}

Value Fixture::create(OpBuilder &builder, unsigned width) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&body);
  return builder.insert(drill.makeOp("drill.value", drill.type(width)))
      ->getResult(0);
}

bool Fixture::run(function_ref<void(Rewriter &)> work,
                  const TypeConverter *converter) {
  addTrigger();
  trial.consume(
      triggerName, [&](Operation *, Rewriter &rewriter) { work(rewriter); },
      converter);
  return trial.run(*root);
}

} // namespace plumb::drill
