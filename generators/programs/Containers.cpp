// The statements on vectors and memrefs. Each keeps its indices in bounds.
#include "generators/programs/Writer.h"
#include "llvm/ADT/Sequence.h"

namespace plumb::gen::program {
using Form = Type::Form;

static Type pickContainer(Writer &writer, Form form) {
  for (const Value &value : llvm::reverse(writer.scope))
    if (value.type.form == form && value.type.width % 8 == 0 &&
        writer.choices.chance(70))
      return value.type;
  Type element =
      writer.pickNumberType(writer.floats && writer.choices.chance(25));
  // LLVM packs a vector of parts of bytes, and a memref does not.
  return {element.width % 8 == 0 ? element.width : 8, element.isFloat, form,
          2 + writer.choices.below(3)};
}

static StringRef pickKind(Writer &writer, const Type &type) {
  return type.isFloat
             ? writer.pick({"add", "mul", "maximumf"})
             : writer.pick({"add", "mul", "xor", "and", "minsi", "maxui"});
}

std::string pickMask(Writer &writer, unsigned size) {
  Type type{1, false, Form::Vector, size};
  if (writer.choices.chance(30))
    return writer
        .helper(type, formatv("vector.constant_mask [{0}] : {1}",
                              writer.choices.below(size + 1), type.str()))
        .name;
  return writer
      .helper(type, formatv("vector.create_mask {0} : {1}",
                            writer.indexBelow(size + 2), type.str()))
      .name;
}

static void reduceMasked(Writer &writer) {
  Type type = pickContainer(writer, Form::Vector), element = type.element();
  std::string vector = writer.use(type).name, start = writer.use(element).name,
              mask = pickMask(writer, type.size);
  writer.define(element,
                formatv("vector.mask {0} {{ vector.reduction <{1}>, {2}, {3} : "
                        "{4} into {5} } : {6} -> {5}",
                        mask, type.isFloat ? "add" : pickKind(writer, type),
                        vector, start, type.str(), element.str(),
                        type.of(1).str()));
}

/// Makes a matrix of two rows, works on that, and takes a row of the result.
static void computeMatrix(Writer &writer) {
  Type row = pickContainer(writer, Form::Vector),
       pair{row.width, row.isFloat, Form::Vector, 2};
  std::string element = row.element().str(),
              wide = formatv("vector<2x{0}x{1}>", row.size, element),
              tall = formatv("vector<{0}x2x{1}>", row.size, element);
  auto helper = [&](const std::string &op) {
    return writer.helper({}, op).name;
  };
  std::string first = writer.use(row).name,
              second = writer.use(row, first).name, matrix;
  if (writer.choices.chance(30)) {
    matrix =
        helper(formatv("vector.outerproduct {0}, {1} : {2}, {3}",
                       writer.use(pair).name, first, pair.str(), row.str()));
  } else {
    matrix = helper(
        formatv("vector.broadcast {0} : {1} to {2}", first, row.str(), wide));
    matrix =
        helper(formatv("vector.insert {0}, {1} [{2}] : {3} into {4}", second,
                       matrix, writer.choices.below(2), row.str(), wide));
  }
  unsigned way = writer.choices.below(5),
           column = writer.choices.below(row.size);
  if (way == 0) {
    writer.define(
        pair, formatv("vector.multi_reduction <{0}>, {1}, {2} [1] : {3} to {4}",
                      pickKind(writer, row), matrix, writer.use(pair).name,
                      wide, pair.str()));
  } else if (way == 1) {
    writer.define(
        pair, formatv("vector.contract {{indexing_maps = [affine_map<(i, j) -> "
                      "(i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) "
                      "-> (i)>], iterator_types = [\"parallel\", "
                      "\"reduction\"]} {0}, {1}, {2} : {3}, {4} into {5}",
                      matrix, second, writer.use(pair).name, wide, row.str(),
                      pair.str()));
  } else if (way == 2) {
    std::string slice = helper(
        formatv("vector.extract_strided_slice {0} {{offsets = [0, {1}], sizes "
                "= [2, 1], strides = [1, 1]} : {2} to vector<2x1x{3}>",
                matrix, column, wide, element));
    writer.define(pair,
                  formatv("vector.shape_cast {0} : vector<2x1x{1}> to {2}",
                          slice, element, pair.str()));
  } else {
    matrix =
        helper(formatv(way == 3 ? "vector.transpose {0}, [1, 0] : {1} to {2}"
                                : "vector.shape_cast {0} : {1} to {2}",
                       matrix, wide, tall));
    writer.define(pair, formatv("vector.extract {0}[{1}] : {2} from {3}",
                                matrix, column, pair.str(), tall));
  }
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
  } else if (way == 3) {
    writer.define(element, formatv("vector.reduction <{0}>, {1} : {2} into {3}",
                                   pickKind(writer, type), vector.name,
                                   type.str(), element.str()));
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

/// A transfer may reach past the end, and a mask has to keep the others from
/// that.
static void transferMasked(Writer &writer) {
  Type type = pickContainer(writer, Form::MemRef),
       vector{type.width, type.isFloat, Form::Vector, type.size};
  bool isTransfer = writer.choices.chance(60);
  std::string memref = writer.use(type).name, lanes = writer.use(vector).name,
              mask = pickMask(writer, type.size),
              place = formatv("{0}[{1}]", memref,
                              isTransfer ? writer.indexBelow(type.size)
                                         : writer.indexConstant(0)),
              types =
                  type.str() + ", " + vector.of(1).str() + ", " + vector.str(),
              perhapsMask = writer.choices.chance(50) ? ", " + mask : "";
  if (bool writes = writer.choices.chance(50); writes && isTransfer)
    writer.line(formatv("vector.transfer_write {0}, {1}{2} : {3}, {4}", lanes,
                        place, perhapsMask, vector.str(), type.str()));
  else if (writes)
    writer.line(formatv("vector.maskedstore {0}, {1}, {2} : {3}", place, mask,
                        lanes, types));
  else if (isTransfer)
    writer.define(vector, formatv("vector.transfer_read {0}, {1}{2} : {3}, {4}",
                                  place, writer.use(type.element()).name,
                                  perhapsMask, type.str(), vector.str()));
  else
    writer.define(vector,
                  formatv("vector.maskedload {0}, {1}, {2} : {3} into {4}",
                          place, mask, lanes, types, vector.str()));
}

static void accessView(Writer &writer) {
  Type type = pickContainer(writer, Form::MemRef), element = type.element();
  std::string memref = writer.use(type).name, spelled, index;
  if (unsigned way = writer.choices.below(3); way == 0) {
    spelled = formatv("memref<1x{0}x{1}>", type.size, element.str());
    memref = writer
                 .helper({}, formatv("memref.expand_shape {0} [[0, 1]] "
                                     "output_shape [1, {1}] : {2} into {3}",
                                     memref, type.size, type.str(), spelled))
                 .name;
    index = writer.indexConstant(0) + ", ";
    index += writer.indexBelow(type.size);
  } else {
    std::string offset = writer.indexBelow(2);
    spelled = formatv("memref<{0}x{1}, strided<[1], offset: ?>>", type.size - 1,
                      element.str());
    memref =
        writer
            .helper(
                {},
                formatv(way == 1
                            ? "memref.subview {0}[{1}] [{2}] [1] : {3} to {4}"
                            : "memref.reinterpret_cast {0} to offset: [{1}], "
                              "sizes: [{2}], strides: [1] : {3} to {4}",
                        memref, offset, type.size - 1, type.str(), spelled))
            .name;
    index = writer.indexBelow(type.size - 1);
  }
  if (writer.choices.chance(50))
    writer.line(formatv("memref.store {0}, {1}[{2}] : {3}",
                        writer.use(element).name, memref, index, spelled));
  else
    writer.define(
        element, formatv("memref.load {0}[{1}] : {2}", memref, index, spelled));
}

static void updateAtomically(Writer &writer) {
  Type type = pickContainer(writer, Form::MemRef), element = type.element();
  std::string memref = writer.use(type).name, value = writer.use(element).name,
              index = writer.indexBelow(type.size);
  writer.define(
      element,
      formatv("memref.atomic_rmw {0} {1}, {2}[{3}] : ({4}, {5}) -> {4}",
              type.isFloat ? writer.pick({"addf", "assign"})
                           : writer.pick({"addi", "maxs", "minu", "ori", "andi",
                                          "assign"}),
              value, memref, index, element.str(), type.str()));
}

/// The variable is never read, so that one call does not depend on another.
static void accessGlobal(Writer &writer) {
  writer.globals = "memref.global \"private\" constant @table : memref<4xi32> "
                   "= dense<[3, -1, 0, 70000]>\n"
                   "memref.global @variable : memref<i32> = dense<5>\n";
  std::string table =
      writer.helper({}, "memref.get_global @table : memref<4xi32>").name;
  Value entry =
      writer.define({}, formatv("memref.load {0}[{1}] : memref<4xi32>", table,
                                writer.indexBelow(4)));
  if (writer.choices.chance(50))
    writer.line(formatv(
        "memref.store {0}, {1}[] : memref<i32>", entry.name,
        writer.helper({}, "memref.get_global @variable : memref<i32>").name));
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

void addContainerStatements(const Writer &writer, std::vector<Statement> &all) {
  if (writer.dialects.vector)
    all.insert(all.end(), {moveLanes, moveLanes, computeMatrix, reduceMasked});
  if (writer.dialects.memref)
    all.insert(all.end(), {accessMemory, accessMemory, accessView,
                           copyThroughHeap, updateAtomically, accessGlobal});
  if (writer.dialects.vector && writer.dialects.memref)
    all.push_back(transferMasked);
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
                      {}, binary("addi", withConstant(writer, "muli", *sum, 31),
                                 part))
                : part;
    }
    return *sum;
  }
  if (type.isIndex)
    return observe(
        writer, writer.helper({64}, convert("arith.index_cast", value, {64})));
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
      {}, convert("arith.trunci",
                  withConstant(writer, "remui", value, 2147483629), {}));
}

} // namespace plumb::gen::program
