// The statements of linalg, on tensors.
#include "generators/programs/TensorWriter.h"

namespace plumb::gen::program {

namespace {
/// How an operand of `linalg.generic` lies along the loops.
struct Indexing {
  void add(std::string expression, int size) {
    expressions.push_back(std::move(expression));
    shape.push_back(size);
  }
  void addLoop(const Shape &extents, int loop) {
    add(formatv("d{0}", loop), extents[loop]);
  }
  std::string str(size_t loops) const {
    auto names = llvm::map_to_vector(llvm::seq(loops), [](size_t loop) {
      return "d" + std::to_string(loop);
    });
    return formatv("affine_map<({0}) -> ({1})>", llvm::join(names, ", "),
                   llvm::join(expressions, ", "));
  }

  std::vector<std::string> expressions;
  Shape shape;
};
} // namespace

/// Broadcasts, windows, strides, repetitions and reversals.
static Indexing pickIndexing(TensorWriter &writer, const Shape &extents) {
  Choices &choices = writer.choices;
  Indexing indexing;
  for (int loop : writer.pickOrder(extents.size())) {
    int size = extents[loop],
        other = static_cast<int>(choices.below(extents.size()));
    unsigned way = size > 0 && extents[other] > 0 ? choices.below(20) : 0;
    if (way < 10)
      indexing.addLoop(extents, loop);
    else if (way == 10)
      indexing.add(formatv("d{0} + d{1}", loop, other),
                   size + extents[other] - 1);
    else if (way == 11)
      indexing.add(formatv("d{0} * 2", loop), (2 * size) - 1);
    else if (way == 12)
      indexing.add(formatv("d{0} floordiv 2", loop), (size + 1) / 2);
    else if (way == 13)
      indexing.add(formatv("d{0} mod 3", loop), 3);
    else if (way == 14)
      indexing.add(formatv("{0} - d{1}", size - 1, loop), size);
    else if (way == 15)
      indexing.add(formatv("d{0} + 1", loop), size + 1);
    else if (way == 16)
      indexing.add("0", writer.pickFixedSize());
    else if (way == 17)
      indexing.addLoop(extents, other);
  }
  return indexing;
}

static void writeGeneric(TensorWriter &writer) {
  Choices &choices = writer.choices;
  Values inputs{writer.pickTensor(0, 3)};
  Shape extents = inputs[0].type.shape;
  std::vector<Indexing> maps(1);
  for (int loop : llvm::seq<int>(std::ssize(extents)))
    maps[0].addLoop(extents, loop);
  size_t mayReduce = choices.chance(40) ? extents.size() : 0;
  if (extents.size() < 3 && choices.chance(35))
    extents.push_back(writer.pickSize());
  for (unsigned count = choices.below(3); count > 0; --count) {
    maps.push_back(pickIndexing(writer, extents));
    inputs.push_back(writer.tensor(writer.tensorOf(maps.back().shape)));
  }
  std::vector<StringRef> iterators(extents.size(), "\"parallel\"");
  Indexing &output = maps.emplace_back();
  Shape order = writer.pickOrder(extents.size());
  if (choices.chance(60))
    llvm::sort(order);
  for (int loop : order)
    if (std::cmp_less(loop, mayReduce) && choices.chance(60))
      iterators[loop] = "\"reduction\"";
    else
      output.addLoop(extents, loop);
  bool accumulates = output.shape.size() < extents.size() || choices.chance(15);
  Value init = writer.destination(writer.tensorOf(output.shape), accumulates),
        result = writer.fresh(init.type), old = writer.fresh(writer.usual);

  auto spelled = llvm::map_to_vector(
      maps, [&](const Indexing &map) { return map.str(extents.size()); });
  writer.line(formatv("{0} = linalg.generic {{indexing_maps = [{1}], "
                      "iterator_types = [{2}]} ins({3}) outs({4}) {{",
                      result.name, llvm::join(spelled, ", "),
                      llvm::join(iterators, ", "), typed(inputs),
                      typed({init})));
  Values elements(inputs.size());
  std::ranges::generate(elements, [&] { return writer.fresh(writer.usual); });
  writer.line("^bb0(" + declare(elements) + ", " + declare({old}) + "):");
  ++writer.depth;
  if (elements.size() > 1 && choices.chance(25))
    elements.erase(elements.begin());
  if (!extents.empty() && choices.chance(15)) {
    Value index =
        writer.helper(Type::index(), formatv("linalg.index {0} : index",
                                             choices.below(extents.size())));
    Type integer{writer.usual.width};
    index = writer.helper(integer, convert("arith.index_cast", index, integer));
    elements.push_back(
        writer.usual.isFloat
            ? writer.helper(writer.usual,
                            convert("arith.sitofp", index, writer.usual))
            : index);
  }
  Value value = writer.compute(elements);
  if (accumulates)
    value =
        writer.helper(writer.usual, binary(writer.pickCombiner(), old, value));
  writer.line("linalg.yield " + typed({value}));
  --writer.depth;
  writer.line("} -> " + init.type.str());
  writer.scope.push_back(result);
}

static void defineNamed(TensorWriter &writer, const std::string &op,
                        const Values &inputs, const Type &type,
                        bool accumulates = true) {
  writer.define(type, formatv("linalg.{0} ins({1}) outs({2}) -> {3}", op,
                              typed(inputs),
                              typed({writer.destination(type, accumulates)}),
                              type.str()));
}

static void multiplyMatrices(TensorWriter &writer) {
  Value left = writer.pickTensor(1, 3);
  Shape shape = left.type.shape, other{shape.back()};
  std::string op = shape.size() == 1 ? "vecmat" : "matmul";
  if (shape.size() == 3) {
    op = "batch_matmul";
    other.insert(other.begin(), shape.front());
  }
  shape.back() = other.emplace_back(writer.pickSize());
  if (op == "matmul" && writer.choices.chance(25)) {
    op += " indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, "
          "j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]";
    std::swap(other[0], other[1]);
  }
  Type type = writer.tensorOf(shape);
  if (type.width == 8 && writer.choices.chance(70)) {
    type.width = 32;
    if (op == "matmul" && writer.choices.chance(50))
      op += " {cast = #linalg.type_fn<cast_unsigned>}";
  }
  defineNamed(writer, op, {left, writer.tensor(writer.tensorOf(other))}, type);
}

/// A convolution or a pooling, in one or two dimensions.
static void slideWindow(TensorWriter &writer) {
  Choices &choices = writer.choices;
  unsigned rank = 1 + choices.below(2), way = choices.below(4);
  int channels = writer.pickSize();
  Shape input{writer.pickSize()}, output = input, window, strides, dilations;
  while (window.size() < rank) {
    int size = 1 + static_cast<int>(choices.below(3));
    window.push_back(1 + static_cast<int>(choices.below(2)));
    strides.push_back(1 + choices.chance(30));
    dilations.push_back(1 + choices.chance(30));
    output.push_back(size);
    input.push_back(((size - 1) * strides.back()) +
                    ((window.back() - 1) * dilations.back()) + 1);
  }
  input.push_back(channels);
  output.push_back(way == 0 ? writer.pickSize() : channels);
  if (way < 2)
    window.push_back(channels);
  if (way == 0)
    window.push_back(output.back());
  std::string axes = rank == 1 ? "w" : "hw",
              op = "pooling_n" + axes + (way == 2 ? "c_max" : "c_sum");
  if (way < 2)
    op = formatv(way == 0 ? "conv_{0}d_n{1}c_{1}cf"
                          : "depthwise_conv_{0}d_n{1}c_{1}c",
                 rank, axes);
  Value image = writer.tensor(writer.tensorOf(input));
  defineNamed(writer,
              formatv("{0} {{strides = dense<[{1}]> : tensor<{3}xi64>, "
                      "dilations = dense<[{2}]> : tensor<{3}xi64>}",
                      op, spellList(strides), spellList(dilations), rank),
              {image, writer.tensor(writer.tensorOf(window))},
              writer.tensorOf(output));
}

static void combineElements(TensorWriter &writer) {
  Value left = writer.pickTensor();
  defineNamed(writer,
              writer
                  .pick({"add", "sub", "mul", "max", "min",
                         "elementwise kind=#linalg.elementwise_kind<sub>"})
                  .str(),
              {left, writer.tensor(left.type)}, left.type,
              /*accumulates=*/false);
}

static void rearrange(TensorWriter &writer) {
  Value source = writer.pickTensor(1, 3);
  Shape shape = source.type.shape, list = writer.pickOrder(shape.size());
  bool transposes = writer.choices.chance(60);
  if (transposes) {
    shape = permuted(shape, list);
  } else {
    list = {static_cast<int>(writer.choices.below(shape.size() + 1))};
    shape.insert(shape.begin() + list[0], writer.pickSize());
  }
  Value init = writer.destination(writer.tensorOf(shape), /*isRead=*/false);
  writer.define(
      init.type,
      formatv(transposes
                  ? "linalg.transpose ins({0}) outs({1}) permutation = [{2}]"
                  : "linalg.broadcast ins({0}) outs({1}) dimensions = [{2}]",
              typed({source}), typed({init}), spellList(list)));
}

static void reduceTensor(TensorWriter &writer) {
  Value source = writer.pickTensor(1);
  Shape shape = source.type.shape;
  unsigned dimension = writer.choices.below(shape.size());
  shape.erase(shape.begin() + dimension);
  Value init = writer.destination(writer.tensorOf(shape), /*isRead=*/true);
  writer.define(
      init.type,
      formatv(
          "linalg.reduce {{ arith.{0} } ins({1}) outs({2}) dimensions = [{3}]",
          writer.pickCombiner(), typed({source}), typed({init}), dimension));
}

/// Packs a tensor, perhaps works on that, and perhaps unpacks it.
static void packTensor(TensorWriter &writer) {
  Choices &choices = writer.choices;
  Value source = writer.pickTensor(1, 2, /*isFixed=*/true);
  Shape shape = source.type.shape, outer = writer.pickOrder(shape.size()),
        inner = writer.pickOrder(shape.size()), tiles;
  inner.resize(1 + choices.below(inner.size()));
  std::string padding;
  for (int dimension : inner) {
    int tile = tiles.emplace_back(1 + choices.below(4));
    if (shape[dimension] % tile != 0)
      padding =
          " padding_value(" + typed({writer.boundary(writer.usual)}) + ")";
    shape[dimension] = (shape[dimension] + tile - 1) / tile;
  }
  shape = permuted(shape, outer);
  llvm::append_range(shape, tiles);
  std::string layout = formatv(
      "outer_dims_perm = [{0}] inner_dims_pos = [{1}] inner_tiles = [{2}]",
      spellList(outer), spellList(inner), spellList(tiles));
  Type type = writer.tensorOf(shape);
  writer.define(type, formatv("linalg.pack {0}{1} {2} into {3} : {4} -> {5}",
                              source.name, padding, layout,
                              writer.destination(type, /*isRead=*/false).name,
                              source.type.str(), type.str()));
  if (choices.chance(30))
    combineElements(writer);
  if (choices.chance(50))
    return;
  Value packed = writer.tensor(type);
  writer.define(source.type,
                formatv("linalg.unpack {0} {1} into {2} : {3} -> {4}",
                        packed.name, layout,
                        writer.destination(source.type, /*isRead=*/false).name,
                        type.str(), source.type.str()));
}

void addLinalgStatements(std::vector<TensorStatement> &all) {
  all.insert(all.end(), 6, writeGeneric);
  all.insert(all.end(),
             {multiplyMatrices, multiplyMatrices, slideWindow, combineElements,
              rearrange, rearrange, reduceTensor, packTensor});
}

} // namespace plumb::gen::program
