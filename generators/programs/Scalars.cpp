// The statements that compute on each lane. Patterns look for constant operands
// and for one op on top of another, so these come often.
#include "generators/programs/Writer.h"

namespace plumb::gen::program {

std::string binary(StringRef op, const Value &left, const Value &right,
                   StringRef flags) {
  return formatv("{0}{1} {2}, {3}{4} : {5}", op.contains('.') ? "" : "arith.",
                 op, left.name, right.name, flags, left.type.str());
}

std::string convert(StringRef op, const Value &from, const Type &to) {
  return formatv("{0} {1} : {2} to {3}", op, from.name, from.type.str(),
                 to.str());
}

Value withConstant(Writer &writer, StringRef op, const Value &value,
                   int64_t number) {
  return writer.helper(value.type,
                       binary(op, value, writer.constant(value.type, number)));
}

static StringRef flagsFor(Writer &writer, StringRef op, const Type &type) {
  if (!writer.hasFlags || !writer.choices.chance(60))
    return "";
  if (type.isFloat)
    return writer.pick({" fastmath<nnan>", " fastmath<nnan,ninf>",
                        " fastmath<nsz>", " fastmath<fast>"});
  if (llvm::is_contained({"addi", "subi", "muli", "shli"}, op))
    return writer.pick(
        {" overflow<nsw>", " overflow<nuw>", " overflow<nsw, nuw>"});
  return writer.dialects.recentFlags &&
                 llvm::is_contained({"divui", "divsi", "shrui", "shrsi"}, op)
             ? " exact"
             : "";
}

static Value pickSecond(Writer &writer, const Value &first) {
  if (writer.choices.chance(40))
    return writer.boundary(first.type);
  return writer.choices.chance(10) ? first : writer.use(first.type, first.name);
}

static void applyChain(Writer &writer, const Type &type,
                       std::initializer_list<StringRef> ops) {
  Value left = writer.use(type);
  for (bool goesOn = true; goesOn;) {
    Value right = pickSecond(writer, left);
    if (writer.choices.chance(20))
      std::swap(left, right);
    StringRef op = writer.pick(ops);
    goesOn = writer.choices.chance(35);
    left = (writer.*(goesOn ? &Writer::helper : &Writer::define))(
        type, binary(op, left, right, flagsFor(writer, op, type)));
  }
}

static Type pickInteger(Writer &writer) {
  return writer.pickNumberType(/*isFloat=*/false);
}

static void add(Writer &writer) {
  applyChain(writer, pickInteger(writer), {"addi", "addi", "muli", "subi"});
}
static void subtract(Writer &writer) {
  applyChain(writer, pickInteger(writer), {"subi", "subi", "addi"});
}
static void mixBits(Writer &writer) {
  applyChain(writer, pickInteger(writer), {"xori", "andi", "ori"});
}
static void limit(Writer &writer) {
  applyChain(writer, pickInteger(writer), {"minsi", "maxsi", "minui", "maxui"});
}
static void computeFloat(Writer &writer) {
  applyChain(writer, writer.pickNumberType(true),
             {"addf", "subf", "mulf", "divf", "maximumf", "minimumf", "maxnumf",
              "minnumf"});
}

/// With bit 1 set and bit 0 clear, it is neither 0 nor -1.
static Value pickDivisor(Writer &writer, const Type &type) {
  if (writer.choices.chance(50))
    return writer.constant(
        type, writer.choices.pick(std::array{1, 2, 3, 4, 6, 7, -2, -3}));
  return withConstant(writer, "ori",
                      withConstant(writer, "andi", writer.use(type), -2), 2);
}

static Value pickShift(Writer &writer, const Type &type) {
  if (writer.choices.chance(50))
    return writer.constant(
        type, static_cast<int64_t>(writer.choices.below(type.width)));
  return withConstant(writer, "remui", writer.use(type), type.width);
}

static void applyGuarded(Writer &writer,
                         Value (*pickRight)(Writer &, const Type &),
                         std::initializer_list<StringRef> ops) {
  Value left = writer.use(pickInteger(writer)),
        right = pickRight(writer, left.type);
  StringRef op = writer.pick(ops);
  writer.define(left.type,
                binary(op, left, right, flagsFor(writer, op, left.type)));
}

static void divide(Writer &writer) {
  applyGuarded(writer, pickDivisor,
               {"divui", "divsi", "remui", "remsi", "ceildivui", "ceildivsi",
                "floordivsi"});
}
static void shift(Writer &writer) {
  applyGuarded(writer, pickShift, {"shli", "shrui", "shrsi"});
}

static void compare(Writer &writer) {
  Type type = writer.pickNumberType(writer.floats && writer.choices.chance(40));
  Value left = writer.use(type), right = pickSecond(writer, left);
  std::string op = type.isFloat
                       ? "cmpf " + writer
                                       .pick({"olt", "oge", "oeq", "une", "ugt",
                                              "ule", "one", "uno"})
                                       .str()
                       : "cmpi " + writer
                                       .pick({"slt", "ult", "eq", "ne", "sge",
                                              "uge", "sgt", "ule"})
                                       .str();
  Value test = writer.define(type.of(1), binary(op + ",", left, right));
  if (writer.choices.chance(20))
    test = writer.define(test.type, binary(writer.pick({"xori", "andi", "ori"}),
                                           test, writer.boundary(test.type)));
  if (writer.choices.chance(40))
    return;
  if (writer.choices.chance(40))
    right = writer.dialects.ub && writer.hasFlags
                ? writer.helper(type, "ub.poison : " + type.str())
                : writer.boundary(type);
  writer.define(type,
                formatv("arith.select {0}, {1}, {2} : {3}, {4}", test.name,
                        left.name, right.name, test.type.str(), type.str()));
}

static void resize(Writer &writer) {
  Value from = writer.use(pickInteger(writer));
  for (unsigned count = 1 + writer.choices.below(2); count > 0; --count) {
    Type to = from.type.of(pickInteger(writer).width);
    if (to == from.type)
      to = to.of(to.width == 32 ? 64 : 32);
    from = writer.define(
        to, convert(to.width < from.type.width
                        ? "arith.trunci"
                        : writer.pick({"arith.extsi", "arith.extui"}),
                    from, to));
  }
}

static void convertFloat(Writer &writer) {
  Value from = writer.use(writer.pickNumberType(writer.choices.chance(50)));
  Type to = from.type.of(from.type.width == 32 ? 64 : 32, /*floats=*/true);
  StringRef op = to.width == 64 ? "arith.extf" : "arith.truncf";
  if (!from.type.isFloat)
    op = writer.pick({"arith.sitofp", "arith.uitofp"});
  Value real = writer.define(to, convert(op, from, to));
  if (writer.hasFlags && writer.choices.chance(40))
    writer.define(to.of(32),
                  convert(writer.pick({"arith.fptosi", "arith.fptoui"}), real,
                          to.of(32)));
}

static void computeWide(Writer &writer) {
  Value left = writer.use(pickInteger(writer)),
        right = pickSecond(writer, left);
  bool adds = writer.choices.chance(30);
  Values results{writer.fresh(left.type),
                 writer.fresh(adds ? left.type.of(1) : left.type)};
  writer.line(namesOf(results) + " = " +
              (adds ? binary("addui_extended", left, right) + ", " +
                          results[1].type.str()
                    : binary(writer.pick({"mului_extended", "mulsi_extended"}),
                             left, right)));
  llvm::append_range(writer.scope, results);
}

static void applyMath(Writer &writer) {
  Value value = writer.use(
      writer.pickNumberType(writer.floats && writer.choices.chance(70)));
  std::string operands = value.name;
  StringRef op =
      value.type.isFloat
          ? writer.pick({"absf", "ceil", "floor", "round", "roundeven", "trunc",
                         "sqrt", "copysign", "fma"})
          : writer.pick({"absi", "ctlz", "cttz", "ctpop"});
  for (int count = op == "fma" ? 2 : op == "copysign"; count > 0; --count)
    operands += ", " + pickSecond(writer, value).name;
  writer.define(value.type,
                formatv("math.{0} {1} : {2}", op, operands, value.type.str()));
}

static void castIndex(Writer &writer) {
  Type integer = pickInteger(writer).element(),
       from = writer.choices.chance(50) ? Type::index() : integer;
  Value value = writer.use(from);
  for (unsigned count = 1 + writer.choices.below(2); count > 0; --count) {
    Type to = value.type.isIndex ? integer : Type::index();
    value = writer.define(
        to,
        convert(writer.dialects.index && writer.choices.chance(40)
                    ? writer.pick({"index.casts", "index.castu"})
                    : writer.pick({"arith.index_cast", "arith.index_castui"}),
                value, to));
  }
}

static void computeIndex(Writer &writer) {
  Type type = Type::index();
  Value left = writer.use(type);
  unsigned way = writer.choices.below(5);
  Value right = way == 0   ? pickDivisor(writer, type)
                : way == 1 ? pickShift(writer, type)
                           : pickSecond(writer, left);
  if (way == 2) {
    writer.define({1},
                  formatv("index.cmp {0}({1}, {2})",
                          writer.pick({"eq", "ne", "slt", "sge", "ult", "ugt"}),
                          left.name, right.name));
    return;
  }
  StringRef op = way == 0 ? writer.pick({"divs", "divu", "rems", "remu",
                                         "ceildivs", "ceildivu", "floordivs"})
                 : way == 1
                     ? writer.pick({"shl", "shrs", "shru"})
                     : writer.pick({"add", "sub", "mul", "and", "or", "xor",
                                    "mins", "maxs", "minu", "maxu"});
  writer.define(type, formatv("index.{0} {1}, {2}", op, left.name, right.name));
}

static std::string pickAffine(Writer &writer, unsigned depth) {
  if (depth == 0)
    return writer.pick({"s0", "s1"}).str();
  std::string inner = pickAffine(writer, depth - 1);
  if (writer.choices.chance(35))
    return formatv("({0} {1} {2})", inner, writer.pick({"+", "-"}),
                   pickAffine(writer, writer.choices.below(depth)));
  return formatv("({0} {1} {2})", inner,
                 writer.pick({"+", "*", "mod", "floordiv", "ceildiv"}),
                 writer.pick({"2", "3", "4", "6", "8"}));
}

/// The operands are small, since affine arithmetic must not overflow.
static void computeAffine(Writer &writer) {
  Type type = Type::index();
  auto small = [&] {
    return writer
        .helper(type, convert("arith.index_cast", writer.use({8}), type))
        .name;
  };
  unsigned way = writer.choices.below(5);
  if (way == 0) {
    Values parts{writer.fresh(type), writer.fresh(type)};
    writer.line(
        formatv("{0} = affine.delinearize_index {1} into (3, 4) : index, index",
                namesOf(parts), writer.indexBelow(12)));
    writer.define(type,
                  formatv("affine.linearize_index [{0}] by (3, {1}) : index",
                          namesOf(parts), writer.pick({"4", "5"})));
    return;
  }
  std::string results = pickAffine(writer, 1 + writer.choices.below(3)),
              first = small(), second = small();
  if (way < 3)
    results += ", " + pickAffine(writer, 1);
  writer.define(
      type, formatv("affine.{0} affine_map<()[s0, s1] -> ({1})>()[{2}, {3}]",
                    way < 3 ? writer.pick({"min", "max"}) : "apply", results,
                    first, second));
}

void addScalarStatements(const Writer &writer, std::vector<Statement> &all) {
  all.insert(all.end(), {add, subtract, mixBits, limit, divide, shift, compare,
                         resize, computeWide, castIndex});
  if (writer.floats)
    all.insert(all.end(), {computeFloat, computeFloat, convertFloat});
  if (writer.dialects.math)
    all.insert(all.end(), {applyMath, applyMath});
  if (writer.dialects.index)
    all.insert(all.end(), {computeIndex, computeIndex});
  if (writer.dialects.affine)
    all.insert(all.end(), {computeAffine, computeAffine});
}

} // namespace plumb::gen::program
