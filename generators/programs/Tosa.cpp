// The statements of TOSA.
#include "generators/programs/TensorWriter.h"

namespace plumb::gen::program {

static Value defineTosa(TensorWriter &writer, StringRef op,
                        const Values &operands, const Type &type,
                        const std::string &attributes = "",
                        const std::vector<Shape> &shapes = {},
                        const Values &rest = {}) {
  std::string names = namesOf(operands), types = typesOf(operands);
  for (const Shape &shape : shapes) {
    std::string kind = formatv("!tosa.shape<{0}>", shape.size());
    names +=
        ", " + writer
                   .helper({}, formatv("tosa.const_shape {{values = "
                                       "dense<[{0}]> : tensor<{1}xindex>} "
                                       ": () -> {2}",
                                       spellList(shape), shape.size(), kind))
                   .name;
    types += ", " + kind;
  }
  if (!rest.empty()) {
    names += ", " + namesOf(rest);
    types += ", " + typesOf(rest);
  }
  return writer.define(type, formatv("tosa.{0} {1} {{{2}} : ({3}) -> {4}", op,
                                     names, attributes, types, type.str()));
}

static Value tosaConstant(TensorWriter &writer, const Type &type, int number) {
  return writer.helper(
      type,
      formatv("\"tosa.const\"() <{{values = dense<{0}{1}> : {2}}> : () -> {2}",
              number, type.isFloat ? ".0" : "", type.str()));
}

/// Only an i8 may have another than 0.
static Value zeroPoint(TensorWriter &writer) {
  return tosaConstant(writer, writer.tensorOf({1}),
                      writer.usual.width == 8
                          ? writer.choices.pick(std::array{0, 3, -128, 127})
                          : 0);
}

static Value pickOperand(TensorWriter &writer, Shape shape) {
  for (int &size : shape)
    size = writer.choices.chance(25) ? 1 : size;
  return !llvm::is_contained(shape, dynamic) && writer.choices.chance(35)
             ? tosaConstant(writer, writer.tensorOf(shape),
                            writer.choices.pick(std::array{0, 1, -1, 2}))
             : writer.tensor(writer.tensorOf(shape));
}

static void combineInTosa(TensorWriter &writer) {
  Value first = writer.pickTensor();
  Values pair{first, pickOperand(writer, first.type.shape)};
  writer.choices.shuffle<Value>(pair);
  StringRef op = writer.usual.width == 8
                     ? writer.pick({"bitwise_and", "bitwise_xor", "bitwise_or"})
                     : writer.pick({"add", "sub", "mul", "maximum", "minimum",
                                    "greater", "greater_equal", "equal"});
  if (op == "mul")
    pair.push_back(tosaConstant(
        writer, Type{8}.withShape({1}),
        writer.usual.isFloat ? 0
                             : writer.choices.pick(std::array{0, 0, 1, 3})));
  if (op.starts_with("greater") || op == "equal") {
    pair.insert(pair.begin(), defineTosa(writer, op, pair,
                                         Type{1}.withShape(first.type.shape)));
    op = "select";
  }
  defineTosa(writer, op, pair, first.type);
}

static void mapInTosa(TensorWriter &writer) {
  Value source = writer.pickTensor();
  const Type &type = source.type;
  unsigned way = writer.choices.below(5);
  if (way == 0) {
    defineTosa(writer, "negate", {source, zeroPoint(writer), zeroPoint(writer)},
               type);
  } else if (way == 1) {
    Type other = writer.choices
                     .pick(std::array<Type, 5>{
                         {{8}, {16}, {32}, {32, true}, {16, true}}})
                     .withShape(type.shape);
    Value cast = defineTosa(writer, "cast", {source}, other);
    defineTosa(writer, "cast", {cast}, type);
  } else if (way == 2) {
    defineTosa(writer,
               type.isFloat
                   ? writer.pick({"abs", "ceil", "floor", "exp", "reciprocal"})
                   : writer.pick({"bitwise_not", "identity"}),
               {source}, type);
  } else {
    int least = static_cast<int>(writer.choices.below(7)) - 4;
    defineTosa(writer, "clamp", {source}, type,
               formatv("min_val = {0}{2} : {3}, max_val = {1}{2} : {3}", least,
                       least + static_cast<int>(writer.choices.below(5)),
                       type.isFloat ? ".0" : "", type.element().str()));
  }
}

static void rescale(TensorWriter &writer) {
  if (writer.usual.isFloat)
    return mapInTosa(writer);
  Value source = writer.pickTensor(1),
        multiplier = tosaConstant(
            writer, Type{32}.withShape({1}),
            writer.choices.pick(std::array{1 << 30, 1518500250, INT32_MAX})),
        shift = tosaConstant(writer, Type{8}.withShape({1}),
                             29 + static_cast<int>(writer.choices.below(6)));
  defineTosa(
      writer, "rescale",
      {source, multiplier, shift, zeroPoint(writer), zeroPoint(writer)},
      source.type,
      formatv("scale32 = true, per_channel = false, input_unsigned = "
              "false, output_unsigned = false, rounding_mode = {0}{1}{0}",
              writer.dialects.recentFlags ? "" : "\"",
              writer.pick({"SINGLE_ROUND", "DOUBLE_ROUND"})));
}

static void workAlongAxis(TensorWriter &writer) {
  Value source = writer.pickTensor(1);
  Shape shape = source.type.shape;
  unsigned axis = writer.choices.below(shape.size());
  StringRef op = writer.pick({"reverse", "reduce_max", "reduce_min",
                              "reduce_sum", "argmax", "concat"});
  Values operands{source};
  Type type = source.type;
  if (op == "concat" && shape[axis] != dynamic) {
    shape[axis] = writer.pickFixedSize();
    operands.push_back(writer.tensor(writer.tensorOf(shape)));
    type.shape[axis] += shape[axis];
  } else if (op == "argmax") {
    shape.erase(shape.begin() + axis);
    type = Type{32}.withShape(shape);
  } else if (op.starts_with("reduce")) {
    type.shape[axis] = 1;
  }
  defineTosa(writer, op, operands, type, formatv("axis = {0} : i32", axis));
}

static void transposeInTosa(TensorWriter &writer) {
  Value source = writer.pickTensor(2);
  Shape order = writer.pickOrder(source.type.shape.size());
  defineTosa(writer, "transpose", {source},
             writer.tensorOf(permuted(source.type.shape, order)),
             formatv("perms = array<i32: {0}>", spellList(order)));
}

static void layOutInTosa(TensorWriter &writer) {
  Choices &choices = writer.choices;
  Value source = writer.pickTensor(1, 4, /*isFixed=*/true);
  Shape shape = source.type.shape, list;
  StringRef op = writer.pick({"slice", "pad", "tile", "reshape"});
  for (int &size : shape)
    if (op == "slice") {
      size -= list.emplace_back(choices.below(size));
      size = 1 + static_cast<int>(choices.below(size));
    } else if (op == "pad") {
      size += list.emplace_back(choices.below(2));
      size += list.emplace_back(choices.below(3));
    } else if (op == "tile") {
      size *= list.emplace_back(1 + choices.chance(40));
    }
  if (op == "reshape") {
    choices.shuffle<int>(shape);
    if (shape.size() > 1 && choices.chance(60)) {
      shape[0] *= shape.back();
      shape.pop_back();
    } else if (shape.size() < 4) {
      shape.insert(shape.begin() + choices.below(shape.size() + 1), 1);
    }
    list = shape;
  }
  defineTosa(writer, op, {source}, writer.tensorOf(shape), "",
             op == "slice" ? std::vector{list, shape}
                           : std::vector<Shape>{list},
             op == "pad" ? Values{tosaConstant(writer, writer.tensorOf({1}),
                                               choices.chance(40))}
                         : Values());
}

/// The sums of i8 are i32.
static Type sumsOf(TensorWriter &writer, Shape shape) {
  return Type{32, writer.usual.isFloat}.withShape(std::move(shape));
}

static void multiplyInTosa(TensorWriter &writer) {
  Value left = writer.pickTensor(3, 3);
  Shape shape = left.type.shape, other{shape[0], shape[2], writer.pickSize()};
  shape[2] = other[2];
  defineTosa(writer, "matmul",
             {left, writer.tensor(writer.tensorOf(other)), zeroPoint(writer),
              zeroPoint(writer)},
             sumsOf(writer, shape));
}

static void slideWindowInTosa(TensorWriter &writer) {
  Choices &choices = writer.choices;
  if (writer.usual == Type{32})
    return workAlongAxis(writer);
  Value image = writer.pickTensor(4, 4, /*isFixed=*/true);
  StringRef op =
      writer.pick({"conv2d", "depthwise_conv2d", "max_pool2d", "avg_pool2d"});
  bool isPool = op.ends_with("pool2d");
  Shape shape = image.type.shape, kernel, pads, strides, dilations;
  for (int &size : llvm::MutableArrayRef(shape).slice(1, 2)) {
    int taps = kernel.emplace_back(1 + choices.below(std::min(size, 3))),
        dilation = dilations.emplace_back(
            1 + (!isPool && 2 * taps <= size && choices.chance(30))),
        room = size - ((taps - 1) * dilation) - 1;
    room += pads.emplace_back(choices.below(taps));
    room += pads.emplace_back(choices.below(taps));
    size = (room /
            strides.emplace_back(1 + (room % 2 == 0 && choices.chance(40)))) +
           1;
  }
  Type sums = sumsOf(writer, {});
  std::string attributes = formatv(
      "pad = array<i64: {0}>, stride = array<i64: {1}>, {2} = array<i64: {3}>",
      spellList(pads), spellList(strides), isPool ? "kernel" : "dilation",
      spellList(isPool ? kernel : dilations));
  Values operands{image};
  if (!isPool) {
    int channels = shape[3], count = 1 + static_cast<int>(choices.below(2));
    shape[3] = op == "conv2d" ? count : channels * count;
    operands.push_back(writer.tensor(writer.tensorOf(
        op == "conv2d" ? Shape{count, kernel[0], kernel[1], channels}
                       : Shape{kernel[0], kernel[1], channels, count})));
    operands.push_back(
        writer.tensor(sums.withShape({choices.chance(25) ? 1 : shape[3]})));
  }
  if (op != "max_pool2d") {
    operands.insert(operands.end(), {zeroPoint(writer), zeroPoint(writer)});
    attributes += ", acc_type = " + sums.element().str();
  }
  defineTosa(writer, op, operands,
             isPool ? writer.tensorOf(shape) : sums.withShape(shape),
             attributes);
}

void addTosaStatements(std::vector<TensorStatement> &all) {
  all.insert(all.end(), {combineInTosa, combineInTosa, mapInTosa, mapInTosa,
                         rescale, workAlongAxis, workAlongAxis, transposeInTosa,
                         layOutInTosa, layOutInTosa, multiplyInTosa,
                         slideWindowInTosa, slideWindowInTosa});
}

} // namespace plumb::gen::program
