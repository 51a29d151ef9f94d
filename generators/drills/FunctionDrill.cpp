// Converts a function's signature with the pattern that the header offers.

#include "generators/drills/Errand.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace plumb::drill {

static SmallVector<Type> pickTypes(Drill &drill) {
  SmallVector<Type> types;
  for (unsigned left = drill.choices.below(3); left != 0; --left)
    types.push_back(
        drill.type(drill.choices.pick(std::array{32U, 32U, 8U, 1U, 2U, 3U})));
  return types;
}

void drillFunction(Drill &drill) {
  Errand errand(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  SmallVector<Type> inputs = pickTypes(drill), results = pickTypes(drill),
                    newInputs, newResults;
  auto type = FunctionType::get(drill.context, inputs, results);
  auto function = func::FuncOp::create(drill.nowhere(), "drill", type);
  errand.body.push_back(function);

  // No pattern converts the triggers, so that each visit can be counted.
  Block *entry = function.addEntryBlock(),
        *exit = drill.addBlock(function.getBody()),
        *unreachable = drill.addBlock(function.getBody());
  Operation *reached = drill.append(*exit, Errand::triggerName),
            *dormant = drill.append(*unreachable, Errand::triggerName);
  bool returns = drill.choices.chance(60);
  drill.addBranch(*entry, exit);
  drill.addBranch(*exit, {});
  drill.addBranch(*unreachable, returns ? BlockRange() : BlockRange(exit));
  SmallVector<Operation *> visited;
  errand.trial.on(Errand::triggerName,
                  [&](Operation *op, ArrayRef<ValueRange>, Rewriter &) {
                    visited.push_back(op);
                    return failure();
                  });

  errand.trial.target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
    return converter.isSignatureLegal(op.getFunctionType());
  });
  if (drill.choices.chance(50))
    populateAnyFunctionOpInterfaceTypeConversionPattern(errand.trial.patterns,
                                                        converter);
  else
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(
        errand.trial.patterns, converter);

  drill.tell("convert a function of the type ", type);
  bool converts = succeeded(converter.convertTypes(inputs, newInputs)) &&
                  succeeded(converter.convertTypes(results, newResults));
  drill.expect("the function is converted", errand.trial.run(*errand.root),
               converts);
  drill.expect("the type of the function", function.getFunctionType(),
               converts ? type.clone(newInputs, newResults) : type);
  drill.expect("the types of the entry block",
               llvm::to_vector(function.front().getArgumentTypes()),
               converts ? newInputs : inputs);
  if (!converts)
    return;
  drill.expect("the visits to a reachable op", llvm::count(visited, reached),
               1);
  // The engine visits an unreachable block if its terminator would be wrong.
  if (drill.beyondStock)
    drill.expect("the visits to an unreachable op",
                 llvm::count(visited, dormant),
                 returns && results != newResults ? 1 : 0);
}

} // namespace plumb::drill
