#include "generators/programs/TensorWriter.h"

#include "generators/programs/Programs.h"

#include <numeric>

namespace plumb::gen {
namespace program {

std::string spellList(const Shape &numbers) {
  return formatv("{0}", llvm::iterator_range(numbers));
}

int TensorWriter::pickFixedSize() {
  int size = pickSize();
  return size > 0 ? size : 3;
}

Shape TensorWriter::pickShape(unsigned rank) {
  Shape shape(rank);
  std::ranges::generate(shape, [&] { return pickSize(); });
  return shape;
}

Shape TensorWriter::pickOrder(size_t rank) {
  Shape order(rank);
  std::iota(order.begin(), order.end(), 0);
  choices.shuffle<int>(order);
  return order;
}

Value TensorWriter::pickTensor(unsigned leastRank, unsigned mostRank,
                               bool isFixed) {
  auto isOpen = [&](int size) { return isFixed && size <= 0; };
  for (const Value &value : llvm::reverse(scope))
    if (const Shape &shape = value.type.shape;
        value.type == tensorOf(shape) && shape.size() >= leastRank &&
        shape.size() <= mostRank && llvm::none_of(shape, isOpen) &&
        choices.chance(80)) {
      used.insert(value.name);
      return value;
    }
  Shape shape = pickShape(std::clamp(
      choices.pick(std::array{2U, 1U, 2U, 3U, 2U, 0U}), leastRank, mostRank));
  std::ranges::replace_if(shape, isOpen, 3);
  return tensor(tensorOf(shape));
}

std::string TensorWriter::dynamicSizesOf(const Type &type) const {
  return llvm::join(std::vector(llvm::count(type.shape, dynamic), dynamicSize),
                    ", ");
}

/// The elements are small, so that floats seldom round.
Value TensorWriter::generate(const Type &type) {
  Value total = withConstant(*this, "andi", use({}), 7), result = fresh(type);
  line(formatv("{0} = tensor.generate {1} {{", result.name,
               dynamicSizesOf(type)));
  Values indices(type.shape.size());
  std::ranges::generate(indices, [&] { return fresh(Type::index()); });
  line("^bb0(" + declare(indices) + "):");
  ++depth;
  for (const Value &index : indices)
    total =
        helper({}, binary("addi", withConstant(*this, "muli", total, 3),
                          helper({}, convert("arith.index_cast", index, {}))));
  total =
      withConstant(*this, "subi", withConstant(*this, "remui", total, 7), 3);
  if (Type element = type.element(); element != total.type)
    total = helper(element, convert(element.isFloat      ? "arith.sitofp"
                                    : element.width > 32 ? "arith.extsi"
                                                         : "arith.trunci",
                                    total, element));
  line("tensor.yield " + typed({total}));
  --depth;
  line("} : " + type.str());
  return result;
}

Value TensorWriter::tensor(const Type &type) {
  if (Values fitting = valuesOf(type); !fitting.empty() && choices.chance(70))
    return take(fitting);
  if (!llvm::is_contained(type.shape, dynamic) && choices.chance(15))
    return choices.chance(50)
               ? boundary(type)
               : constant(type, static_cast<int>(choices.below(5)) - 2);
  return mayAddArgument() && !choices.chance(5)
             ? newArguments.emplace_back(fresh(type))
             : generate(type);
}

Value TensorWriter::destination(const Type &type, bool isRead) {
  if (choices.chance(40))
    return tensor(type);
  Value empty = helper(type, formatv("tensor.empty({0}) : {1}",
                                     dynamicSizesOf(type), type.str()));
  if (!isRead)
    return empty;
  Value start = choices.chance(60) ? constant(type.element(), 0)
                                   : boundary(type.element());
  return helper(type, formatv("linalg.fill ins({0}) outs({1}) -> {2}",
                              typed({start}), typed({empty}), type.str()));
}

Value TensorWriter::compute(const Values &arguments) {
  Value total = arguments.front();
  bool isFloat = total.type.isFloat;
  auto apply = [&](const Value &other) {
    StringRef op =
        isFloat
            ? pick({"mulf", "addf", "mulf", "subf", "maximumf"})
            : pick({"muli", "addi", "muli", "subi", "maxsi", "minui", "xori"});
    total = helper(total.type, choices.chance(20) ? binary(op, other, total)
                                                  : binary(op, total, other));
  };
  llvm::for_each(llvm::drop_begin(arguments), apply);
  if (choices.chance(20))
    apply(boundary(total.type));
  if (dialects.math && choices.chance(15))
    total =
        helper(total.type, formatv("{0} {1}",
                                   isFloat ? pick({"arith.negf", "math.absf"})
                                           : pick({"math.absi"}),
                                   typed({total})));
  return total;
}

StringRef TensorWriter::pickCombiner() {
  return usual.isFloat
             ? pick({"addf", "addf", "maximumf", "minimumf", "mulf", "subf"})
             : pick({"addi", "addi", "maxsi", "minui", "muli", "andi", "xori",
                     "subi"});
}

/// Adds each element of a tensor to the sum, in a loop.
static Value addToChecksum(TensorWriter &writer, Value sum, const Value &tensor,
                           std::vector<std::string> indices = {}) {
  const Shape &shape = tensor.type.shape;
  if (indices.size() == shape.size()) {
    Value element =
        writer.helper(tensor.type.element(),
                      formatv("tensor.extract {0}[{1}] : {2}", tensor.name,
                              llvm::join(indices, ", "), tensor.type.str()));
    Value part = observe(writer, element);
    return writer.helper(
        {}, binary("addi", withConstant(writer, "muli", sum, 31), part));
  }
  int size = shape[indices.size()];
  std::string lower = writer.indexConstant(0), step = writer.indexConstant(1),
              upper = size == dynamic ? writer.dynamicSize
                                      : writer.indexConstant(size);
  Value carried = writer.fresh({}), total = writer.fresh({});
  indices.push_back(writer.fresh({}).name);
  writer.line(formatv(
      "{0} = scf.for {1} = {2} to {3} step {4} iter_args({5} = {6}) -> i32 {{",
      total.name, indices.back(), lower, upper, step, carried.name, sum.name));
  ++writer.depth;
  writer.line("scf.yield " +
              typed({addToChecksum(writer, carried, tensor, indices)}));
  --writer.depth;
  writer.line("}");
  return total;
}

static void pickSizes(TensorWriter &writer, bool isTosa, bool isChecksum) {
  Choices &choices = writer.choices;
  // TOSA has no empty tensors.
  bool mayBeEmpty = !isTosa && choices.chance(8),
       isDynamic = choices.chance(25);
  writer.sizes = {1, 2, 3, 4};
  for (int &size : llvm::drop_begin(writer.sizes))
    size = choices.pick(std::array{2, 3, 4, 5, 1, 3, 6, 7});
  if (mayBeEmpty)
    writer.sizes[2] = 0;
  if (!isDynamic)
    return;
  writer.sizes[1] = dynamic;
  if (isChecksum) {
    Value size = withConstant(
        writer, "addi", withConstant(writer, "andi", writer.use({}), 3), 1);
    writer.dynamicSize =
        writer.helper({}, convert("arith.index_cast", size, Type::index()))
            .name;
    return;
  }
  Value first = writer.newArguments.emplace_back(
      writer.fresh(writer.tensorOf({dynamic, writer.pickSize()})));
  writer.scope.push_back(first);
  writer.used.insert(first.name);
  writer.dynamicSize =
      writer
          .helper({}, formatv("tensor.dim {0}, {1} : {2}", first.name,
                              writer.indexConstant(0), first.type.str()))
          .name;
}

} // namespace program

std::string generateTensorProgram(Choices &choices, Dialects dialects,
                                  Signature signature) {
  using namespace program;
  TensorWriter writer(choices, dialects);
  bool isChecksum = signature == Signature::Checksum,
       isTosa = dialects.tosa && choices.chance(30);
  Values arguments(isChecksum ? 3 : 0);
  std::ranges::generate(arguments, [&] { return writer.fresh({}); });
  writer.scope = arguments;
  writer.mostNewArguments = isChecksum ? 0 : 10;
  writer.depth = 1;
  writer.usual = choices.pick(
      std::array<Type, 5>{{{32}, {32, true}, {32}, {32, true}, {8}}});
  pickSizes(writer, isTosa, isChecksum);

  std::vector<TensorStatement> all;
  if (isTosa) {
    addTosaStatements(all);
  } else {
    addLinalgStatements(all);
    addTensorStatements(all);
  }
  // Patterns look for one op on top of another of its kind.
  TensorStatement last = choices.pick(all);
  for (unsigned count = 1 + choices.below(4); count > 0; --count) {
    last(writer);
    last = choices.chance(25) ? last : choices.pick(all);
  }

  Values results;
  llvm::copy_if(
      writer.scope, std::back_inserter(results), [&](const Value &value) {
        return value.type.form == Type::Form::Tensor &&
               (!writer.used.contains(value.name) || choices.chance(15));
      });
  if (isChecksum) {
    Value sum = arguments.front();
    for (const Value &result : results)
      sum = addToChecksum(writer, sum, result);
    results = {sum};
  }
  writer.line(results.empty() ? "return" : "return " + typed(results));
  return formatv("func.func @main({0}) -> ({1}) {{\n{2}}\n{3}",
                 declare(isChecksum ? arguments : writer.newArguments),
                 typesOf(results), writer.text,
                 dialects.transform ? writeScript(choices, dialects) : "");
}

} // namespace plumb::gen
