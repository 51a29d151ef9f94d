// Layers of rules in a TypeConverter: the newest one with an opinion decides.
#include "generators/drills/Trial.h"
#include "mlir/IR/BuiltinTypes.h"

#include <deque>

namespace plumb::drill {
namespace {

constexpr unsigned typeCount = 4;
using Types = SmallVector<Type>;
using Signature = TypeConverter::SignatureConversion;
/// What is asked about: a value, or only its type.
struct Subject {
  Type type;
  BlockArgument value = {};
};

struct Rule {
  struct Answer {
    std::optional<bool> succeeds;
    Types types;
  };
  bool looksAtValues;
  /// By type, and then by whether the value is an odd argument.
  std::array<std::array<Answer, 2>, typeCount> answers = {};

  const Answer &on(Subject subject) const {
    return answers[subject.type.getIntOrFloatBitWidth() - 1]
                  [looksAtValues ? subject.value.getArgNumber() % 2 : 0];
  }
};

class ConverterDrill {
public:
  explicit ConverterDrill(Drill &drill)
      : drill(drill), choices(drill.choices),
        root(drill.makeRoot(pickTypes(1 + choices.count(4)))),
        arguments(bodyOf(*root).getArguments()) {
    drill.tell("the values have the types ", arguments.getTypes());
  }

  void run() {
    for (unsigned round = 0; round < 16; ++round) {
      if (round == 0 || choices.chance(20))
        addRule();
      askAboutOne(pickSubject());
      if (choices.chance(30))
        askAboutSeveral();
    }
    buildSignature();
    materialize();
    convertAttributes();
  }

private:
  Type pickType() { return drill.type(1 + choices.below(typeCount)); }
  Types pickTypes(unsigned count) {
    Types types;
    while (types.size() < count)
      types.push_back(pickType());
    return types;
  }
  Subject pickSubject() {
    if (choices.chance(50))
      return {pickType()};
    Value value = choices.pick(arguments);
    return {value.getType(), cast<BlockArgument>(value)};
  }

  Rule::Answer pickAnswer(Type type) {
    // Stock asserts that a rule which does not succeed appends nothing.
    Types litter = pickTypes(drill.beyondStock && choices.chance(30));
    if (choices.chance(35))
      return {std::nullopt, litter};
    // Stock also mistakes the refusal of a rule that looks at values for a
    // drop.
    if (choices.chance(10) && (drill.beyondStock || !anyLooksAtValues))
      return {false, litter};
    return {true,
            choices.chance(55) ? Types{type} : pickTypes(choices.count(3))};
  }

  void addRule() {
    Rule &rule =
        rules.emplace_back(Rule{anyLooksAtValues && choices.chance(40)});
    drill.tell("add a rule for ", rule.looksAtValues ? "values" : "types");
    for (auto [index, answers] : llvm::enumerate(rule.answers))
      for (unsigned odd : llvm::seq(1U + rule.looksAtValues)) {
        answers[odd] = pickAnswer(drill.type(index + 1));
        drill.tell("  ", drill.type(index + 1), odd ? " if odd: " : ": ",
                   answers[odd].succeeds, " ", answers[odd].types);
      }
    auto answer = [this, &rule](Subject subject, SmallVectorImpl<Type> &types) {
      ++calls;
      const Rule::Answer &given = rule.on(subject);
      types.append(given.types);
      return given.succeeds ? std::optional(success(*given.succeeds))
                            : std::nullopt;
    };
    if (rule.looksAtValues)
      converter.addConversion([=](Value value, SmallVectorImpl<Type> &types) {
        return answer({value.getType(), cast<BlockArgument>(value)}, types);
      });
    else
      converter.addConversion([=](Type type, SmallVectorImpl<Type> &types) {
        return answer({type}, types);
      });
  }

  struct Verdict {
    std::optional<Types> types;
    /// A rule for types gave it, with none for values ahead.
    bool isCached = false;
  };
  Verdict model(Subject subject) const {
    bool isCached = true;
    for (const Rule &rule : llvm::reverse(rules)) {
      isCached &= !rule.looksAtValues;
      if (rule.looksAtValues && !subject.value)
        continue;
      if (const Rule::Answer &answer = rule.on(subject); answer.succeeds)
        return {*answer.succeeds ? std::optional(answer.types) : std::nullopt,
                isCached};
    }
    return {};
  }
  bool isLegal(Subject subject) const {
    return model(subject).types == Types{subject.type};
  }

  /// What `convert` appends to a list that is not empty.
  std::optional<Types>
  appended(function_ref<LogicalResult(SmallVectorImpl<Type> &)> convert) {
    Type first = IndexType::get(drill.context);
    Types types{first};
    bool converts = succeeded(convert(types));
    drill.expectThat("earlier types stay", !types.empty() && types[0] == first);
    if (!converts || types.empty())
      return std::nullopt;
    return Types(llvm::drop_begin(types));
  }

  void askAboutOne(Subject subject) {
    drill.tell("ask about ", subject.type,
               subject.value ? join(" of #", subject.value.getArgNumber())
                             : "");
    Verdict wanted = model(subject);
    auto ask = [&](auto key) {
      drill.expect("convertType", appended([&](SmallVectorImpl<Type> &types) {
                     return converter.convertType(key, types);
                   }),
                   wanted.types);
      unsigned before = calls;
      drill.expect("convertType, one to one", converter.convertType(key),
                   wanted.types && wanted.types->size() == 1
                       ? wanted.types->front()
                       : Type());
      if (wanted.isCached)
        drill.expect("calls of a cached rule", calls - before, 0);
      drill.expect("TypeConverter::isLegal", converter.isLegal(key),
                   isLegal(subject));
    };
    if (subject.value)
      ask(Value(subject.value));
    else
      ask(subject.type);
  }

  static std::string describe(const Signature &signature, unsigned inputs) {
    std::string text = join(signature.getConvertedTypes());
    for (unsigned input : llvm::seq(inputs))
      if (auto mapping = signature.getInputMapping(input))
        text +=
            mapping->replacedWithValues()
                ? join(" #", input, "=", mapping->replacementValues.size(),
                       " values+", mapping->size)
                : join(" #", input, "=", mapping->inputNo, "+", mapping->size);
    return text;
  }

  void askAboutSeveral() {
    bool byValue = choices.chance(50);
    unsigned offset = choices.count(3);
    drill.tell("ask about all ", byValue ? "values" : "their types",
               ", as inputs from #", offset);
    std::optional<Types> all = Types();
    std::string mappings;
    bool allAreLegal = true;
    for (BlockArgument argument : bodyOf(*root).getArguments()) {
      Subject subject{argument.getType(), byValue ? argument : nullptr};
      allAreLegal &= isLegal(subject);
      std::optional<Types> types = model(subject).types;
      if (!types)
        all.reset();
      if (!all || types->empty())
        continue;
      mappings += join(" #", offset + argument.getArgNumber(), "=", all->size(),
                       "+", types->size());
      all->append(*types);
    }
    std::optional<std::string> wanted;
    if (all)
      wanted = join(*all, mappings);

    unsigned inputs = offset + arguments.size();
    auto ask = [&](auto keys) {
      drill.expect("convertTypes", appended([&](SmallVectorImpl<Type> &types) {
                     return converter.convertTypes(keys, types);
                   }),
                   all);
      Signature atOnce(inputs), oneByOne(inputs);
      auto expectSignature = [&](bool converts, const Signature &given) {
        drill.expect("converted signature",
                     converts ? std::optional(describe(given, inputs))
                              : std::nullopt,
                     wanted);
      };
      expectSignature(
          succeeded(converter.convertSignatureArgs(keys, atOnce, offset)),
          atOnce);
      unsigned input = offset;
      expectSignature(llvm::all_of(keys,
                                   [&](auto key) {
                                     return succeeded(
                                         converter.convertSignatureArg(
                                             input++, key, oneByOne));
                                   }),
                      oneByOne);
      if (byValue && offset == 0) {
        auto block = converter.convertBlockSignature(&bodyOf(*root));
        expectSignature(block.has_value(), block.value_or(atOnce));
      }
    };
    if (byValue)
      ask(arguments);
    else
      ask(TypeRange(arguments));
    askAboutLegality(byValue, allAreLegal);
  }

  void askAboutLegality(bool byValue, bool allAreLegal) {
    Type other = pickType();
    drill.tell("the result has the type ", other);
    if (!byValue) {
      drill.expect("isSignatureLegal",
                   converter.isSignatureLegal(FunctionType::get(
                       drill.context, TypeRange(arguments), other)),
                   allAreLegal && isLegal({other}));
      return;
    }
    drill.expect("isLegal of a region", converter.isLegal(&root->getRegion(0)),
                 allAreLegal);
    // A rule for values knows only block arguments.
    if (anyLooksAtValues)
      return;
    OwningOpRef<Operation *> op = drill.makeOp("scn.op", other, arguments);
    drill.expect("isLegal of an op", converter.isLegal(*op),
                 allAreLegal && isLegal({other}));
  }

  void buildSignature() {
    Signature signature(3);
    Types all;
    std::string mappings;
    for (unsigned input : llvm::seq(3U)) {
      Types types = pickTypes(1 + choices.count(2));
      if (choices.chance(30)) {
        signature.remapInput(input, SmallVector<Value>(arguments));
        mappings += join(" #", input, "=", arguments.size(), " values+0");
        continue;
      }
      if (choices.chance(30)) {
        signature.addInputs(types);
      } else {
        signature.addInputs(input, types);
        mappings += join(" #", input, "=", all.size(), "+", types.size());
      }
      all.append(types);
    }
    drill.expect("built signature", describe(signature, 3),
                 join(all, mappings));
  }

  /// Each callback notes what it was given, and only some give a value.
  void materialize() {
    Type wanted = pickType(), original = pickType();
    std::vector<std::string> asked, toAsk;
    Value answer;
    for (unsigned index : llvm::seq(choices.count(4))) {
      Value value = choices.chance(50) ? choices.pick(arguments) : Value();
      if (value) {
        toAsk.clear();
        answer = value;
      }
      toAsk.insert(toAsk.begin(), join(index, wanted, arguments.size()));
      auto build = [&asked, index, value](Type type, ValueRange inputs) {
        asked.push_back(join(index, type, inputs.size()));
        return value;
      };
      converter.addSourceMaterialization(
          [=](OpBuilder &, Type type, ValueRange inputs, Location) {
            return build(type, inputs);
          });
      converter.addTargetMaterialization([=, this](OpBuilder &, Type type,
                                                   ValueRange inputs, Location,
                                                   Type given) {
        drill.expect("original type", given, original);
        return build(type, inputs);
      });
    }
    // Stock asserts that the value has the type that was asked for.
    if (answer && answer.getType() != wanted && !drill.beyondStock)
      return;
    OpBuilder builder(drill.context);
    auto expectBuilt = [&](Value given) {
      drill.expect("materializations asked", std::exchange(asked, {}), toAsk);
      drill.expectThat("materialized value is the answer", given == answer);
    };
    expectBuilt(converter.materializeSourceConversion(builder, drill.nowhere(),
                                                      wanted, arguments));
    expectBuilt(converter.materializeTargetConversion(
        builder, drill.nowhere(), wanted, arguments, original));
  }

  void convertAttributes() {
    using Result = TypeConverter::AttributeConversionResult;
    std::optional<Attribute> wanted;
    for (unsigned index : llvm::seq(choices.count(4))) {
      Attribute attribute = TypeAttr::get(drill.type(index + 1));
      unsigned choice = choices.below(3);
      Result result = std::array{Result::na(), Result::result(attribute),
                                 Result::abort()}[choice];
      drill.expect(
          "kind of an attribute's result",
          std::vector{result.isNa(), result.hasResult(), result.isAbort()},
          {choice == 0, choice == 1, choice == 2});
      if (choice != 0)
        wanted = choice == 1 ? std::optional(attribute) : std::nullopt;
      converter.addTypeAttributeConversion(
          [result](Type, Attribute) { return result; });
    }
    drill.expect("convertTypeAttribute",
                 converter.convertTypeAttribute(pickType(),
                                                UnitAttr::get(drill.context)),
                 wanted);
  }

  Drill &drill;
  gen::Choices &choices;
  OwningOpRef<Operation *> root;
  ValueRange arguments;
  bool anyLooksAtValues = choices.chance(50);
  std::deque<Rule> rules;
  TypeConverter converter;
  unsigned calls = 0;
};

} // namespace

void drillConverter(Drill &drill) { ConverterDrill(drill).run(); }

} // namespace plumb::drill
