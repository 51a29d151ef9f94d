// Runs a PDL pattern among native ones. It calls one of the functions that
// registerConversionPDLFunctions gives it.

#include "generators/drills/Fixture.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::drill {

static constexpr unsigned pdlBenefit = 2;

static std::string sourceCalling(bool onValues, bool onRange) {
  std::string kind = onValues ? "value" : "type";
  return llvm::formatv(
      R"(pdl.pattern @drill : benefit({0}) {{
        %type = type{1}
        %value = operand{1} : %type
        %op = operation "{2}"(%value : {3})
        rewrite %op {{
          %converted = apply_native_rewrite "{4}{1}"(%{5} : {6}) : {6}
          apply_native_rewrite "record"(%converted : {6})
          erase %op
        }
      })",
      pdlBenefit, onRange ? "s" : "", Fixture::triggerName,
      onRange ? "!pdl.range<value>" : "!pdl.value",
      onValues ? "convertValue" : "convertType", kind,
      onRange ? "!pdl.range<" + kind + ">" : "!pdl." + kind);
}

static SmallVector<Type> typesIn(PDLValue given) {
  if (given.isa<Value>())
    return {given.cast<Value>().getType()};
  if (given.isa<Type>())
    return {given.cast<Type>()};
  if (given.isa<ValueRange>())
    return llvm::to_vector(given.cast<ValueRange>().getTypes());
  return llvm::to_vector(given.cast<TypeRange>());
}

void drillPdl(Drill &drill) {
  gen::Choices &choices = drill.choices;
  Fixture fixture(drill);
  TypeConverter converter;
  addMixedRules(drill, converter);
  bool onValues = choices.chance(50), onRange = choices.chance(50),
       hasConverter = !choices.chance(25);
  // Stock can look up only a value that stays one value.
  unsigned width =
      choices.pick(ArrayRef<unsigned>({32, 8, 3, 2, 1})
                       .drop_back(onValues && !drill.beyondStock ? 2 : 0));
  fixture.addTrigger(fixture.value(width));

  std::vector<std::string> calls, wanted;
  OwningOpRef<ModuleOp> source = parseSourceString<ModuleOp>(
      sourceCalling(onValues, onRange), drill.context);
  PDLPatternModule module =
      hasConverter
          ? PDLPatternModule(std::move(source), PDLConversionConfig(&converter))
          : PDLPatternModule(std::move(source));
  module.registerRewriteFunction(
      "record",
      [&](PatternRewriter &, PDLResultList &, ArrayRef<PDLValue> arguments) {
        calls.push_back(join("PDL gets ", typesIn(arguments.front())));
        return success();
      });
  fixture.trial.patterns.add(std::move(module));
  registerConversionPDLFunctions(fixture.trial.patterns);

  // The first one fails, makes an op to which it may not apply again, or makes
  // one that nothing can legalize.
  bool copies = choices.chance(50),
       getsStuck = !copies && drill.rollback && choices.chance(50);
  fixture.trial.target.addIllegalDialect("stuck");
  auto addNative = [&](unsigned benefit) {
    fixture.trial.patterns.add<LambdaPattern>(
        "drill", /*recurses=*/false,
        [&, benefit](Operation *op, ArrayRef<ValueRange>, Rewriter &rewriter) {
          calls.push_back(join("benefit ", benefit));
          if (benefit > pdlBenefit && copies)
            rewriter.clone(*op);
          else if (benefit > pdlBenefit && getsStuck)
            rewriter.insert(drill.makeOp("stuck.op"));
          else if (benefit > pdlBenefit)
            return failure();
          rewriter.eraseOp(op);
          return success();
        },
        Fixture::triggerName, benefit, drill.context);
  };
  addNative(pdlBenefit - 1);
  if (choices.chance(50)) {
    addNative(pdlBenefit + 1);
    wanted.push_back(join("benefit ", pdlBenefit + 1));
  }

  SmallVector<Type> types{drill.type(width)};
  bool converts = true;
  if (hasConverter) {
    types.clear();
    converts = succeeded(converter.convertType(drill.type(width), types)) &&
               (types.size() == 1 || (onRange && !onValues));
  }
  wanted.push_back(converts ? join("PDL gets ", types)
                            : join("benefit ", pdlBenefit - 1));
  drill.tell("the operand is an i", width, ", and the pattern has ",
             hasConverter ? "a" : "no",
             " converter: ", sourceCalling(onValues, onRange));
  fixture.mustConvert();
  drill.expect("the patterns that run beside PDL", calls, wanted);
}

} // namespace plumb::drill
