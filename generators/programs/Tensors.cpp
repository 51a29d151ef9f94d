// The statements of the tensor dialect, and loops and transfers on tensors.
#include "generators/programs/TensorWriter.h"

namespace plumb::gen::program {

namespace {
struct TensorSlice {
  /// As in "[0] [2] [1]".
  std::string text;
  Type type;
};
} // namespace

static TensorSlice pickSlice(TensorWriter &writer, const Type &whole) {
  Choices &choices = writer.choices;
  std::array<std::vector<std::string>, 3> parts;
  Shape shape;
  bool dropsUnits = choices.chance(30);
  for (int size : whole.shape) {
    int offset = 0, stride = 1;
    if (size > 0 && choices.chance(70)) {
      offset = static_cast<int>(choices.below(size));
      stride += choices.chance(25);
      size = 1 + static_cast<int>(
                     choices.below((size - offset + stride - 1) / stride));
    }
    // The verifier allows no constant offset into an empty dimension.
    parts[0].push_back(size == 0 || (offset != 0 && choices.chance(20))
                           ? writer.indexBelow(offset + 1)
                           : std::to_string(offset));
    parts[1].push_back(size == dynamic ? writer.dynamicSize
                                       : std::to_string(size));
    parts[2].push_back(std::to_string(stride));
    if (size != 1 || !dropsUnits)
      shape.push_back(size);
  }
  return {formatv("[{0}] [{1}] [{2}]", llvm::join(parts[0], ", "),
                  llvm::join(parts[1], ", "), llvm::join(parts[2], ", ")),
          whole.withShape(shape)};
}

static void extractSlice(TensorWriter &writer) {
  Value whole = writer.pickTensor(1);
  TensorSlice slice = pickSlice(writer, whole.type);
  writer.define(slice.type,
                formatv("tensor.extract_slice {0}{1} : {2} to {3}", whole.name,
                        slice.text, whole.type.str(), slice.type.str()));
}

static std::string insertion(TensorWriter &writer, const Value &whole) {
  TensorSlice slice = pickSlice(writer, whole.type);
  return formatv("tensor.insert_slice {0} into {1}{2} : {3} into {4}",
                 writer.tensor(slice.type).name, whole.name, slice.text,
                 slice.type.str(), whole.type.str());
}

static void insertSlice(TensorWriter &writer) {
  Value whole = writer.pickTensor(1);
  writer.define(whole.type, insertion(writer, whole));
}

static void padTensor(TensorWriter &writer) {
  Value source = writer.pickTensor(1), padding = writer.boundary(writer.usual);
  Shape low, high, shape;
  Values indices;
  for (int size : source.type.shape) {
    for (Shape *side : {&low, &high})
      side->push_back(
          size == dynamic ? 0 : writer.choices.pick(std::array{0, 0, 1, 2}));
    shape.push_back(size + low.back() + high.back());
    indices.push_back(writer.fresh(Type::index()));
  }
  Type type = writer.tensorOf(shape);
  writer.define(type, formatv("tensor.pad {0} low[{1}] high[{2}] {{ ^bb0({3}): "
                              "tensor.yield {4} } : {5} to {6}",
                              source.name, spellList(low), spellList(high),
                              declare(indices), typed({padding}),
                              source.type.str(), type.str()));
}

static void concatenateTensors(TensorWriter &writer) {
  Value head = writer.pickTensor(1);
  Shape shape = head.type.shape;
  unsigned dimension = writer.choices.below(shape.size());
  if (shape[dimension] == dynamic)
    return padTensor(writer);
  shape[dimension] = std::max(writer.pickSize(), 0);
  Value tail = writer.tensor(writer.tensorOf(shape));
  shape[dimension] += head.type.shape[dimension];
  writer.define(writer.tensorOf(shape),
                formatv("tensor.concat dim({0}) {1} : ({2}) -> {3}", dimension,
                        namesOf({head, tail}), typesOf({head, tail}),
                        writer.tensorOf(shape).str()));
}

/// For a tensor of this rank, in which a dimension and the next are one group.
static std::string spellGroups(size_t rank, size_t first) {
  std::string text;
  for (size_t dimension : llvm::seq(rank))
    text += formatv(dimension == first + 1 ? ", {0}" : "], [{0}", dimension);
  return "[" + text.substr(3) + "]]";
}

static void collapseTensor(TensorWriter &writer) {
  Value source = writer.pickTensor(2);
  Shape shape = source.type.shape;
  unsigned first = writer.choices.below(shape.size() - 1);
  int size = shape[first] * shape[first + 1];
  if (std::min(shape[first], shape[first + 1]) == dynamic && size != dynamic)
    return extractSlice(writer);
  shape.erase(shape.begin() + first);
  shape[first] = size;
  writer.define(writer.tensorOf(shape),
                formatv("tensor.collapse_shape {0} {1} : {2} into {3}",
                        source.name, spellGroups(shape.size() + 1, first),
                        source.type.str(), writer.tensorOf(shape).str()));
}

static void expandTensor(TensorWriter &writer) {
  Value source = writer.pickTensor(1, 3);
  Shape shape = source.type.shape;
  unsigned first = writer.choices.below(shape.size());
  int factor = writer.choices.pick(std::array{2, 3, 2, 1});
  factor = shape[first] % factor == 0 ? factor : 1;
  shape[first] /= factor;
  shape.insert(shape.begin() + first + writer.choices.below(2), factor);
  auto sizes = llvm::map_to_vector(shape, [&](int size) {
    return size == dynamic ? writer.dynamicSize : std::to_string(size);
  });
  writer.define(
      writer.tensorOf(shape),
      formatv("tensor.expand_shape {0} {1} output_shape [{2}] : {3} into {4}",
              source.name, spellGroups(shape.size(), first),
              llvm::join(sizes, ", "), source.type.str(),
              writer.tensorOf(shape).str()));
}

static std::string pickPlace(TensorWriter &writer, const Value &tensor) {
  auto indices = llvm::map_to_vector(
      tensor.type.shape, [&](int size) { return writer.indexBelow(size); });
  return formatv("{0}[{1}]", tensor.name, llvm::join(indices, ", "));
}

static void moveElement(TensorWriter &writer) {
  Value from = writer.pickTensor(0, 4, /*isFixed=*/true),
        to = writer.pickTensor(0, 4, /*isFixed=*/true),
        element = writer.helper(
            writer.usual, formatv("tensor.extract {0} : {1}",
                                  pickPlace(writer, from), from.type.str()));
  writer.define(to.type,
                formatv("tensor.insert {0} into {1} : {2}", element.name,
                        pickPlace(writer, to), to.type.str()));
}

static void computeElementwise(TensorWriter &writer) {
  Value left = writer.pickTensor(), right = writer.tensor(left.type);
  writer.define(left.type, binary(writer.pickCombiner(), left, right));
}

static void moveVector(TensorWriter &writer) {
  if (!writer.dialects.vector)
    return moveElement(writer);
  Value from = writer.pickTensor(1, 4, /*isFixed=*/true),
        to = writer.pickTensor(1, 4, /*isFixed=*/true);
  Type type{writer.usual.width, writer.usual.isFloat, Type::Form::Vector,
            static_cast<unsigned>(writer.pickFixedSize())};
  auto perhapsMask = [&] {
    return writer.choices.chance(40) ? ", " + pickMask(writer, type.size) : "";
  };
  std::string place = pickPlace(writer, from), mask = perhapsMask();
  Value lanes =
      writer.helper(type, formatv("vector.transfer_read {0}, {1}{2} : {3}, {4}",
                                  place, writer.boundary(writer.usual).name,
                                  mask, from.type.str(), type.str()));
  place = pickPlace(writer, to);
  writer.define(to.type, formatv("vector.transfer_write {0}, {1}{2} : {3}, {4}",
                                 lanes.name, place, perhapsMask(), type.str(),
                                 to.type.str()));
}

/// A loop or a condition that writes into a tensor.
static void updateInRegion(TensorWriter &writer) {
  Value start = writer.pickTensor(1), result = writer.fresh(start.type),
        carried = start;
  bool isLoop = writer.choices.chance(60);
  std::string lower = writer.indexConstant(0), upper = writer.indexBelow(4),
              step = writer.indexConstant(1);
  if (isLoop) {
    carried = writer.fresh(start.type);
    writer.line(formatv("{0} = scf.for {1} = {2} to {3} step {4} iter_args({5} "
                        "= {6}) -> {7} {{",
                        result.name, writer.fresh({}).name, lower, upper, step,
                        carried.name, start.name, start.type.str()));
  } else {
    Value test = writer.helper(
        {1}, formatv("arith.cmpi ult, {0}, {1} : index", step, upper));
    writer.line(formatv("{0} = scf.if {1} -> {2} {{", result.name, test.name,
                        start.type.str()));
  }
  size_t outer = writer.scope.size();
  writer.scope.push_back(carried);
  ++writer.depth;
  if (writer.choices.chance(50))
    extractSlice(writer);
  writer.line("scf.yield " +
              typed({writer.helper(start.type, insertion(writer, carried))}));
  --writer.depth;
  writer.scope.resize(outer);
  writer.line(isLoop ? "}" : "} else { scf.yield " + typed({start}) + " }");
  writer.scope.push_back(result);
}

void addTensorStatements(std::vector<TensorStatement> &all) {
  all.insert(all.end(),
             {extractSlice, extractSlice, insertSlice, padTensor,
              concatenateTensors, collapseTensor, expandTensor, moveElement,
              computeElementwise, moveVector, updateInRegion});
}

} // namespace plumb::gen::program
