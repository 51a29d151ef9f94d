// The statements without control flow. Each keeps its operands where their op
// is defined.
#include "generators/programs/Writer.h"

#include "llvm/ADT/Sequence.h"

namespace plumb::gen::program {
using Form = Type::Form;

static std::string binary(StringRef op, const Value &left, const Value &right) {
  return formatv("arith.{0} {1}, {2} : {3}", op, left.name, right.name,
                 left.type.str());
}

static std::string convert(StringRef op, const Value &from, Type to) {
  return formatv("{0} {1} : {2} to {3}", op, from.name, from.type.str(),
                 to.str());
}

static StringRef pickOf(Writer &writer,
                        std::initializer_list<StringRef> names) {
  return writer.choices.pick(names);
}

static void applyBinary(Writer &writer, bool isFloat,
                        std::initializer_list<StringRef> ops) {
  Type type = writer.pickNumberType(isFloat);
  Value left = writer.use(type), right = writer.use(type, left.name);
  writer.define(type, binary(pickOf(writer, ops), left, right));
}

static void add(Writer &writer) {
  applyBinary(writer, false, {"addi", "muli"});
}
static void subtract(Writer &writer) { applyBinary(writer, false, {"subi"}); }
static void mixBits(Writer &writer) {
  applyBinary(writer, false, {"xori", "andi", "ori"});
}
static void limit(Writer &writer) {
  applyBinary(writer, false, {"minsi", "maxsi", "minui", "maxui"});
}
static void computeFloat(Writer &writer) {
  applyBinary(writer, true,
              {"addf", "subf", "mulf", "divf", "maximumf", "minimumf"});
}

static Value mask(Writer &writer, StringRef op, const Value &value,
                  int64_t bits) {
  return writer.helper(value.type,
                       binary(op, value, writer.constant(value.type, bits)));
}

static void divide(Writer &writer) {
  Type type = writer.pickNumberType(false);
  Value left = writer.use(type);
  // With bit 1 set and bit 0 clear, it is neither 0 nor -1.
  Value right = mask(writer, "ori",
                     mask(writer, "andi", writer.use(type, left.name), -2), 2);
  writer.define(type,
                binary(pickOf(writer, {"divui", "divsi", "remui", "remsi"}),
                       left, right));
}

static void shift(Writer &writer) {
  Type type = writer.pickNumberType(false);
  Value left = writer.use(type);
  Value amount =
      mask(writer, "andi", writer.use(type, left.name), type.width - 1);
  writer.define(
      type, binary(pickOf(writer, {"shli", "shrui", "shrsi"}), left, amount));
}

static void compare(Writer &writer) {
  Type type = writer.pickNumberType(writer.floats && writer.choices.chance(40));
  Value left = writer.use(type), right = writer.use(type, left.name);
  StringRef op = type.isFloat
                     ? pickOf(writer, {"cmpf olt,", "cmpf oge,", "cmpf oeq,",
                                       "cmpf une,", "cmpf ugt,", "cmpf ule,"})
                     : pickOf(writer, {"cmpi slt,", "cmpi ult,", "cmpi eq,",
                                       "cmpi ne,", "cmpi sge,", "cmpi uge,",
                                       "cmpi sgt,", "cmpi ule,"});
  Value test = writer.define(type.of(1), binary(op, left, right));
  if (writer.choices.chance(50))
    writer.define(type,
                  formatv("arith.select {0}, {1}, {2} : {3}, {4}", test.name,
                          left.name, right.name, test.type.str(), type.str()));
}

static void resize(Writer &writer) {
  Value from = writer.use(writer.pickNumberType(false));
  Type to = from.type.of(from.type.width == 32
                             ? writer.choices.pick(std::array{64U, 8U, 16U})
                             : 32);
  writer.define(to,
                convert(to.width < from.type.width
                            ? "arith.trunci"
                            : pickOf(writer, {"arith.extsi", "arith.extui"}),
                        from, to));
}

static void convertFloat(Writer &writer) {
  Value from = writer.use(writer.pickNumberType(writer.choices.chance(50)));
  Type to = from.type.of(from.type.width == 32 ? 64 : 32, /*floats=*/true);
  StringRef op = to.width == 64 ? "arith.extf" : "arith.truncf";
  if (!from.type.isFloat)
    op = pickOf(writer, {"arith.sitofp", "arith.uitofp"});
  writer.define(to, convert(op, from, to));
}

static void multiplyWide(Writer &writer) {
  Type type = writer.pickNumberType(false);
  Value left = writer.use(type), right = writer.use(type, left.name);
  Values results{writer.fresh(type), writer.fresh(type)};
  writer.line(namesOf(results) + " = " +
              binary(pickOf(writer, {"mului_extended", "mulsi_extended"}), left,
                     right));
  llvm::append_range(writer.scope, results);
}

static Type pickContainer(Writer &writer, Form form) {
  for (const Value &value : llvm::reverse(writer.scope))
    if (value.type.form == form && value.type.width != 1 &&
        writer.choices.chance(70))
      return value.type;
  Type element =
      writer.pickNumberType(writer.floats && writer.choices.chance(25));
  return {element.width, element.isFloat, form, 2 + writer.choices.below(3)};
}

static void moveLanes(Writer &writer) {
  Type type = pickContainer(writer, Form::Vector), element = type.element();
  Value vector = writer.use(type), scalar = writer.use(element);
  unsigned lane = writer.choices.below(type.size),
           way = writer.choices.below(5);
  if (way == 0) {
    writer.define(type, convert("vector.broadcast", scalar, type));
  } else if (way == 1) {
    writer.define(type, formatv("vector.insert {0}, {1} [{2}] : {3} into {4}",
                                scalar.name, vector.name, lane, element.str(),
                                type.str()));
  } else if (way == 2) {
    std::vector<std::string> order(type.size);
    for (std::string &index : order)
      index = std::to_string(writer.choices.below(size_t{2} * type.size));
    writer.define(type, formatv("vector.shuffle {0}, {1} [{2}] : {3}, {3}",
                                vector.name, writer.use(type).name,
                                llvm::join(order, ", "), type.str()));
  } else if (way == 3 && !type.isFloat) {
    writer.define(element,
                  formatv("vector.reduction <{0}>, {1} : {2} into {3}",
                          pickOf(writer, {"add", "xor", "minsi", "maxui"}),
                          vector.name, type.str(), element.str()));
  } else {
    writer.define(element,
                  formatv("vector.extract {0}[{1}] : {2} from {3}", vector.name,
                          lane, element.str(), type.str()));
  }
}

static void accessMemory(Writer &writer) {
  Type type = pickContainer(writer, Form::MemRef), element = type.element();
  std::string memref = writer.use(type).name, spelled = type.str();
  if (writer.choices.chance(25)) {
    spelled = "memref<?x" + element.str() + ">";
    memref = writer
                 .helper({}, formatv("memref.cast {0} : {1} to {2}", memref,
                                     type.str(), spelled))
                 .name;
  }
  bool isVector = writer.dialects.vector && writer.choices.chance(25);
  Type moved =
      isVector ? Type{type.width, type.isFloat, Form::Vector, 2} : element;
  std::string place = formatv("{0}[{1}] : {2}{3}", memref,
                              writer.indexBelow(type.size - isVector), spelled,
                              isVector ? ", " + moved.str() : "");
  std::string dialect = isVector ? "vector" : "memref";
  if (writer.choices.chance(50))
    writer.line(dialect + ".store " + writer.use(moved).name + ", " + place);
  else
    writer.define(moved, dialect + ".load " + place);
}

static void copyThroughHeap(Writer &writer) {
  Type type = pickContainer(writer, Form::MemRef);
  Value source = writer.use(type),
        copy = writer.helper(type, "memref.alloc() : " + type.str());
  writer.line(formatv("memref.copy {0}, {1} : {2} to {2}", source.name,
                      copy.name, type.str()));
  writer.define(type.element(),
                formatv("memref.load {0}[{1}] : {2}", copy.name,
                        writer.indexBelow(type.size), type.str()));
  writer.line("memref.dealloc " + copy.name + " : " + type.str());
}

std::vector<Statement> simpleStatements(const Writer &writer) {
  std::vector<Statement> all{add,   subtract, mixBits, limit,       divide,
                             shift, compare,  resize,  multiplyWide};
  if (writer.floats)
    all.insert(all.end(), {computeFloat, convertFloat});
  if (writer.dialects.vector)
    all.insert(all.end(), {moveLanes, moveLanes});
  if (writer.dialects.memref)
    all.insert(all.end(), {accessMemory, accessMemory, copyThroughHeap});
  return all;
}

Value observe(Writer &writer, const Value &value) {
  Type type = value.type, element = type.element();
  if (type.form != Form::Scalar) {
    std::optional<Value> sum;
    for (unsigned index : llvm::seq(type.size)) {
      Value part = observe(
          writer,
          writer.helper(element,
                        type.form == Form::Vector
                            ? formatv("vector.extract {0}[{1}] : {2} from {3}",
                                      value.name, index, element.str(),
                                      type.str())
                                  .str()
                            : formatv("memref.load {0}[{1}] : {2}", value.name,
                                      writer.indexConstant(index), type.str())
                                  .str()));
      sum = sum ? writer.helper(
                      {}, binary("addi", mask(writer, "muli", *sum, 31), part))
                : part;
    }
    return *sum;
  }
  if (type.isFloat) {
    // Which NaN an op gives is not defined.
    Value isNan = writer.helper({1}, binary("cmpf uno,", value, value));
    Value plain = writer.helper(
        type, formatv("arith.select {0}, {1}, {2} : {3}", isNan.name,
                      writer.constant(type, 3).name, value.name, type.str()));
    Type bits{type.width};
    return observe(writer,
                   writer.helper(bits, convert("arith.bitcast", plain, bits)));
  }
  if (type.width <= 32)
    return type.width == 32
               ? value
               : writer.helper({}, convert("arith.extui", value, {}));
  // A remainder by a prime depends on both halves, and on their order.
  return writer.helper(
      {},
      convert("arith.trunci", mask(writer, "remui", value, 2147483629), {}));
}

} // namespace plumb::gen::program
