// Converts a function's signature with the pattern that the header offers.

#include "generators/drills/Fixture.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace plumb::drill {

static SmallVector<Type> pickTypes(Drill &drill) {
  SmallVector<Type> types;
  for (unsigned left = drill.choices.count(3); left != 0; --left)
    types.push_back(
        drill.type(drill.choices.pick(std::array{32U, 32U, 8U, 1U, 2U, 3U})));
  return types;
}

static SmallVector<DictionaryAttr> pickTags(Drill &drill, size_t count) {
  Builder make(drill.context);
  SmallVector<DictionaryAttr> tags(count, make.getDictionaryAttr({}));
  for (auto [index, tag] : llvm::enumerate(tags))
    if (drill.choices.extra(2) != 0)
      tag = make.getDictionaryAttr(
          make.getNamedAttr("scn.tag", make.getIndexAttr(index)));
  return tags;
}

/// The header's pattern keeps the attributes by position, whatever the types
/// do.
static void checkAttributes(Drill &drill, func::FuncOp function,
                            SmallVector<DictionaryAttr> inputTags,
                            SmallVector<DictionaryAttr> resultTags) {
  SmallVector<DictionaryAttr> inputs, results;
  function.getAllArgAttrs(inputs);
  function.getAllResultAttrs(results);
  inputTags.resize(function.getNumArguments(),
                   DictionaryAttr::get(drill.context));
  resultTags.resize(function.getNumResults(),
                    DictionaryAttr::get(drill.context));
  drill.expect("the attributes of the arguments", inputs, inputTags);
  drill.expect("the attributes of the results", results, resultTags);
  drill.expectThat("the function keeps its attributes and its location",
                   function.isPrivate() && numberOf(function, "mark") == 1 &&
                       function.getLoc() == drill.line(0));
}

void drillFunction(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  SmallVector<Type> inputs = pickTypes(drill), results = pickTypes(drill),
                    newInputs, newResults;
  auto type = FunctionType::get(drill.context, inputs, results);
  auto function = func::FuncOp::create(drill.line(0), "drill", type);
  function.setPrivate();
  setNumber(function, "mark", 1);
  fixture.body.push_back(function);

  // No pattern converts the triggers, so that each visit can be counted.
  Block *entry = function.addEntryBlock(),
        *exit = drill.addBlock(function.getBody()),
        *unreachable = drill.addBlock(function.getBody());
  for (BlockArgument argument : entry->getArguments())
    argument.setLoc(drill.line(1 + argument.getArgNumber()));
  SmallVector<DictionaryAttr> inputTags = pickTags(drill, inputs.size()),
                              resultTags = pickTags(drill, results.size());
  function.setAllArgAttrs(inputTags);
  function.setAllResultAttrs(resultTags);
  Operation *reached = drill.append(*exit, Fixture::triggerName),
            *dormant = drill.append(*unreachable, Fixture::triggerName);
  bool returns = drill.choices.chance(60);
  drill.addBranch(*entry, exit);
  drill.addBranch(*exit, {});
  drill.addBranch(*unreachable, returns ? BlockRange() : BlockRange(exit));
  SmallVector<Operation *> visited;
  fixture.onTriggers([&](Operation *op, Rewriter &) {
    visited.push_back(op);
    return failure();
  });

  fixture.trial.target.addDynamicallyLegalOp<func::FuncOp>(
      [&](func::FuncOp op) {
        return converter.isSignatureLegal(op.getFunctionType());
      });
  if (drill.choices.chance(50))
    populateAnyFunctionOpInterfaceTypeConversionPattern(fixture.trial.patterns,
                                                        converter);
  else
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(
        fixture.trial.patterns, converter);

  drill.tell("convert a function of the type ", type);
  bool converts = succeeded(converter.convertTypes(inputs, newInputs)) &&
                  succeeded(converter.convertTypes(results, newResults));
  drill.expect("the function is converted", fixture.convert(), converts);
  drill.expect("the type of the function", function.getFunctionType(),
               converts ? type.clone(newInputs, newResults) : type);
  drill.expect("the types of the entry block",
               llvm::to_vector(function.front().getArgumentTypes()),
               converts ? newInputs : inputs);
  checkAttributes(drill, function, inputTags, resultTags);
  if (!converts)
    return;
  SmallVector<Location> places;
  for (auto [index, input] : llvm::enumerate(inputs))
    if (SmallVector<Type> pieces;
        succeeded(converter.convertType(input, pieces)))
      places.append(pieces.size(), drill.line(1 + index));
  drill.expect("the locations of the arguments",
               llvm::map_to_vector(function.getArguments(),
                                   std::mem_fn(&BlockArgument::getLoc)),
               places);
  drill.expect("the visits to a reachable op", llvm::count(visited, reached),
               1);
  // The engine visits an unreachable block if its terminator would be wrong.
  if (drill.beyondStock)
    drill.expect("the visits to an unreachable op",
                 llvm::count(visited, dormant),
                 returns && results != newResults ? 1 : 0);
}

} // namespace plumb::drill
