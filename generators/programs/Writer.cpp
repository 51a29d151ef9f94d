#include "generators/programs/Writer.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

namespace plumb::gen::program {

std::string Type::str() const {
  if (isIndex)
    return "index";
  std::string scalar = formatv("{0}{1}", isFloat ? 'f' : 'i', width);
  if (form == Form::Scalar)
    return scalar;
  if (form == Form::Tensor) {
    std::string text = "tensor<";
    for (int extent : shape)
      text += (extent == dynamic ? "?" : std::to_string(extent)) + "x";
    return text + scalar + ">";
  }
  return formatv("{0}<{1}x{2}>", form == Form::Vector ? "vector" : "memref",
                 size, scalar);
}

std::string namesOf(const Values &values) {
  return llvm::join(llvm::map_to_vector(values, std::mem_fn(&Value::name)),
                    ", ");
}

std::string typesOf(const Values &values) {
  return llvm::join(
      llvm::map_to_vector(values,
                          [](const Value &value) { return value.type.str(); }),
      ", ");
}

std::string declare(const Values &values) {
  return llvm::join(llvm::map_to_vector(values,
                                        [](const Value &value) {
                                          return value.name + ": " +
                                                 value.type.str();
                                        }),
                    ", ");
}

std::string typed(const Values &values) {
  return namesOf(values) + " : " + typesOf(values);
}

void Writer::line(const std::string &added) {
  text.append(size_t{2} * depth, ' ');
  text += added + "\n";
}

Value Writer::helper(const Type &type, const std::string &op) {
  Value value = fresh(type);
  line(value.name + " = " + op);
  return value;
}

Value Writer::define(const Type &type, const std::string &op) {
  return scope.emplace_back(helper(type, op));
}

Value Writer::constant(const Type &type, int64_t number) {
  std::string literal =
      std::to_string(llvm::SignExtend64(number, std::min(type.width, 64U)));
  if (type.isFloat)
    literal =
        number == INT64_MIN
            ? "-0.0"
            : formatv("{0}.{1}", number % 100,
                      number % 2 == 0 || number == 1 || number == -1 ? "0"
                                                                     : "5")
                  .str();
  if (type.width == 1)
    literal = number % 2 ? "true" : "false";
  if (type.form != Type::Form::Scalar)
    literal = "dense<" + literal + ">";
  if (type != Type{1})
    literal += " : " + type.str();
  return helper(type, "arith.constant " + literal);
}

Value Writer::boundary(const Type &type) {
  int64_t least = type.isFloat ? INT64_MIN : llvm::minIntN(type.width),
          most = llvm::maxIntN(type.width);
  return constant(type, choices.pick(std::array<int64_t, 16>{
                            0, 0, 1, 1, -1, -1, 2, 3, 4, 7, 100, -100, least,
                            most, (most / 2) + 1, 0x123456789abcdef}));
}

std::string Writer::indexConstant(unsigned number) {
  return helper({}, formatv("arith.constant {0} : index", number)).name;
}

std::string Writer::indexBelow(unsigned bound) {
  if (choices.chance(50))
    return indexConstant(choices.below(bound));
  Value any = use({}), limit = constant({}, bound);
  Value small =
      helper({}, formatv("arith.remui {0}, {1} : i32", any.name, limit.name));
  return helper({}, "arith.index_castui " + small.name + " : i32 to index")
      .name;
}

Values Writer::valuesOf(const Type &type, StringRef other) const {
  Values fitting;
  for (const Values *values : {&newArguments, &scope})
    llvm::copy_if(*values, std::back_inserter(fitting),
                  [&](const Value &value) {
                    return value.type == type && value.name != other;
                  });
  return fitting;
}

Value Writer::take(const Values &fitting) {
  // A recent value makes a longer chain.
  Value value = choices.chance(50) ? choices.pick(fitting) : fitting.back();
  used.insert(value.name);
  return value;
}

Value Writer::use(const Type &type, StringRef other) {
  if (Values fitting = valuesOf(type, other);
      !fitting.empty() && !choices.chance(4))
    return take(fitting);
  std::string name = type.str();
  if (type.form == Type::Form::MemRef &&
      (!mayAddArgument() || choices.chance(30))) {
    Value memref = define(type, "memref.alloca() : " + name);
    for (unsigned index : llvm::seq(type.size)) {
      std::string element = use(type.element()).name, at = indexConstant(index);
      line(formatv("memref.store {0}, {1}[{2}] : {3}", element, memref.name, at,
                   name));
    }
    return memref;
  }
  // A constant is folded away before any pattern sees its user, so most values
  // come from an argument.
  if (mayAddArgument())
    return newArguments.emplace_back(fresh(type));
  if (type == Type{} || choices.chance(15))
    return boundary(type);
  if (type.form == Type::Form::Vector) {
    Values lanes;
    while (lanes.size() < type.size)
      lanes.push_back(
          use(type.element(), lanes.empty() ? "" : lanes.back().name));
    return define(
        type, formatv("vector.from_elements {0} : {1}", namesOf(lanes), name));
  }
  StringRef cast = type.isIndex   ? "index_cast"
                   : type.isFloat ? "sitofp"
                   : type.width < 32
                       ? "trunci"
                       : choices.pick(std::array{"extsi", "extui"});
  return define(
      type, formatv("arith.{0} {1} : i32 to {2}", cast, use({}).name, name));
}

Type Writer::pickNumberType(bool isFloat) {
  Type type{isFloat ? choices.pick(std::array{32U, 64U})
            : choices.chance(70)
                ? usualWidth
                : choices.pick(std::array{32U, 64U, 8U, 16U, 4U, 7U}),
            isFloat};
  if (dialects.vector && choices.chance(30))
    type = {type.width, isFloat, Type::Form::Vector,
            choices.pick(std::array{2U, 4U, 3U})};
  return type;
}

Type Writer::pickType() {
  if (choices.chance(50) && !scope.empty())
    if (Type type = choices.pick(scope).type; type.form != Type::Form::MemRef)
      return type;
  return pickNumberType(floats && choices.chance(25));
}

} // namespace plumb::gen::program
