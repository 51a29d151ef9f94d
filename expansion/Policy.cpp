#include "plumb/TypeExpansion.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace plumb {
using namespace mlir;

Value ExpansionRule::pack(OpBuilder &builder, Location loc, Type type,
                          ValueRange pieces) const {
  return UnrealizedConversionCastOp::create(builder, loc, type, pieces)
      .getResult(0);
}

ValueList ExpansionRule::unpack(OpBuilder &builder, Location loc, Value value,
                                TypeRange pieces) const {
  return UnrealizedConversionCastOp::create(builder, loc, pieces, value)
      .getResults();
}

namespace {
struct LambdaRule : ExpansionRule {
  ExpansionPolicy::Split onSplit;
  ExpansionPolicy::Pack onPack;
  ExpansionPolicy::Unpack onUnpack;

  std::optional<TypeList> split(Type type) const override {
    return onSplit(type);
  }
  Value pack(OpBuilder &builder, Location loc, Type type,
             ValueRange pieces) const override {
    return onPack ? onPack(builder, loc, type, pieces)
                  : ExpansionRule::pack(builder, loc, type, pieces);
  }
  ValueList unpack(OpBuilder &builder, Location loc, Value value,
                   TypeRange pieces) const override {
    return onUnpack ? onUnpack(builder, loc, value, pieces)
                    : ExpansionRule::unpack(builder, loc, value, pieces);
  }
};
} // namespace

ExpansionPolicy &
ExpansionPolicy::add(std::shared_ptr<const ExpansionRule> rule) {
  rules.push_back(std::move(rule));
  return *this;
}

ExpansionPolicy &ExpansionPolicy::add(Split split, Pack pack, Unpack unpack) {
  auto rule = std::make_shared<LambdaRule>();
  rule->onSplit = std::move(split);
  rule->onPack = std::move(pack);
  rule->onUnpack = std::move(unpack);
  return add(std::move(rule));
}

const ExpansionRule *ExpansionPolicy::findRule(Type type,
                                               TypeList &pieces) const {
  for (const auto &rule : llvm::reverse(rules)) {
    if (std::optional<TypeList> split = rule->split(type)) {
      pieces = std::move(*split);
      // A rule can exempt a type from older ones by answering with that type.
      return llvm::equal(pieces, ArrayRef(type)) ? nullptr : rule.get();
    }
  }
  return nullptr;
}

TypeList ExpansionPolicy::expand(Type type) const {
  TypeList pieces, leaves;
  if (!findRule(type, pieces))
    return {type};
  for (Type piece : pieces)
    leaves.append(expand(piece));
  return leaves;
}

Value ExpansionPolicy::pack(OpBuilder &builder, Location loc, Type type,
                            ValueRange pieces) const {
  TypeList types;
  const ExpansionRule *rule = findRule(type, types);
  if (!rule)
    return pieces.front();
  ValueList parts;
  for (Type part : types) {
    size_t count = expand(part).size();
    parts.push_back(pack(builder, loc, part, pieces.take_front(count)));
    pieces = pieces.drop_front(count);
  }
  return rule->pack(builder, loc, type, parts);
}

ValueList ExpansionPolicy::unpack(OpBuilder &builder, Location loc,
                                  Value value) const {
  TypeList types;
  const ExpansionRule *rule = findRule(value.getType(), types);
  if (!rule)
    return {value};
  ValueList leaves;
  if (!types.empty())
    for (Value part : rule->unpack(builder, loc, value, types))
      leaves.append(unpack(builder, loc, part));
  return leaves;
}

void ExpansionPolicy::installIn(TypeConverter &converter) const {
  converter.addConversion(
      [policy = *this](Type type, SmallVectorImpl<Type> &results)
          -> std::optional<LogicalResult> {
        TypeList pieces;
        if (!policy.findRule(type, pieces))
          return std::nullopt;
        results.append(policy.expand(type));
        return success();
      });
  converter.addSourceMaterialization(
      [policy = *this](OpBuilder &builder, Type type, ValueRange pieces,
                       Location loc) {
        return llvm::equal(policy.expand(type), pieces.getTypes())
                   ? policy.pack(builder, loc, type, pieces)
                   : Value();
      });
  converter.addTargetMaterialization([policy = *this](
                                         OpBuilder &builder, TypeRange types,
                                         ValueRange inputs, Location loc) {
    return inputs.size() == 1 &&
                   llvm::equal(policy.expand(inputs.front().getType()), types)
               ? policy.unpack(builder, loc, inputs.front())
               : ValueList();
  });
}

} // namespace plumb
