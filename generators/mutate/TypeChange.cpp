#include "generators/mutate/TypeChange.h"

#include "compat/IR.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::mutate {
using Rule = std::function<Type(Type)>;

static Type pickInteger(Builder builder, gen::Choices &choices) {
  if (choices.chance(15))
    return builder.getIndexType();
  unsigned width = choices.pick(
      std::array{32, 64, 16, 8, 1, 32, 64, 16, 8, 1, 2, 4, 7, 24, 128, 200, 0});
  return choices.chance(12) ? builder.getIntegerType(width, choices.chance(50))
                            : builder.getIntegerType(width);
}

static Type pickFloat(Builder builder, gen::Choices &choices) {
  return choices.pick(std::array<Type, 10>{
      builder.getF32Type(), builder.getF64Type(), builder.getF16Type(),
      builder.getBF16Type(), builder.getF80Type(), builder.getF128Type(),
      builder.getTF32Type(), builder.getType<Float8E4M3FNType>(),
      builder.getType<Float8E5M2Type>(), builder.getType<Float4E2M1FNType>()});
}

Type pickBuiltinType(MLIRContext *context, gen::Choices &choices) {
  Builder builder(context);
  Type number = choices.chance(40) ? pickFloat(builder, choices)
                                   : pickInteger(builder, choices);
  switch (choices.below(12)) {
  case 5:
    return number.isIndex() ? number : ComplexType::get(number);
  case 6:
    return builder.getTupleType({number, number});
  case 7:
    return VectorType::get({4}, number);
  case 8:
    return RankedTensorType::get({2}, number);
  case 9:
    return MemRefType::get({ShapedType::kDynamic}, number);
  case 10:
    return builder.getNoneType();
  case 11:
    return builder.getFunctionType(number, {});
  default:
    return number;
  }
}

namespace {
enum class Container : uint8_t { Vector, Tensor, MemRef, None };

struct Form {
  Container container;
  /// Unset if unranked.
  std::optional<SmallVector<int64_t>> shape;
  bool isScalable = false, isStrided = false;
  Attribute memorySpace = {};

  /// Null if there is no such type.
  Type around(Type element) const;
};
} // namespace

Type Form::around(Type element) const {
  if (container == Container::None)
    return element;
  if (container == Container::Tensor) {
    if (!TensorType::isValidElementType(element))
      return {};
    return shape ? RankedTensorType::get(*shape, element)
                 : Type(UnrankedTensorType::get(element));
  }
  if (container == Container::Vector) {
    if (!shape || !VectorType::isValidElementType(element))
      return {};
    SmallVector<int64_t> sizes = *shape;
    for (int64_t &size : sizes)
      size = size > 0 ? size : 4;
    SmallVector<bool> scalable(sizes.size(), false);
    if (!sizes.empty())
      scalable.back() = isScalable;
    return VectorType::get(sizes, element, scalable);
  }
  if (!BaseMemRefType::isValidElementType(element))
    return {};
  if (!shape)
    return UnrankedMemRefType::get(element, memorySpace);
  MemRefLayoutAttrInterface layout;
  if (isStrided)
    layout = StridedLayoutAttr::get(
        element.getContext(), ShapedType::kDynamic,
        SmallVector<int64_t>(shape->size(), ShapedType::kDynamic));
  return MemRefType::get(*shape, element, layout, memorySpace);
}

static Form formOf(Type type) {
  Form form{Container::None, SmallVector<int64_t>()};
  if (!isa<VectorType, TensorType, BaseMemRefType>(type))
    return form;
  form.container = isa<VectorType>(type)   ? Container::Vector
                   : isa<TensorType>(type) ? Container::Tensor
                                           : Container::MemRef;
  form.shape.reset();
  if (auto shaped = cast<ShapedType>(type); shaped.hasRank())
    form.shape.emplace(shaped.getShape());
  if (auto vector = dyn_cast<VectorType>(type))
    form.isScalable = vector.isScalable();
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    form.memorySpace = memref.getMemorySpace();
  return form;
}

static int64_t pickSize(gen::Choices &choices) {
  return choices.pick(std::array<int64_t, 10>{
      1, 2, 3, 4, 8, 16, 0, 1, ShapedType::kDynamic, ShapedType::kDynamic});
}

static Form vary(Form form, Builder builder, gen::Choices &choices) {
  unsigned way = form.container == Container::None ? 0 : choices.below(10);
  if (way <= 1 || !form.shape) {
    form.container = static_cast<Container>(
        choices.below(form.container == Container::None ? 2 : 4));
    if (!form.shape || form.shape->empty())
      form.shape.emplace(choices.pick(std::array{1, 1, 1, 2, 0}),
                         pickSize(choices));
    form.isScalable = choices.chance(10);
  } else if (way <= 4 && !form.shape->empty()) {
    (*form.shape)[choices.below(form.shape->size())] = pickSize(choices);
  } else if (way <= 5) {
    form.shape->insert(form.shape->begin(), pickSize(choices));
  } else if (way <= 7) {
    form.shape->truncate(
        choices.below(std::max<size_t>(form.shape->size(), 1)));
  } else if (form.container == Container::Vector) {
    form.isScalable = !form.isScalable;
  } else if (form.container == Container::Tensor || choices.chance(30)) {
    form.shape.reset();
  } else if (way == 8) {
    form.isStrided = true;
  } else {
    form.memorySpace = choices.chance(30)
                           ? Attribute(builder.getStringAttr("elsewhere"))
                           : builder.getI64IntegerAttr(1 + choices.below(7));
  }
  return form;
}

/// Gives every type with the sample's form one other form, whatever it holds.
static Rule changeForm(Type sample, gen::Choices &choices) {
  Form from = formOf(sample),
       to = vary(from, Builder(sample.getContext()), choices);
  return [=](Type type) -> Type {
    Form form = formOf(type);
    if (form.container == Container::None && from.container == Container::None)
      return type.isIntOrFloat() || type == sample ? to.around(type) : nullptr;
    if (form.container == Container::None)
      return {};
    if (form.container != from.container || form.shape != from.shape)
      return type;
    Type changed = to.around(getElementTypeOrSelf(type));
    return changed ? changed : type;
  };
}

static Rule changeOneType(Type from, Type to) {
  return [=](Type type) -> Type {
    if (type == from)
      return to;
    // Not everything can be an element.
    bool holdsIt = getElementTypeOrSelf(type) == from;
    if (auto complex = dyn_cast<ComplexType>(type))
      return complex.getElementType() == from && !to.isIntOrFloat() ? type
                                                                    : nullptr;
    return holdsIt && !formOf(type).around(to) ? type : nullptr;
  };
}

/// Changes a number in the text of a type. Null if its dialect will not read
/// that.
static Type varyParameter(Type type, gen::Choices &choices) {
  std::string text = llvm::to_string(type);
  SmallVector<StringRef> parameters;
  for (StringRef rest = StringRef(text).split('<').second; !rest.empty();) {
    StringRef word = rest.starts_with("?") ? rest.take_front()
                                           : rest.take_while(llvm::isDigit);
    if (!word.empty())
      parameters.push_back(word);
    // The digits in a name such as i32 are no parameter, but the x of a shape
    // begins no name.
    else if (!rest.starts_with("x"))
      word = rest.take_while(
          [](char letter) { return llvm::isAlnum(letter) || letter == '_'; });
    rest = rest.drop_front(std::max<size_t>(word.size(), 1));
  }
  if (parameters.empty())
    return {};
  StringRef old = choices.pick(parameters);
  std::string value = choices.pick(
      std::array{"1", "2", "4", "8", "0", "3", "16", "?", "?", "1024"});
  // Before an x, it is one size of a shape.
  if (*old.end() == 'x' && choices.chance(30))
    value.append("x").append(old);
  text.replace(old.data() - text.data(), old.size(), value);
  return parseType(text, type.getContext());
}

TypeChange::TypeChange(Type sample, Type other, gen::Choices &choices) {
  SmallVector<Type> parts;
  sample.walk([&](Type part) { parts.push_back(part); });
  Builder builder(sample.getContext());
  // The walk gives the innermost first.
  Type innermost = parts.front();
  auto own = llvm::to_vector(llvm::make_filter_range(parts, [](Type part) {
    return !isa<BuiltinDialect>(part.getDialect());
  }));
  if (!own.empty() && choices.chance(35))
    if (Type part = choices.pick(own), varied = varyParameter(part, choices);
        varied) {
      rule = changeOneType(part, varied);
      return;
    }
  unsigned way = choices.below(10);
  if (way < 4 && innermost.isIntOrIndexOrFloat())
    rule = changeOneType(innermost, isa<FloatType>(innermost)
                                        ? pickFloat(builder, choices)
                                        : pickInteger(builder, choices));
  else if (way < 7)
    rule =
        changeForm(choices.chance(20) ? choices.pick(parts) : sample, choices);
  else
    rule = changeOneType(choices.pick(parts),
                         choices.chance(30)
                             ? other
                             : pickBuiltinType(sample.getContext(), choices));
}

Type TypeChange::operator()(Type type) const {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Type part) -> std::optional<std::pair<Type, WalkResult>> {
        if (Type changed = rule(part))
          return std::pair(changed, WalkResult::skip());
        return std::nullopt;
      });
  // A number within a type, such as a memory space, is no value of the program.
  replacer.addReplacement([](TypedAttr attribute) {
    return std::pair(Attribute(attribute), WalkResult::skip());
  });
  Type changed = replacer.replace(type);
  return changed ? changed : type;
}

/// A constant of `type`, near to `old`. Null if it can have none.
static Attribute retypeNumber(Attribute old, Type type) {
  if (auto dense = dyn_cast<compat::DenseNumbersAttr>(old))
    old = dense.empty() ? nullptr : *dense.value_begin<Attribute>();
  Type element = getElementTypeOrSelf(type);
  int64_t number = 1;
  if (auto integer = dyn_cast_if_present<IntegerAttr>(old))
    number = integer.getValue().trySExtValue().value_or(1);
  Attribute scalar;
  if (isa<FloatType>(element))
    scalar = FloatAttr::get(element, static_cast<double>(number % 4));
  else if (element.isIntOrIndex())
    scalar = IntegerAttr::get(
        element,
        APInt(64, number, /*isSigned=*/true)
            .sextOrTrunc(element.isIndex() ? 64
                                           : element.getIntOrFloatBitWidth()));
  auto shaped = dyn_cast<ShapedType>(type);
  if (!scalar || !shaped)
    return scalar;
  return shaped.hasStaticShape() && !isa<BaseMemRefType>(type)
             ? DenseElementsAttr::get(shaped, scalar)
             : nullptr;
}

Attribute TypeChange::operator()(Attribute attribute, bool values) const {
  if (auto held = dyn_cast<TypeAttr>(attribute))
    return TypeAttr::get((*this)(held.getValue()));
  if (!values ||
      !isa<IntegerAttr, FloatAttr, compat::DenseNumbersAttr>(attribute))
    return attribute;
  Type old = cast<TypedAttr>(attribute).getType(), type = (*this)(old);
  Attribute changed = type == old ? nullptr : retypeNumber(attribute, type);
  return changed ? changed : attribute;
}

} // namespace plumb::mutate
